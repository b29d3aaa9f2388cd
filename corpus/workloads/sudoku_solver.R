# Backtracking Sudoku solver that always fills the most constrained cell.
candidates <- function(grid, i, j) {
  rows <- 3 * ((i - 1) %/% 3) + 1:3
  cols <- 3 * ((j - 1) %/% 3) + 1:3
  setdiff(1:9, c(grid[i, ], grid[, j], grid[rows, cols]))
}
solve_grid <- function(grid) {
  empty <- which(grid == 0, arr.ind = TRUE)
  if (nrow(empty) == 0) return(grid)
  choices <- sapply(seq_len(nrow(empty)), function(k) {
    length(candidates(grid, empty[k, 1], empty[k, 2]))
  })
  cell <- empty[which.min(choices), ]
  for (digit in candidates(grid, cell[1], cell[2])) {
    grid[cell[1], cell[2]] <- digit
    solved <- solve_grid(grid)
    if (!is.null(solved)) return(solved)
  }
  NULL
}
kernel <- function(grid) solve_grid(grid)
puzzle <- function(blanks) {
  full <- outer(0:8, 0:8, function(i, j) (3L * i + i %/% 3L + j) %% 9L + 1L)
  replace(full, sample(81, blanks), 0L)
}
inputs <- function() list(list(grid = puzzle(35)), list(grid = puzzle(0)))
large_input <- function() list(grid = puzzle(64))
