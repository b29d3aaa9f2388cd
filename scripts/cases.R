# Reads a case file of the corpus into an environment, for the R scripts here.

read_case <- function(path) {
  case <- new.env(parent = globalenv())
  sys.source(path, case, keep.source = TRUE)
  case
}
