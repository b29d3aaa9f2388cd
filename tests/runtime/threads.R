# Every iteration runs once, or is handed back once, whatever the number of threads.
spread <- kernel("spread")
threads <- function(count) .Call("set_threads", count)
running <- function() length(dir("/proc/self/task"))

Sys.setenv(OMP_NUM_THREADS = "5,2")
expect_same(threads(0L), 5L)
Sys.setenv(OMP_THREAD_LIMIT = "3")
expect_same(c(threads(0L), threads(4L)), c(3L, 3L))
Sys.unsetenv("OMP_THREAD_LIMIT")
Sys.setenv("_R_CHECK_LIMIT_CORES_" = "TRUE")
expect_same(threads(0L), 2L)

at_start <- running()
for_all(function(thread_count, count, grain, effort) {
  threads(thread_count)
  expect_same(spread(count, grain, 0, effort, 5), rep(5L, count))
  visits <- spread(count, grain, 300, effort, 1)
  stopifnot(visits %in% c(1L, 1000L), visits[seq_len(count) %% 300 == 2] == 1000L)
}, c(1L, 2L, 5L), c(0, 1, 9, 1001, 20000), c(1, 32), c(0, 10, 500))
stopifnot(running() > at_start)

children <- parallel::mclapply(1:2, function(count) {
  inherited <- spread(1000, 1, 0, 1e4, 1)
  threads(count)
  inherited + spread(1000, 1, 0, 1e4, 1)
}, mc.cores = 2L)
expect_same(children, rep(list(rep(2L, 1000)), 2L))

threads(2L)
setTimeLimit(elapsed = 0.1, transient = TRUE)
stopifnot(inherits(tryCatch(spread(1e6, 1, 0, 1e6, 1), error = identity), "error"))
setTimeLimit()
expect_same(spread(1000, 1, 0, 1e4, 1), rep(1L, 1000))

rm(spread)
invisible(gc())
dyn.unload(library_path)
Sys.sleep(0.05)
stopifnot(running() <= at_start)
