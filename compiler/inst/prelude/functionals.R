# The apply family. A function argument is inlined, so each of these becomes a plain loop.
#
# R simplifies results by looking at all of them. The loops here guess that all are like the first;
# once that fails, they fill a list and leave the rest to R.

match.fun <- function(FUN) {
  if (.storage(FUN) == "function") return(FUN)
  if (.storage(FUN) != "character") .decline()
  .users_function(if (.is_constant(FUN)) FUN else .single(FUN))
}

Negate <- function(f) {
  f <- match.fun(f)
  function(...) !f(...)
}

# What lapply() walks over.
.items <- function(x) {
  if (is.null(x) || .is_vector(x) || .is_uneven(x)) x else .r("base::as.list(.)", "o1!", x)
}

.item <- function(x, i) {
  if (is.null(x)) NULL else if (.is_atomic(x)) .with_type_of(.at(x, i), x) else x[[i]]
}

# The i-th call of FUN over X, as a function of i.
.calls_over <- function(X, FUN, ...) {
  FUN <- match.fun(FUN)
  function(i) {
    # Fields of different types each get their own copy of the function.
    if (.is_uneven(X)) {
      k <- 0L
      for (item in X) {
        k <- k + 1L
        if (k == length(X) || k == i) return(FUN(item, ...))
      }
      .replay("an element of an empty list was read")
    }
    item <- .item(X, i)
    FUN(item, ...)
  }
}

.list_of_results <- function(n, result) {
  out <- .like(list(), n)
  for (i in seq_len(n)) .at(out, i) <- result(i)
  out
}

# Simplifying inlines `result` twice, which a deep nest of such calls cannot afford at each level.
.inlined_once <- function(n, result, FUN) {
  if (.nesting(FUN) < 2L) return(result)
  results <- .list_of_results(n, result)
  function(i) if (.widened()) .at(results, i) else .not_null(.at(results, i))
}

lapply <- function(X, FUN, ...) {
  X <- .items(X)
  out <- .list_of_results(length(X), .calls_over(X, FUN, ...))
  if (is.null(names(X))) out else .with_names(out, names(X))
}

# All `n` results end to end, given the first. `check` sees each of the others and its number.
.joined_results <- function(n, first, result, check) {
  size <- length(first)
  out <- .with_type_of(.like(first, .cell_count(size, n)), first)
  for (k in seq_len(size)) .at(out, k) <- .at(first, k)
  for (i in 1L + seq_len(n - 1L)) {
    value <- result(i)
    check(value, i)
    if (.rank(first) == 0L && .rank(value) == 0L) {
      out[i] <- value
    } else {
      out[(i - 1L) * size + seq_len(size)] <- value
    }
  }
  out
}

# One column per result, or a vector if each is a single value.
.as_columns <- function(values, first, n, row_names, column_names) {
  size <- length(first)
  if (.is_constant(size) && size == 1L) {
    return(if (is.null(column_names)) values else `names<-`(values, column_names))
  }
  out <- .with_dim_if(values, size != 1L, size, n)
  if (is.null(row_names) && is.null(column_names)) return(out)
  if (size == 1L) `names<-`(out, column_names) else `dimnames<-`(out, list(row_names, column_names))
}

# `items` is .items(X).
.outer_names <- function(X, items, USE.NAMES) {
  if (!.flag(USE.NAMES)) return(NULL)
  if (!is.null(names(items)) || !is.character(X)) return(names(items))
  if (.is_atomic(X)) .bare(X) else .r("as.vector(.)", "s1!", X)
}

.unlike <- function() .guess_failed("the results of a function differ in shape")

# sapply() of `n` results. `higher` asks that matrices be stacked into an array.
.simplified <- function(n, result, names, higher) {
  if (!.widened()) {
    if (.rarely(n == 0L)) .unlike()
    first <- result(1L)
    if (!.is_atomic(first) || higher && .rank(first) > 1L) {
      rest <- function(i) if (i == 1L) first else result(i)
      return(.simplified_by_r(.list_of_results(n, rest), names, higher))
    }
    size <- length(first)
    if (.rarely(size == 0L)) .unlike()
    own_names <- if (size == 1L && !is.null(names(first))) replace(character(n), 1L, names(first))
    values <- .joined_results(n, first, result, function(value, i) {
      if (!.is_atomic(value) || .is_number(value) != .is_number(first)) .unlike()
      if (.rarely(length(value) != size)) .unlike()
      if (size == 1L && !is.null(names(value))) {
        if (.rarely(is.null(own_names))) .unlike()
        own_names[i] <<- names(value)
      }
    })
    if (!is.null(own_names)) names <- .nested_names(names, own_names)
    return(.as_columns(values, first, n, names(first), names))
  }
  .simplified_by_r(.list_of_results(n, result), names, higher)
}

