# Conway's Life on a torus for a number of generations.
kernel <- function(board, generations) {
  declare(type(board = logical(nr, nc)), type(generations = integer(1)))
  nr <- nrow(board)
  nc <- ncol(board)
  for (g in seq_len(generations)) {
    nxt <- board
    for (i in 1:nr) {
      rows <- (i + -2:0) %% nr + 1
      for (j in 1:nc) {
        cols <- (j + -2:0) %% nc + 1
        alive <- sum(board[rows, cols]) - board[i, j]
        nxt[i, j] <- alive == 3 || (board[i, j] && alive == 2)
      }
    }
    board <- nxt
  }
  board
}
inputs <- function() list(
  list(board = matrix(runif(300) < 0.35, 15, 20), generations = 8L),
  list(board = matrix(1:25 %in% 12:14, 5, 5), generations = 3L),
  list(board = matrix(TRUE, 1, 1), generations = 1L),
  list(board = matrix(c(TRUE, FALSE, TRUE, TRUE), 2), generations = 0L)
)
large_input <- function() {
  list(board = matrix(runif(1e4) < 0.35, 100), generations = 25L)
}
