# Data frames, and work on groups.

data.frame <- function(..., row.names, check.rows, check.names, fix.empty.names,
                       stringsAsFactors = FALSE) {
  if (!missing(row.names) || !missing(check.rows) || !missing(check.names)) .decline()
  if (!missing(fix.empty.names) || !.is_constant(stringsAsFactors)) .decline()
  if (!isFALSE(stringsAsFactors) || ...length() == 0L) .decline()
  if (.widened()) .decline()
  n <- 0L
  for (column in list(...)) {
    if (!.is_atomic(column) || .rank(column) > 2L) .decline()
    n <- max(n, length(column))
  }
  plain <- TRUE
  for (column in list(...)) {
    plain <- plain && !.attributed(column) && !is.matrix(column)
    plain <- plain && (length(column) == n || length(column) == 1L)
  }
  model <- .r(
    "(function(names, n) if (identical(make.names(names, unique = TRUE), names)) {
       `attributes<-`(list(), list(class = 'data.frame', row.names = .set_row_names(n)))
     })(., .)",
    "any", .labels(...), n
  )
  if (.rarely(!plain || is.null(model))) .guess_failed("the columns of a data frame need care")
  columns <- .map_fields(function(column) .recycled(.bare(column), n), list(...), NULL)
  .as_frame(columns, list(...), model)
}

.has_fields <- function(x) .storage(x) == "data.frame" || .storage(x) == "list"

# `evaluate` is what .as_closure() made of some code and the fields of `data`.
.on_fields <- function(evaluate, data) do.call(evaluate, .map_fields(identity, data, NULL))

with <- function(data, expr) {
  if (!.has_fields(data)) .decline()
  evaluate <- .as_closure(expr, data)
  if (is.null(evaluate)) expr else .on_fields(evaluate, data)
}

local <- function(expr) {
  evaluate <- .as_closure(expr)
  if (is.null(evaluate)) expr else evaluate()
}

subset <- function(x, subset) {
  if (missing(subset) || !.is_vector(x) && .storage(x) != "data.frame" || .rank(x) > 1L) .decline()
  evaluate <- if (.storage(x) == "data.frame") .as_closure(subset, x)
  keep <- if (is.null(evaluate)) subset else .on_fields(evaluate, x)
  if (.rarely(!is.logical(keep))) .replay("subset() was given no logical condition")
  keep <- keep & !is.na(keep)
  if (.storage(x) != "data.frame") x[keep] else if (length(x) > 1L) x[keep, ] else x[keep, , FALSE]
}

.is_plain_key <- function(x) .is_matchable(x) && .rank(x) == 1L

# The levels that factor() gives, and the level of each element. They are not `usual` if there are
# none, if some value is missing, or if two values might print alike.
.grouping <- function(x) {
  keys <- unique(x)
  sorted <- if (.level(x) == 5L) .collated(keys) else order(keys)
  keys <- .gathered(keys, length(keys), function(i) .at(sorted, i))
  levels <- as.character(keys)
  usual <- length(keys) > 0L && !anyNA(keys) && !any(levels == "NaN" | levels == "NA")
  if (.level(x) == 3L) usual <- usual && anyDuplicated(levels) == 0L
  list(usual = usual, levels = levels, codes = .hashed_match(x, keys))
}

# The same for given `levels`. R matches some types as text, so text and value have to agree.
.grouping_by <- function(x, levels) {
  keys <- unique(x)
  labels <- as.character(levels)
  places <- match(keys, levels)
  usual <- !anyNA(levels) && anyDuplicated(labels) == 0L &&
    identical(places, match(as.character(keys), labels))
  list(usual = usual, levels = labels, codes = places[.hashed_match(x, keys)])
}

# The same for a plain key, or for an object that may be a factor, whose codes may be NA.
.grouping_of <- function(key) {
  if (.is_plain_key(key)) return(.grouping(key))
  levels <- .r(
    "(function(f, l = attr(f, 'levels')) {
       plain <- is.integer(unclass(f)) && is.character(l) && is.null(attributes(l)) && !anyNA(l)
       if (plain && identical(oldClass(f), 'factor')) l else character()
     })(.)",
    "s1!", key
  )
  usual <- length(levels) > 0L
  codes <- if (usual) as.integer(.r("c(unclass(.))", "i1!", key)) else integer()
  list(usual = usual && all(is.na(codes) | codes >= 1L & codes <= length(levels)),
       levels = .bare(levels), codes = codes)
}

.may_group <- function(key) .is_plain_key(key) || .storage(key) == "any"

.as_factor <- function(groups) {
  .r("`attributes<-`(., list(levels = ., class = 'factor'))", "any", groups$codes, groups$levels)
}

