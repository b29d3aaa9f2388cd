# Buffers and boxing.
round_trip <- kernel("round_trip")
stripped <- kernel("stripped")
convert <- kernel("convert")
grow <- kernel("grow")
churn <- kernel("churn")

samples <- list(
  raw = as.raw(c(1, 0)), logical = c(TRUE, NA, FALSE), integer = c(NA, -2147483647L, 3L),
  double = c(NA, NaN, -0, 0.1), complex = c(1i, NA), character = c("a", NA, "", "\u00e9"),
  list = list(1, NULL, list("a"), quote(x))
)
for_all(function(sample, count) {
  x <- rep_len(sample, count)
  expect_same(round_trip(x), x)
  named <- structure(x, names = sprintf("n%d", seq_len(count)), unit = "m")
  shaped <- structure(x, dim = c(count, 1L), dimnames = list(row = names(named), col = "c"))
  expect_same(round_trip(named), named)
  expect_same(round_trip(shaped), shaped)
  expect_same(stripped(named), x)
  expect_same(attr(named, "unit"), "m")
  expect_same(stripped(shaped), structure(x, dim = c(count, 1L)))
  for (given in list(x, named)) {
    longer <- given
    longer[count + 40L] <- if (is.list(x)) list(NULL) else sample[NA_integer_]
    expect_same(grow(given, count + 40L), longer)
  }
}, samples, c(0L, 1L, 5L, 300L))

frame <- data.frame(a = 1:3, b = letters[1:3])
expect_same(round_trip(frame), frame)
expect_same(.row_names_info(round_trip(frame)), -3L)
expect_same(round_trip(as.character(1:50)), as.character(1:50))
expect_same(convert(1:500, 3, 3), as.double(1:500))
expect_same(convert(NULL, 3, 3), double())

for (from in names(types)) {
  for (to in names(types)[types >= types[[from]]]) {
    x <- samples[[from]]
    expect_same(convert(x, types[[to]], types[[to]]), c(x, vector(to)), from, to)
    if (types[[to]] <= types[["complex"]]) expect_same(convert(x, types[[to]], types[[from]]), x)
  }
}

for (count in c(2L, 500L)) {
  values <- runif(count)
  x <- structure(values + 0, names = seq_len(count))
  expected <- list(values, structure(values, names = names(x)), matrix(c(-1, values[-1L])), NULL)
  expect_same(kernel("box_repeatedly")(x), expected)
  expect_same(unname(x), values)
}

for (count in c(0, 1, 7, 8, 9, 100, 1e5)) stopifnot(churn(types[["double"]], count, 0, 30, 7))
invisible(churn(types[["double"]], 1000, 1, 30, 1))
expect_same(kernel("churn", original = function(a, b, c, d, e) "R")(3, 2^31, 0, 1, 0), "R")

has_fields <- kernel("has_fields")
stopifnot(has_fields(list(a = 1, b = 2), c("a", "b")), has_fields(list(), NULL))
for (other in list(list(b = 1, a = 2), list(1, 2), c(a = 1, b = 2), list(a = 1), frame, NULL,
                   structure(list(a = 1, b = 2), unit = "m"))) {
  stopifnot(!has_fields(other, c("a", "b")))
}

collect <- kernel("collect_strings", "{ text <- paste0('fresh', .); gc(full = FALSE); text }")
fresh <- collect(40)
expect_same(fresh, paste0("fresh", 1:40))
many <- as.list(1:20000)
expect_same(round_trip(lapply(many, identity)), many)
expect_same(convert(1:20000, 6, 6), many)

gctorture(TRUE)
tortured <- list(round_trip(frame), convert(1:100, 6, 6), grow(c(a = "x"), 2), convert(1.5, 5, 5))
gctorture(FALSE)
expect_same(tortured, list(frame, as.list(1:100), c(a = "x", NA), "1.5"))
