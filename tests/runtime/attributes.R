# Each attribute rule against the R operation that it stands for.
accented <- "\u00e9"
in_latin1 <- iconv(accented, "UTF-8", "latin1")
vectors <- list(
  1, c(a = 1), c(1, 2, 3, 4), c(a = 1, b = 2), double(), c(a = 1)[0L],
  structure(c(1, 2, 3, 4), names = c("a", NA, "", in_latin1)),
  structure(c(1, 2, 3, 4), names = letters[1:4], unit = "m", scale = 2),
  structure(1, unit = "s"), structure(c(1, 2, 3, 4), unit = "g", zero = 0),
  structure(double(), unit = "kg")
)
labelled <- function(dim, named, labels = NULL) {
  dimnames <- Map(function(n, has, letter) if (has) sprintf("%s%d", letter, seq_len(n)),
                  dim, named, letters[seq_along(dim)])
  array(as.double(seq_len(prod(dim))), dim, structure(dimnames, names = labels))
}
matrices <- list(
  matrix(1, 2, 2), labelled(c(2, 2), c(TRUE, TRUE)), labelled(c(2, 2), c(TRUE, FALSE)),
  labelled(c(2, 2), c(FALSE, TRUE), c("row", "col")), labelled(c(2, 2), TRUE, c("row", "")),
  labelled(c(2, 2), FALSE, c("row", "col")), labelled(c(2, 2), FALSE), labelled(c(1, 1), TRUE),
  structure(matrix(1, 2, 2), unit = "h")
)
operands <- c(vectors, matrices, list(labelled(c(0, 2), TRUE)))

combine <- kernel("combine")
for_all(function(x, y, operator) {
  expected <- tryCatch(suppressWarnings(match.fun(operator)(x, y)), error = function(e) NULL)
  if (!is.null(expected)) {
    expect_same(combine(expected, x, y, operator == "+"), expected, x, y, operator)
  }
}, operands, operands, c("+", "<", "&"))

select <- kernel("select_parts")
for_all(function(x, i) expect_same(select(x[i], x, TRUE, 1, i), x[i], x, i),
        operands, list(integer(), 1L, c(4L, NA, 2L, 9L, 3L)))
positions <- list(integer(), 1L, NA_integer_, c(1L, NA, 1L))
for_all(function(x, i, j, drop) {
  expected <- x[i, j, drop = drop]
  expect_same(select(expected, x, drop, 2, i, j), expected, x, i, j, drop)
}, matrices, positions, positions, c(TRUE, FALSE))
for_all(function(named, labels, i, j, k, drop) {
  x <- labelled(c(2, 2, 2), bitwAnd(named, c(1, 2, 4)) > 0, labels)
  expected <- x[i, j, k, drop = drop]
  expect_same(select(expected, x, drop, 3, i, j, k), expected, x, i, j, k, drop)
}, 0:7, list(NULL, c("x", "y", "z")), positions[-3L], positions[-3L], positions[-3L], 0:1 > 0)

concatenate <- kernel("concatenate")
parts <- c(vectors, matrices[2L], list(NULL, c(x = 1, 2), structure(1, names = NA_character_)))
for_all(function(x, x_tag, y, y_tag) {
  tags <- c(c(x_tag, "")[[1L]], c(y_tag, "")[[1L]])
  expected <- do.call(c, structure(list(x, y), names = tags))
  if (!is.null(expected)) {
    expect_same(concatenate(expected, x, x_tag, y, y_tag), expected, x, y, tags)
  }
}, parts, list(NULL, "a"), parts, list(NULL, accented))

store_by_name <- kernel("store_by_name")
name_position <- kernel("name_position")
for_all(function(x, name) {
  expected <- x
  expected[name] <- 0
  expect_same(store_by_name(expected, x, name), expected, x, name)
  found <- unname(structure(seq_along(x), names = names(x))[name])
  expect_same(name_position(x, -1, name), if (is.na(found)) 0L else found, x, name)
}, operands, c("a", "d", "", NA, "NA", accented, in_latin1))
expect_same(name_position(matrices[[2L]], 1, "b2"), 2L)
expect_same(name_position(matrices[[3L]], 1, "b2"), 0L)

dictionary <- kernel("dictionary")
after_storing <- function(x, keys, all_keys) {
  for (key in keys) x[key] <- 0
  found <- match(all_keys, names(x), 0L, incomparables = c(NA, ""))
  list(found, names(x))
}
for_all(function(x, copied_after) {
  keys <- c(sample(c(paste0("k", 1:400), accented, in_latin1, "", NA), 900L, TRUE), "last")
  expect_same(dictionary(x, keys, copied_after), c(
    after_storing(x, keys, keys), after_storing(x, c(head(keys, copied_after), "last"), keys)
  ))
}, list(double(), c(1, 2), structure(runif(90), names = paste0("k", rep(1:45, 2)))),
c(0, 50, 500, 890, 901))
