# Labels the connected regions of a map.
kernel <- function(land) {
  label <- matrix(0L, nrow(land), ncol(land))
  fill <- function(i, j, id) {
    if (i < 1 || j < 1 || i > nrow(land) || j > ncol(land)) return(invisible())
    if (!land[i, j] || label[i, j] > 0) return(invisible())
    label[i, j] <<- id
    for (move in list(c(1, 0), c(-1, 0), c(0, 1), c(0, -1))) fill(i + move[1], j + move[2], id)
  }
  for (cell in which(land)) {
    at <- arrayInd(cell, dim(land))
    if (label[cell] == 0) fill(at[1], at[2], max(label) + 1L)
  }
  label
}
inputs <- function() list(list(matrix(runif(144) < 0.5, 12)))
