# Measures one case: each contender's time, compile time and peak memory, with its result checked.

source("scripts/cases.R")

# A case's timed inputs by name: its large_input(), or else the named ones among its inputs().
timed_inputs <- function(case) {
  set.seed(1)
  inputs <- if (is.null(case$large_input)) case$inputs() else list(large = case$large_input())
  if (is.null(names(inputs))) stop("no large_input() and no named inputs()", call. = FALSE)
  inputs
}

seconds_taken <- function(code) {
  start <- bench::hires_time()
  force(code)
  bench::hires_time() - start
}

# A function that returns the seconds per call of f on input, over calls that fill about 10 ms.
stopwatch <- function(f, input) {
  call <- as.call(c(list(f), input))
  repeated <- compiler::cmpfun(eval(bquote(function(times) for (i in seq_len(times)) .(call))))
  times <- 1
  function() {
    set.seed(1) # a simulation then does the same work each time
    seconds <- seconds_taken(repeated(times)) / times
    times <<- max(1, min(20000, round(0.01 / seconds)))
    seconds
  }
}

# In a process of its own, since this one holds freed memory that a call would reuse unseen.
peak_megabytes <- function(path, name) {
  arguments <- shQuote(c("scripts/bench/peak.R", path, name))
  as.numeric(system2(file.path(R.home("bin"), "Rscript"), arguments, stdout = TRUE,
                     env = "MALLOC_MMAP_THRESHOLD_=65536"))
}

# Each contender makes a function from a fresh copy of a case. `threads` is how many tccq may use;
# NA marks the others. The JIT is off, so only "bytecode" is byte-compiled.
contenders <- function() {
  tccq <- function(backend, threads, math = "exact") {
    make <- function(case) tccq_compile(case$kernel, backend = backend(), math = math)
    list(make = make, threads = threads, exact = math == "exact")
  }
  other <- function(make) list(make = make, threads = NA, exact = TRUE)
  byte_compile <- function(case) {
    for (name in names(Filter(is.function, as.list(case)))) {
      case[[name]] <- compiler::cmpfun(case[[name]])
    }
    case$kernel
  }
  quick <- function(case) {
    kernel <- case$kernel
    tryCatch(suppressMessages(quickr::quick(kernel)), error = function(refusal) NULL)
  }
  c(
    list(
      interpreter = other(function(case) case$kernel),
      bytecode = other(byte_compile),
      libtcc = tccq(tccq_backend_tinycc, 1L),
      one_thread = tccq(tccq_backend_shlib, 1L),
      all_threads = tccq(tccq_backend_shlib, tccq_threads()),
      fast = tccq(tccq_backend_shlib, tccq_threads(), math = "fast")
    ),
    if (requireNamespace("quickr", quietly = TRUE)) list(quickr = other(quick))
  )
}

# Adds the function `f` and `compile_seconds`; NULL when a peer refuses the kernel.
prepare <- function(contender, path) {
  case <- read_case(path)
  contender$compile_seconds <- seconds_taken(contender$f <- contender$make(case))
  if (!is.null(contender$f)) contender
}

as_contender <- function(contender, code) {
  if (!is.na(contender$threads)) tccq_threads(contender$threads)
  code
}

# "" for R's result, else what is wrong. Fast mode may round differently.
fault <- function(contender, got, want) {
  if (!is.na(contender$threads) && tccq_stats(contender$f)$replays > 0) return("replayed")
  same <- if (contender$exact) identical(got, want, num.eq = FALSE) else all.equal(got, want)
  if (isTRUE(same)) "" else "differs"
}

# Contenders take turns, so that a disturbance hits them alike, and each one's best round counts.
# One that has used up `budget` seconds sits out the remaining rounds.
best_seconds <- function(field, input, rounds, budget = 1) {
  watches <- lapply(field, function(contender) stopwatch(contender$f, input))
  best <- rep(Inf, length(field))
  spent <- numeric(length(field))
  for (round in seq_len(rounds)) {
    for (k in which(spent < budget)) {
      seconds <- as_contender(field[[k]], watches[[k]]())
      best[k] <- min(best[k], seconds)
      spent[k] <- spent[k] + seconds
    }
  }
  best
}

measure_input <- function(field, kernel, input, rounds) {
  call_on_copy <- function(f) {
    copy <- unserialize(serialize(input, NULL)) # a peer may overwrite its arguments
    set.seed(1)
    do.call(f, copy)
  }
  want <- call_on_copy(kernel)
  checks <- lapply(field, function(contender) {
    got <- as_contender(contender, call_on_copy(contender$f))
    data.frame(
      compile_seconds = contender$compile_seconds,
      ours = !is.na(contender$threads), fault = fault(contender, got, want)
    )
  })
  seconds <- best_seconds(field, input, rounds)
  data.frame(contender = names(field), seconds, do.call(rbind, checks), row.names = NULL)
}

# One row per input and contender.
measure_case <- function(path, field, sizes, rounds, with_memory) {
  case <- read_case(path)
  inputs <- timed_inputs(case)
  field <- Filter(Negate(is.null), lapply(field, prepare, path))
  if (!is.null(case$vectorised)) {
    field$vectorised <- list(f = case$vectorised, threads = NA, exact = TRUE, compile_seconds = 0)
  }
  rows <- lapply(intersect(names(inputs), sizes), function(size) {
    weighed <- with_memory & size == "large" & names(field) != "vectorised"
    peak_mb <- rep(NA_real_, length(field))
    peak_mb[weighed] <- vapply(names(field)[weighed], peak_megabytes, 0, path = path)
    data.frame(
      suite = basename(dirname(path)), case = sub("[.]R$", "", basename(path)), size,
      measure_input(field, case$kernel, inputs[[size]], rounds), peak_mb
    )
  })
  do.call(rbind, rows)
}
