# Matching, duplicates and sets, where NA, NaN, signed zeros and encodings must compare as in R.
kernel <- function(x, k, s) {
  declare(type(x = double(NA)), type(k = integer(NA)), type(s = character(NA)))
  list(match(x, k), match(k, x, nomatch = 0L), x[1] %in% x, k %in% c(1, NA), match(s, rev(s)),
       unique(x), unique(k), unique(s), duplicated(x, fromLast = TRUE), anyDuplicated(k),
       union(k, x), intersect(k, x), setdiff(k, x), setequal(k, rev(k)), tabulate(k, 5),
       identical(x, rev(x)), identical(s, s), rle(k)$lengths)
}
inputs <- function() list(
  list(x = round(rnorm(3000) * 900), k = sample(2000L, 1000, TRUE), s = sample(letters, 99, TRUE)),
  list(x = sample(c(NA, NaN, 0, -0, 1), 90, TRUE), k = c(NA, 0L, NA, 1L), s = c(NA, "NA", "", NA)),
  list(x = c(a = 1), k = c(b = 1L), s = c("\u00e9", iconv("\u00e9", "UTF-8", "latin1"), "e")),
  list(x = numeric(0), k = integer(0), s = character(0))
)
