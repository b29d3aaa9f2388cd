# Calls into R, conditions, random numbers and replay.

# Everything that can be seen of a call, in order.
transcript <- function(code) {
  note <- function(x) {
    cat("<", class(x)[[1L]], conditionMessage(x), ">")
    tryInvokeRestart(if (inherits(x, "warning")) "muffleWarning" else "muffleMessage")
  }
  set.seed(2)
  output <- capture.output(value <- withCallingHandlers(
    tryCatch(code, error = conditionMessage), warning = note, message = note
  ))
  list(output, value, runif(1))
}
caught <- function(code) tryCatch(code, condition = identity)

f <- kernel("script", c("list(., list(.))", "c(a = 1)", "1:2 + 1:3", "list()[[2]]", "stop(.)",
                        "chol(.)", "{ x <- .; x[2] <- .; x }", "NULL", ".()"))
expect_same(f("e0", quote(a + b), quote(z)), list(quote(a + b), list(quote(z))))
x <- c(1, 2)
expect_same(list(f("e6", x, 5), x), list(c(1, 5), c(1, 2)))
constant <- f("c1")
constant[[1L]] <- 2
expect_same(list(f("c1"), f("c7")), list(c(a = 1), NULL))

expect_same(transcript(f("w2w2e7")), transcript({
  1:2 + 1:3
  NULL
}))
for (pair in list(list(quote(f("w2")), quote(1:2 + 1:3)), list(quote(f("f3")), quote(list()[[2]])),
                  list(quote(f("e4", "no")), quote(stop("no"))),
                  list(quote(f("e5", -1)), quote(chol(-1))))) {
  actual <- caught(eval(pair[[1L]]))
  expected <- caught(eval(pair[[2L]]))
  expect_same(list(class(actual), conditionMessage(actual), conditionCall(actual)),
              list(class(expected), conditionMessage(expected), pair[[1L]]))
}
own <- errorCondition("own", class = "mine", call = quote(g()))
expect_same(caught(f("e4", own)), own)

inside <- f("i0", quote(invisible(a <- a + x[[1L]])), environment(), list(a = 1))
expect_same(list(inside[[1L]], inside[[2L]]$a, inside[[3L]]), list(2, 2, FALSE))

rejected <- caught(f("r0", 1:3, 4))
stopifnot(inherits(rejected, "tccq_argument_error"))
expect_same(conditionMessage(rejected), paste(
  "argument 'x' is declared as double(n) (size 4 here), but is an integer vector of length 3"
))
descriptions <- list(
  "NULL" = NULL, "a list of length 0" = list(), "a function" = sum, "missing" = substitute(),
  "a logical matrix with dim 2 x 3" = matrix(NA, 2, 3), "an object of class factor" = factor(1),
  "an object of type environment" = globalenv()
)
for (text in names(descriptions)) {
  rejected <- caught(f("r0", descriptions[[text]]))
  expect_same(sub(".*, but is ", "", conditionMessage(rejected)), text)
}

# The random state is R's at every point where R can look, and after every jump.
draw <- function() rnorm(1)
expect_same(transcript(c(f("d0d0"), f("d0e8", draw), f("d0e8d0", draw))),
            transcript(rnorm(7)[c(2, 4, 7)]))
for (steps in c("d0k0", "d0w2", "d0f3")) {
  expect_same(transcript(is.null(caught(f(steps)))), transcript(is.null(rnorm(1))))
}
expect_same(withCallingHandlers(f("Mw2c1"), warning = function(w) {
  stopifnot(inherits(caught(f("Mf3")), "error"), identical(f("Mc1"), c(a = 1)))
  invokeRestart("muffleWarning")
}), c(a = 1))
setTimeLimit(elapsed = 0.1, transient = TRUE)
stopifnot(inherits(caught(f("Ml0")), "error"))
setTimeLimit()
stopifnot(inherits(caught(f("Me8l0", function() tools::pskill(Sys.getpid(), 2L))), "interrupt"))

recurse <- kernel("recurse")
expect_same(recurse(18), 2^18)
stopifnot(grepl("C stack usage", tryCatch(recurse(1e9), error = conditionMessage)))
setTimeLimit(elapsed = 0.1, transient = TRUE)
stopifnot(grepl("time limit", conditionMessage(caught(recurse(60)))))
setTimeLimit()

# A replay looks like one call of the original, wherever the kernel gave up.
sources <- c("cat('\\u00e9', .)", "warning('again')", "message('note')", "print(1:30)", "sqrt(-1)",
             "rnorm(1)", "cat('x', file = stderr())", "1")
original <- function(steps, x) {
  a <- rnorm(1)
  cat("\u00e9", x)
  warning("again")
  message("note")
  print(1:30)
  a <- sqrt(-1)
  a <- rnorm(1)
  warning("again")
  cat("\u00e9", x)
  if (x > 1) stop("too big")
  a
}
f <- kernel("script", sources, original, polls_until_restart = 3L)
steps <- c("d0", "p0", "e1", "p2", "p3", "w4", "e5", "p1", "p0")
for_all(function(count, x) {
  script <- paste(c(head(steps, count), "b0"), collapse = "")
  expect_same(transcript(f(script, x)), transcript(original("", x)), script)
}, 0:9, 1:2)
expect_same(transcript(f("d0p0l0", 1)), transcript(original("", 1)))
expect_same(sink.number(), 0L)

# A kernel that is run as the replay of another prints as it goes, once it has caught up.
better <- kernel("script", c("cat(.)", "sink.number()"))
f <- kernel("script", "cat(.)", function(steps, x) better("p0p0e1", x))
expect_same(transcript(f("p0p0b0", "x")), transcript(better("p0p0e1", "x")))

f <- kernel("script", sources, function(steps, x = "default") list(x, exists(".Random.seed")))
expect_same(f("f7")[[1L]], "default")
expect_same(f("b0", quote(a))[[1L]], quote(a))
rm(.Random.seed, envir = globalenv())
expect_same(f("e5b0")[[2L]], FALSE)
expect_same(f("d0b0")[[2L]], TRUE)

refuses <- function(code) stopifnot(inherits(tryCatch(code, error = identity), "tccq_replay_error"))
refuses(f("u5b0"))
refuses(f("p6b0"))
refuses(withCallingHandlers(f("w4b0"), warning = function(w) {
  runif(1)
  invokeRestart("muffleWarning")
}))
RNGkind(normal.kind = "Box-Muller")
refuses(f("d0b0"))
expect_same(f("b0")[[1L]], "default")
