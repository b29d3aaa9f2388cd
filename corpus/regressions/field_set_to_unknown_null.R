# An R object that turns out to be NULL removes the field that it is stored in.
kernel <- function() {
  t8 <- list()
  t8$extra <- rm(list = "a", envir = list2env(list()))
  t8
}
inputs <- function() list(
  list()
)
