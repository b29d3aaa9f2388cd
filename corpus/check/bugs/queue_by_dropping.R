# A total, taken from a queue.
kernel <- function(queue) {
  declare(type(queue = double(NA)))
  total <- 0
  while (length(queue) > 0) {
    total <- total + queue[1]
    queue <- queue[-1] # bug: copy-in-loop
  }
  total
}
corrected <- function(queue) {
  declare(type(queue = double(NA)))
  total <- 0
  for (i in seq_along(queue)) {
    total <- total + queue[i]
  }
  total
}
