# Order of tasks that respects their prerequisites.
kernel <- function(follows) {
  waiting <- tabulate(unlist(follows), length(follows))
  ready <- which(waiting == 0)
  done <- c()
  while (length(ready)) {
    task <- ready[1]
    ready <- ready[-1]
    done <- append(done, task)
    for (later in follows[[task]]) {
      waiting[later] <- waiting[later] - 1L
      if (!waiting[later]) ready <- c(ready, later)
    }
  }
  if (length(done) < length(follows)) stop("the tasks form a cycle")
  done
}
inputs <- function() list(list(list(c(2L, 3L), 4L, 4L, integer())))