# What unlist() calls single values that have names of their own.
.nested_names <- function(outer, inner) {
  if (is.null(outer)) return(inner)
  .r("names(unlist(`names<-`(lapply(., function(s) `names<-`(0, s)), .)))", "s1!", inner, outer)
}

.simplified_by_r <- function(results, names, higher) {
  .r("base::simplify2array(`names<-`(., .), .)", "n1", results, names, higher)
}

.simplified_as <- function(simplify, n, result, names) {
  if (!.is_constant(simplify)) .decline()
  force(result)
  if (isFALSE(simplify)) return(`names<-`(.list_of_results(n, result), names))
  .simplified(n, result, names, .storage(simplify) == "character" && simplify == "array")
}

sapply <- function(X, FUN, ..., simplify = TRUE, USE.NAMES = TRUE) {
  items <- .items(X)
  names <- if (is.null(names(items))) .outer_names(X, items, USE.NAMES) else names(items)
  n <- length(items)
  .simplified_as(simplify, n, .inlined_once(n, .calls_over(items, FUN, ...), FUN), names)
}

replicate <- function(n, expr, simplify = "array") {
  count <- length(integer(n)) # .size() would evaluate `expr` before it failed
  afresh <- .as_closure(expr)
  result <- if (is.null(afresh)) function(i) expr else afresh
  .simplified_as(simplify, count, .inlined_once(count, result, afresh), NULL)
}

vapply <- function(X, FUN, FUN.VALUE, ..., USE.NAMES = TRUE) {
  items <- .items(X)
  n <- length(items)
  result <- .calls_over(items, FUN, ...)
  names <- .outer_names(X, items, USE.NAMES)
  if (!.is_atomic(FUN.VALUE) || .rank(FUN.VALUE) > 1L) {
    results <- .list_of_results(n, function(i) .checked_by_r(result(i), FUN.VALUE, i))
    results <- .with_names(results, names)
    return(.r("vapply(., identity, ., USE.NAMES = .)", "any", results, FUN.VALUE, USE.NAMES))
  }
  size <- length(FUN.VALUE)
  out <- .like(FUN.VALUE, .cell_count(size, n))
  row_names <- names(FUN.VALUE)
  for (i in seq_len(n)) {
    value <- .checked_result(result(i), FUN.VALUE, i)
    if (size != 1L && i == 1L && is.null(row_names)) row_names <- names(value)
    for (k in seq_len(size)) .at(out, (i - 1L) * size + k) <- .at(value, k)
  }
  out <- .with_type_of(out, FUN.VALUE)
  .as_columns(out, FUN.VALUE, n, if (.flag(USE.NAMES)) row_names, names)
}

# The i-th result of vapply(), unless R finds that it does not fit the model.
.checked_by_r <- function(value, model, i) {
  .r(
    "(function(v, m, i) {
       fits <- !is.null(tryCatch(vapply(list(v), identity, m), error = function(e) NULL))
       if (!fits) vapply(seq_len(i), function(k) if (k < i) m else v, m)
     })(., ., .)",
    "any", value, model, i
  )
  value
}

# The same in a storage that the atomic `model` can hold.
.checked_result <- function(value, model, i) {
  related <- if (.is_number(model)) .is_number(value) else .storage(value) == .storage(model)
  if (!related || .level(value) > .level(model)) {
    if (related && !is.double(value) && (is.integer(model) || is.logical(value))) {
      if (length(value) == length(model)) return(.with_names_of(.with_type_of(value, model), value))
    }
    value <- .checked_by_r(value, model, i)
    return(.r("c(.[0L], unclass(.))", "t1!", model, value))
  }
  narrower <- is.double(value) && !is.double(model) || is.integer(value) && is.logical(model)
  if (.rarely(narrower || length(value) != length(model))) {
    .checked_by_r(value, model, i)
    .replay("a result of vapply() should not have fitted")
  }
  value
}

.recycled_item <- function(x, i) .item(x, if (i <= length(x)) i else (i - 1L) %% length(x) + 1L)

