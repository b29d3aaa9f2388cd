# Compares single calls of builtins with R, over combinations of awkward arguments.
#
#   compare.R FILE [BACKEND [MOST_COMBINATIONS [PATTERN]]]
#
# FILE holds one call per line. A variable that is named after a pool, with or without a digit,
# takes that pool's values. The first values together are ordinary, and must not be replayed.

library(tccq, warn.conflicts = FALSE)
invisible(compiler::enableJIT(0)) # byte code and interpreter differ where NA meets NaN
settings <- c(commandArgs(TRUE), NA, "tinycc", "40", ".")
given <- length(commandArgs(TRUE))
setting <- function(i) settings[if (i <= given) i else given + i]

set.seed(1)
noise <- function(n, m) matrix(rnorm(n * m), n, m)
labelled <- function(x) {
  `dimnames<-`(x, list(letters[seq_len(nrow(x))], LETTERS[seq_len(ncol(x))]))
}
pools <- list(
  num = list(c(0.3, 2, 7.25), 2.5, 3L, TRUE, c(NA, -1, 0, Inf, -Inf, 1e300), NaN, c(4L, NA, -2L),
             numeric(), c(a = 1, b = 0.5), c(a = 2), noise(2, 3), labelled(noise(3, 1)),
             matrix(0, 0, 2), structure(1:3, unit = "m"), array(1:8 / 4, c(2, 2, 2))),
  par = list(2, 0.4, 3L, c(0.5, 4), 0, -1, NA_real_, Inf, numeric(), c(k = 1)),
  prob = list(0.3, c(0.025, 0.5, 0.975), 0, 1, 0:10 / 10, 1 / 3, 1e-9, NA_real_, 1.5, numeric()),
  count = list(3, 1L, 0L, 2.7, 40L, -1, NA_real_, c(4, 4)),
  size = list(10L, 1, 1000, 70000L, 0, 4.5, 2e7, 3e9),
  flag = list(TRUE, FALSE),
  data = list(rnorm(9), rnorm(100) + 1e8, sample(20L, 11L, TRUE), 1:4, c(TRUE, FALSE, TRUE),
              c(1, NA, 3, 8), c(2, NaN, 5), c(1, Inf, 2, -Inf), rep(2, 9), 5, numeric(), NA_real_,
              c(0, -1 / Inf, 0, -1 / Inf, 1), c(a = 3, b = 1, c = 2), noise(9, 2), 1:300 %% 7 / 3,
              labelled(noise(9, 3)), cbind(c(NA, 1:8), 2, 9:1), c(1e308, 1.5e308)),
  mat = list(noise(3, 3), crossprod(noise(5, 3)), labelled(crossprod(noise(4, 3))), noise(3, 1),
             noise(1, 3), noise(3, 2), noise(1, 1), rnorm(3), 2, c(a = 1, b = 2, c = 4), 1:2,
             matrix(1:9, 3), matrix(c(1, NA, 0, Inf, 2, 1, 0, 0, 3), 3), matrix(0, 0, 3),
             matrix(0, 3, 0), numeric(), diag(3) > 0, 1 / outer(1:3, 1:3, "+")^1e-7,
             matrix(1:6, 3, dimnames = list(r = NULL, c = c("x", "y"))), noise(3, 3) * 1i),
  big = list(crossprod(noise(40, 30)), noise(30, 30), noise(301, 30), noise(30, 301),
             1 / outer(1:30, 1:30, "+")),
  weights = list(c(0.2, 0.5, 0.3), c(1, 1, 1, 1, 0), 1:7, runif(400), c(a = 1, b = 3), 2, c(0, 0),
                 c(1, NA), c(-1, 2), rep(1, 250), c(rep(1e-6, 300), 1)),
  str = list("banana split", c("a,b,,c,", "", NA, ",x", "NA"), "a", "", NA_character_, character(),
             c(first = "Hello", second = "World"), "na\u00efve caf\u00e9", strrep("acgt", 20),
             iconv("\u00e9t\u00e9", "UTF-8", "latin1"), matrix(c("a", "Bb", "cC", "d"), 2)),
  digits = list(c("1", "0", "10"), "7", "007", c(a = "12"), "1e3", " 5", "-2", "", NA_character_,
                "ff", "0x1f", "2147483648", "NA", character(), matrix(c("1", "2"))),
  sep = list(",", "", "a", ".", "an", NA_character_, c("a", ","), "\u00e9"),
  any = list("x", 12L, c(1.5, 100000, 123456, NA, NaN, -0.1, 1 / 3, 1e15, -1 / Inf, Inf), 7,
             c(TRUE, NA), c(100000L, NA, -3L), NULL, character(), c(a = "p", b = NA), 1i, "\u00fc"),
  cplx = list(c(1 + 2i, -3i), 0i, complex(real = c(NA, Inf), imaginary = c(1, NaN)), c(z = 2 - 1i),
              matrix(1:4 * 1i, 2), c(-1, 0, NA, 2), c(-2L, NA), TRUE),
  code = list(c(72L, 105L), 65, c(0L, 97L), c(233L, 8364L), NA_integer_, integer(), 300.5, -1L)
)

