# Counts the values below minus one.
kernel <- function(x) {
  count <- 0
  for (v in x) {
    if (v<-1) count <- count + 1 # bug: assignment-as-condition
  }
  count
}
corrected <- function(x) {
  count <- 0
  for (v in x) {
    if (v < -1) count <- count + 1
  }
  count
}