factor <- function(x, ...) {
  if (missing(x) || !.is_plain_key(x)) .decline()
  if (.attributed(x)) return(.delegate())
  if (...length() == 0L) {
    groups <- .grouping(x)
    if (!.rarely(!groups$usual)) return(.as_factor(groups))
  } else if (...length() == 1L && .is_plain_key(..1) && any(.tags(...) == c("", "levels"))) {
    groups <- .grouping_by(x, ..1)
    if (!.rarely(!groups$usual)) return(.as_factor(groups))
  }
  keys <- unique(x) # R sorts and labels only these
  .r("do.call(factor, c(list(.), .))[.]", "any", keys, list(...), .hashed_match(x, keys))
}

.as_table <- function(cells, extents, levels, titles) {
  .r("`attributes<-`(., list(dim = ., dimnames = `names<-`(., .), class = 'table'))", "any",
     tabulate(cells, prod(extents)), extents, levels, titles)
}

table <- function(..., exclude, useNA, dnn, deparse.level) {
  if (...length() == 0L || ...length() > 2L) .decline()
  for (key in list(...)) if (!.may_group(key)) .decline()
  if (!missing(exclude) || !missing(useNA) || !missing(dnn) || !missing(deparse.level)) .decline()
  rows <- .grouping_of(..1)
  n <- length(rows$levels)
  if (...length() == 1L) {
    if (!.rarely(!rows$usual)) return(.as_table(rows$codes, n, list(rows$levels), .labels(...)))
  } else {
    columns <- .grouping_of(..2)
    extents <- c(n, length(columns$levels))
    usual <- rows$usual && columns$usual && length(rows$codes) == length(columns$codes)
    if (!.rarely(!usual || prod(extents) > 2147483647)) {
      return(.as_table(rows$codes + n * (columns$codes - 1L), extents,
                       list(rows$levels, columns$levels), .labels(...)))
    }
  }
  .delegate()
}

# The positions of the `n` elements, group by group, and where each group ends.
.group_members <- function(n, f) {
  if (.may_group(f)) {
    groups <- .grouping_of(f)
    if (!.rarely(!groups$usual || length(groups$codes) != n)) {
      return(list(members = order(groups$codes), names = groups$levels,
                  ends = cumsum(tabulate(groups$codes, length(groups$levels)))))
    }
  }
  parts <- .r("base::split(seq_len(.), .)", "o1!", n, f)
  list(members = as.integer(.r("c(integer(), unlist(., use.names = FALSE))", "i1!", parts)),
       names = names(parts), ends = cumsum(as.integer(.r("lengths(.)", "i1!", parts))))
}

split <- function(x, f) {
  if (!.is_vector(x) || .rank(x) > 1L) .decline()
  groups <- .group_members(length(x), f)
  members <- groups$members
  ends <- groups$ends
  pieces <- .list_of_results(length(ends), function(k) {
    start <- if (k > 1L) .at(ends, k - 1L) else 0L
    .gathered(x, .at(ends, k) - start, function(i) .at(members, start + i))
  })
  .with_names(pieces, groups$names)
}

tapply <- function(X, INDEX, FUN, ..., default = NA, simplify = TRUE) {
  if (missing(FUN) || is.null(FUN) || !.is_vector(X) || .rank(X) > 1L) .decline()
  # Making a factor is most of R's cost, and one plain index needs only the one that split() makes.
  single <- if (.storage(INDEX) == "any") {
    found <- .grouping_of(INDEX) # FUN is not called on an empty group
    found$usual && all(tabulate(found$codes, length(found$levels)) > 0L)
  } else {
    .is_atomic(INDEX) && .rank(INDEX) <= 1L && .storage(INDEX) != "raw"
  }
  if (single && .rarely(length(INDEX) != length(X))) .fail("base::tapply(1:2, 1L, sum)")
  cells <- if (single) INDEX else .r("base::tapply(seq_len(.), .)", "i1!", length(X), INDEX)
  groups <- split(X, cells)
  .r(
    "(function(n, index, r, default, simplify, levels, i = 0L) {
       usual <- length(levels) && isTRUE(simplify) && identical(default, NA)
       values <- if (usual && all(lengths(r) == 1L)) unlist(r, FALSE, FALSE)
       if (is.numeric(values)) return(`dimnames<-`(`dim<-`(values, length(r)), list(levels)))
       tapply(seq_len(n), index, function(v) r[[i <<- i + 1L]], default = default,
              simplify = simplify)
     })(., ., ., ., ., .)",
    "any", length(X), INDEX, .list_of_results(length(groups), .calls_over(groups, FUN, ...)),
    default, simplify, if (single) names(groups)
  )
}
