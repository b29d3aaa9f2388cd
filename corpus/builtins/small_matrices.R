# Products and solvers, with dimnames, non-finite elements and singular systems.
kernel <- function(X, y) {
  declare(type(X = double(n, NA)), type(y = double(n)))
  S <- crossprod(X)
  products <- list(S, X %*% t(X), y %*% X, tcrossprod(y))
  if (anyNA(S)) return(products)
  U <- chol(S)
  list(products, solve(S, crossprod(X, y)), det(S), chol2inv(U), backsolve(U, y), norm(X, "2"))
}
inputs <- function() {
  list(list(X = matrix(rnorm(2100), 300), y = rnorm(300)),
       list(X = cbind(a = 1, b = c(2, 3, 5)), y = c(1, 0, Inf)),
       list(X = cbind(1, c(NA, 1)), y = c(1, 2)), list(X = matrix(0, 2, 2), y = c(1, 2)))
}
