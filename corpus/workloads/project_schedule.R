# Earliest and latest starts of tasks with named predecessors, and the critical path.
kernel <- function(duration, needs) {
  tasks <- names(duration)
  start <- finish <- setNames(rep(NA_real_, length(tasks)), tasks)
  while (anyNA(finish)) {
    ready <- Filter(function(t) is.na(finish[t]) && !anyNA(finish[needs[[t]]]), tasks)
    if (length(ready) == 0) stop("the tasks depend on each other in a circle")
    for (t in ready) {
      start[t] <- max(0, finish[needs[[t]]])
      finish[t] <- start[t] + duration[t]
    }
  }
  latest <- start
  for (t in names(sort(start, decreasing = TRUE))) {
    followers <- tasks[vapply(needs, function(p) t %in% p, logical(1))]
    latest[t] <- min(max(finish), latest[followers]) - duration[t]
  }
  list(end = max(finish), slack = latest - start, critical = names(which(latest == start)))
}
plan <- function(n) {
  tasks <- paste0("t", seq_len(n))
  needs <- lapply(seq_len(n), function(i) tasks[seq_len(i - 1)][runif(i - 1) < 2 / i])
  list(duration = setNames(sample(9, n, TRUE), tasks), needs = setNames(needs, tasks))
}
inputs <- function() list(plan(25), list(duration = c(a = 1, b = 2), needs = list(a = "b", b = "a")))
large_input <- function() plan(300)
