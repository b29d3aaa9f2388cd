# Spread of a fire over a grid of trees, by shifting whole matrices.
shift <- function(m, down, right) {
  out <- matrix(FALSE, nrow(m), ncol(m))
  rows <- intersect(seq_len(nrow(m)), seq_len(nrow(m)) + down)
  cols <- intersect(seq_len(ncol(m)), seq_len(ncol(m)) + right)
  out[rows, cols] <- m[rows - down, cols - right]
  out
}
kernel <- function(size, density, catch = 0.9) {
  tree <- matrix(runif(size^2) < density, size)
  burning <- tree & col(tree) == 1
  moves <- list(c(1, 0), c(-1, 0), c(0, 1), c(0, -1))
  burnt <- integer()
  while (any(burning)) {
    burnt[length(burnt) + 1] <- sum(burning)
    tree[burning] <- FALSE
    near <- Reduce(`|`, lapply(moves, function(mv) shift(burning, mv[1], mv[2])))
    burning <- near & tree & runif(size^2) < catch
  }
  list(burnt = burnt, crossed = !all(colSums(tree) > 0), left = mean(tree))
}
inputs <- function() list(list(size = 20, density = 0.7), list(size = 2L, density = 0))
large_input <- function() list(size = 60, density = 0.75)
