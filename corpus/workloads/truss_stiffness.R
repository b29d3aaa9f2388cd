# Displacements and member forces of a plane truss by the direct stiffness method.
kernel <- function(nodes, members, EA, loads, fixed) {
  n_dof <- 2 * nrow(nodes)
  K <- matrix(0, n_dof, n_dof)
  geometry <- function(e) {
    ends <- members[e, ]
    d <- nodes[ends[2], ] - nodes[ends[1], ]
    len <- sqrt(sum(d^2))
    list(dof = c(2 * ends[1] - 1:0, 2 * ends[2] - 1:0), b = c(-d, d) / len, len = len)
  }
  for (e in seq_len(nrow(members))) {
    g <- geometry(e)
    K[g$dof, g$dof] <- K[g$dof, g$dof] + EA / g$len * tcrossprod(g$b)
  }
  free <- setdiff(seq_len(n_dof), fixed)
  u <- numeric(n_dof)
  u[free] <- solve(K[free, free], loads[free])
  force <- vapply(seq_len(nrow(members)), function(e) {
    g <- geometry(e)
    EA / g$len * drop(g$b %*% u[g$dof])
  }, numeric(1))
  list(u = matrix(u, ncol = 2, byrow = TRUE, dimnames = list(NULL, c("x", "y"))), force = force)
}
warren <- function(n, fixed = c(1, 2, 2 * n)) {
  list(nodes = cbind(seq_len(n), rep_len(c(0, 1.5), n)),
       members = rbind(cbind(1:(n - 1), 2:n), cbind(1:(n - 2), 3:n)),
       EA = 2e5, loads = rep(c(0, -10), n), fixed = fixed)
}
inputs <- function() list(warren(7), warren(3), warren(5, fixed = 1:2)[1:4])
large_input <- function() {
  truss <- warren(41)
  truss$members <- truss$members[rep(seq_len(nrow(truss$members)), 100), ]
  truss
}