outcome <- function(f, arguments) {
  seen <- list(warnings = character())
  set.seed(2)
  seen$output <- utils::capture.output(withCallingHandlers(
    tryCatch(seen[c("value", "visible")] <- withVisible(do.call(f, arguments)),
             error = function(e) seen$error <<- conditionMessage(e)),
    warning = function(w) {
      seen$warnings <<- union(seen$warnings, conditionMessage(w))
      invokeRestart("muffleWarning")
    }
  ))
  seen$next_draw <- runif(1)
  seen
}

describe <- function(x) {
  substr(deparse1(x, control = c("digits17", "niceNames", "showAttributes", "keepInteger")), 1, 300)
}

difference <- function(want, got) {
  parts <- union(names(want), names(got))
  parts <- parts[!mapply(identical, want[parts], got[parts], num.eq = FALSE)]
  shown <- function(seen) describe(seen[intersect(parts, names(seen))])
  paste0("\n  R:    ", shown(want), "\n  tccq: ", shown(got))
}

# Gives the first problem, or NULL.
compare_call <- function(code) {
  variables <- all.vars(code)
  variables <- variables[sub("[0-9]$", "", variables) %in% names(pools)]
  values <- stats::setNames(pools[sub("[0-9]$", "", variables)], variables)
  kernel <- eval(str2lang(sprintf("function(%s) NULL", toString(variables))), globalenv())
  body(kernel) <- code
  backend <- get(paste0("tccq_backend_", setting(2)))(verify_ir = TRUE)
  compiled <- tccq_compile(kernel, backend = backend)
  grid <- expand.grid(c(lapply(values, seq_along), once = 1))
  set.seed(3)
  for (row in head(unique(c(1L, sample(nrow(grid)))), as.integer(setting(3)))) {
    arguments <- Map(`[[`, values, grid[row, variables])
    want <- outcome(kernel, arguments)
    got <- outcome(compiled, arguments)
    if (!identical(want, got, num.eq = FALSE)) {
      return(paste0(describe(arguments), difference(want, got)))
    }
    if (row == 1L && tccq_stats(compiled)$replays > 0) return("ordinary arguments were replayed")
  }
}

calls <- Filter(function(code) grepl(setting(4), deparse1(code)), parse(setting(1)))
failures <- 0L
for (code in calls) {
  problem <- tryCatch(compare_call(code), error = conditionMessage)
  if (!is.null(problem)) cat(deparse1(code), ": ", problem, "\n", sep = "")
  failures <- failures + (!is.null(problem))
}
cat(length(calls), "calls,", failures, "failed\n")
quit(status = as.integer(failures > 0L || length(calls) == 0L))
