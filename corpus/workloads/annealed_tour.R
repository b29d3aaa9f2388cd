# A travelling salesman's tour by simulated annealing with segment reversals.
kernel <- function(xy, steps, temp = 1, cooling = 0.999, verbose = FALSE) {
  D <- as.matrix(dist(xy))
  n <- nrow(D)
  tour_length <- function(tour) sum(D[cbind(tour, c(tour[-1], tour[1]))])
  tour <- best <- sample(n)
  current <- shortest <- tour_length(tour)
  for (step in seq_len(steps)) {
    ends <- sort(sample(n, 2))
    candidate <- tour
    candidate[ends[1]:ends[2]] <- rev(tour[ends[1]:ends[2]])
    len <- tour_length(candidate)
    if (len < current || runif(1) < exp((current - len) / temp)) {
      tour <- candidate
      current <- len
    }
    if (current < shortest) {
      best <- tour
      shortest <- current
    }
    temp <- temp * cooling
    if (verbose && step %% 100 == 0) cat(sprintf("step %5d  length %.3f\n", step, current))
  }
  list(tour = best, length = shortest)
}
inputs <- function() {
  list(list(xy = matrix(runif(24), 12), steps = 300, verbose = TRUE),
       list(xy = matrix(1:2, 1), steps = 1))
}
large_input <- function() list(xy = matrix(runif(60), 30), steps = 10000)