mapply <- function(FUN, ..., MoreArgs = NULL, SIMPLIFY = TRUE, USE.NAMES = TRUE) {
  if (...length() == 0L) .decline()
  FUN <- match.fun(FUN)
  n <- 0L
  shortest <- 1L
  for (part in list(...)) {
    n <- max(n, length(part))
    shortest <- min(shortest, length(part))
  }
  if (shortest == 0L) n <- 0L
  result <- function(i) {
    do.call(FUN, .map_fields(function(part) .recycled_item(part, i), list(...), MoreArgs))
  }
  names <- .outer_names(..1, .items(..1), USE.NAMES)
  if (.rarely(length(names) > n)) .replay("mapply() has names for no results")
  out <- .simplified_as(SIMPLIFY, n, .inlined_once(n, result, FUN), names)
  for (part in list(...)) if (.rarely(n > 0L && n %% length(part) != 0L)) .warn("Map(c, 1:2, 1:3)")
  out
}

Vectorize <- function(FUN) {
  if (!.takes_only_formals(FUN)) .decline()
  function(...) {
    if (...length() == 0L) .replay("a vectorised function was given no arguments")
    # R puts the arguments in the order of the formals, and takes names from the first.
    if (any(.tags(...) != "")) {
      for (part in list(...)) {
        if (is.character(part) || !is.null(names(part))) .replay("a vectorised call has names")
      }
    }
    mapply(FUN = FUN, ...)
  }
}

Map <- function(f, ...) mapply(FUN = f, ..., SIMPLIFY = FALSE)

Reduce <- function(f, x, init, right = FALSE, accumulate = FALSE) {
  f <- match.fun(f)
  x <- .items(x)
  right <- .flag(right)
  n <- length(x)
  item <- function(k) .item(x, if (right) n - k + 1L else k)
  step <- function(carry, k) {
    v <- item(k)
    if (right) f(v, carry) else f(carry, v)
  }
  if (missing(init) && .unusual(n == 0L, "Reduce() of nothing")) return(NULL)
  skipped <- as.integer(missing(init))
  carry <- if (missing(init)) item(1L) else init
  if (!.flag(accumulate)) {
    for (k in skipped + seq_len(n - skipped)) carry <- step(carry, k)
    return(carry)
  }
  if (.unusual(n == 0L, "Reduce() of nothing")) return(carry)
  stages <- .accumulated(carry, n - skipped, function(carry, k) step(carry, k + skipped))
  if (right) stages <- rev(stages)
  if (.is_atomic(stages)) return(stages)
  single <- all(lengths(stages) == 1L)
  if (.unusual(single, "Reduce() gives single values")) unlist(stages, FALSE) else stages
}

# `carry` and what `steps` steps make of it: a vector while all are plain numbers, else a list.
.accumulated <- function(carry, steps, step) {
  plain <- .is_number(carry) && .rank(carry) == 0L && !.widened()
  out <- if (plain) .with_type_of(.like(carry, steps + 1L), carry) else .like(list(), steps + 1L)
  for (k in seq_len(steps + 1L)) {
    if (k > 1L) carry <- step(carry, k - 1L)
    if (plain) {
      if (!.is_number(carry) || .rarely(length(carry) != 1L || .attributed(carry))) .unlike()
      out[k] <- .single(carry)
    } else {
      .at(out, k) <- carry
    }
  }
  out
}

Filter <- function(f, x) {
  items <- .items(x)
  result <- .calls_over(items, f)
  keep <- .like(NA, length(items))
  for (i in seq_along(items)) {
    verdict <- result(i)
    if (.rarely(length(verdict) != 1L)) .replay("a predicate gives other than one value")
    .at(keep, i) <- isTRUE(as.logical(verdict))
  }
  x[which(keep)]
}

.first_accepted <- function(f, x, right) {
  result <- .calls_over(x, f)
  n <- length(x)
  for (k in seq_len(n)) {
    i <- if (.flag(right)) n - k + 1L else k
    if (result(i)) return(i)
  }
  0L
}

Position <- function(f, x, right = FALSE, nomatch = NA_integer_) {
  i <- .first_accepted(f, x, right)
  if (i > 0L) i else nomatch
}

Find <- function(f, x, right = FALSE, nomatch = NULL) {
  i <- .first_accepted(f, x, right)
  if (i > 0L) x[[i]] else nomatch
}

# R's apply() assembles results that have been computed already.
.assembled_by_r <- function(X, MARGIN, results, simplify = TRUE) {
  .r(
    "(function(x, m, r, simplify, i = 0L) {
       apply(x, m, function(v) r[[i <<- i + 1L]], simplify = simplify)
     })(., ., ., .)",
    "any", X, MARGIN, results, simplify
  )
}

