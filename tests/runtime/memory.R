# Memory goes back on every way out of a call, and results are not copied or marked as shared.
f <- kernel("script", c("list()[[2]]", "sqrt(-1)"), function(steps) NULL)
churn <- kernel("churn")
leave <- function() {
  for (steps in c("Mf0", "Mw1", "Mk0", "Mr0", "Mb0", "Me0", "M")) {
    tryCatch(f(steps), condition = identity)
  }
}
leave()
before <- resident_mb()
for (trip in 1:40) leave()
stopifnot(resident_mb() - before < 30)

invisible(churn(types[["list"]], 1e5, 0, 150, 1e5))
invisible(gc())
stopifnot(resident_mb() - before < 100)

if (capabilities("profmem")) {
  for (x in list(runif(1000), matrix(0, 30, 30), structure(runif(1000), names = 1:1000))) {
    expect_same(tracemem(kernel("round_trip")(x)), tracemem(x))
    untracemem(x)
  }
  result <- kernel("convert")(1:1000, 3, 3)
  expect_same(capture.output(invisible(tracemem(result)), result[[1L]] <- 0), character())
}

invisible(mem.maxVSize(500))
too_big <- tryCatch(double(1e9), error = conditionMessage)
for (type in types[c("double", "list")]) {
  expect_same(tryCatch(churn(type, 1e9, 0, 1, 0), error = conditionMessage), too_big)
}
