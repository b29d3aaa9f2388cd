# Conjugate gradients and power iteration on a Kronecker-structured Laplacian.
kernel <- function(m, tol = 1e-10) {
  D <- diag(2, m)
  D[abs(row(D) - col(D)) == 1] <- -1
  A <- kronecker(diag(m), D) + D %x% diag(m)
  b <- rep(1, m^2)
  x <- 0 * b
  r <- p <- b
  it <- 0
  while (norm(as.matrix(r), "F") > tol) {
    Ap <- A %*% p
    alpha <- as.numeric(t(r) %*% r / (t(p) %*% Ap))
    x <- x + alpha * p
    r_new <- r - alpha * Ap
    p <- r_new + c(crossprod(r_new) / crossprod(r)) * p
    r <- r_new
    it <- it + 1
  }
  v <- b + seq_along(b)
  for (i in 1:(200 * m)) {
    v <- A %*% v
    v <- v / norm(v, "2")
  }
  list(x = matrix(x, m), iterations = it, top = drop(t(v) %*% A %*% v), ok = isTRUE(all.equal(c(A %*% x), b)))
}
inputs <- function() list(list(m = 3))
large_input <- function() list(m = 6)