.apply_by_r <- function(X, MARGIN, FUN, ..., simplify) {
  slices <- .r(
    "(function(x, m, r = list()) {
       apply(x, m, function(v) is.null(r[[length(r) + 1L]] <<- v))
       r
     })(., .)",
    "o1!", X, MARGIN
  )
  results <- .list_of_results(length(slices), .calls_over(slices, FUN, ...))
  .assembled_by_r(X, MARGIN, results, simplify)
}

.apply_to_lines <- function(X, margin, FUN, ...) {
  n <- .extent(X, margin)
  if (.rarely(!is.matrix(X) || n == 0L)) .unlike()
  if (.rarely(.attributed(X) && !is.null(names(dimnames(X))))) .unlike()
  line_names <- .axis_names(X, 3L - margin)
  line_result <- function(line) {
    cells <- .generate(.extent(X, 3L - margin), function(k) .cell_of_line(X, margin, line, k))
    slice <- `names<-`(.with_type_of(cells, X), line_names)
    FUN(slice, ...)
  }
  result <- .inlined_once(n, line_result, FUN)
  first <- result(1L)
  if (!.is_atomic(first)) {
    rest <- function(i) if (i == 1L) first else result(i)
    return(.assembled_by_r(X, margin, .list_of_results(n, rest)))
  }
  size <- length(first)
  if (.rarely(size == 0L)) .unlike()
  row_names <- if (size != 1L) names(first)
  values <- .joined_results(n, first, result, function(value, i) {
    if (!.is_atomic(value) || .is_number(value) != .is_number(first)) .unlike()
    if (.rarely(length(value) != size)) .unlike()
    if (!is.null(row_names) && !identical(names(value), row_names)) row_names <<- NULL
  })
  .as_columns(values, first, n, row_names, .axis_names(X, margin))
}

# Over all cells of a matrix, or one or two margins of a three-way array.
.apply_to_slices <- function(X, MARGIN, FUN, ...) {
  axes <- as.integer(MARGIN)
  rank <- .rank(X)
  valid <- !anyNA(axes) && min(axes) >= 1L && max(axes) <= rank && anyDuplicated(axes) == 0L
  if (.rarely(!valid || .attributed(X) || length(X) == 0L || !is.array(X))) .unlike()
  if (rank == 2L) {
    arranged <- if (.at(axes, 1L) == 1L) X else t(X)
  } else if (length(axes) == 2L) {
    arranged <- aperm(X, c(6L - sum(axes), axes))
  } else {
    arranged <- aperm(X, c(1L + (axes == 1L), 3L - (axes == 3L), axes))
  }
  rows <- .extent(X, .at(axes, 1L))
  n <- if (length(axes) == 2L) rows * .extent(X, .at(axes, 2L)) else rows
  size <- if (rank == 2L) 1L else length(X) %/% n
  result <- function(k) {
    slice <- if (rank == 2L) .item(arranged, k) else .gathered(arranged, size, function(i) {
      (k - 1L) * size + i
    })
    if (length(axes) == 1L) slice <- .with_dim(slice, .extent(arranged, 1L), .extent(arranged, 2L))
    FUN(slice, ...)
  }
  first <- result(1L)
  single <- function(value, i) {
    if (!.is_number(value) || .rarely(length(value) != 1L)) .unlike()
  }
  single(first)
  values <- .joined_results(n, .single(first), result, single)
  if (length(axes) == 1L) values else .with_dim(values, rows, n %/% rows)
}

apply <- function(X, MARGIN, FUN, ..., simplify = TRUE) {
  FUN <- match.fun(FUN)
  native <- !.widened() && missing(simplify) && .is_atomic(X) && .is_number(MARGIN)
  if (native && .is_constant(length(MARGIN))) {
    if (.rank(X) == 2L && length(MARGIN) == 1L) {
      if (.rarely(!isTRUE(MARGIN == 1L) && !isTRUE(MARGIN == 2L))) .unlike()
      return(.apply_to_lines(X, as.integer(MARGIN), FUN, ...))
    }
    if (.rank(X) == 2L && length(MARGIN) == 2L || .rank(X) == 3L && length(MARGIN) <= 2L) {
      return(.apply_to_slices(X, MARGIN, FUN, ...))
    }
  }
  .apply_by_r(X, MARGIN, FUN, ..., simplify = simplify)
}
