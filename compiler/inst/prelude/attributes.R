# Names, dimnames and dims, and conversions between kinds of vector.

`names<-` <- function(x, value) {
  if (!.is_vector(x) || .rank(x) > 2L) .decline()
  if (is.null(value)) return(.with_names(x, NULL))
  if (.rarely(is.null(x))) .delegate_failure()
  if (.storage(value) != "character" || .rarely(length(value) != length(x))) {
    return(.with_names(x, .r("names(`names<-`(raw(.), .))", "any", length(x), value)))
  }
  .with_names(x, .bare(value))
}

setNames <- function(object, nm) {
  if (missing(object) || missing(nm)) .decline()
  `names<-`(object, nm)
}

unname <- function(obj) {
  if (!.is_vector(obj)) .decline()
  if (.attributed(obj)) .with_dimnames(.with_names(obj, NULL), NULL) else obj
}

# R checks and converts dimnames on a stand-in of one byte a cell, so that `x` keeps its type.
.stand_in <- function(x) {
  if (!.is_vector(x) || .rank(x) < 2L) .decline()
  if (.rarely(is.null(x))) .delegate_failure()
  .shaped_like(raw(length(x)), x)
}

# Whether R would store `names` as they are, on an axis of that extent.
.are_axis_names <- function(names, extent) {
  is.null(names) || .level(names) == 5L && .rank(names) < 2L && !.attributed(names) &&
    length(names) == extent && extent > 0L
}

`dimnames<-` <- function(x, value) {
  if (.is_vector(x) && is.null(value)) return(.with_dimnames(x, NULL))
  if (is.matrix(x) && .storage(value) == "list" && length(value) == 2L && !.attributed(value)) {
    rows <- .are_axis_names(.at(value, 1L), .extent(x, 1L))
    if (rows && .are_axis_names(.at(value, 2L), .extent(x, 2L))) return(.with_dimnames(x, value))
  }
  .with_dimnames(x, .r("dimnames(`dimnames<-`(., .))", "any", .stand_in(x), value))
}

.with_axis_names <- function(x, axis, value) {
  if (.is_vector(x) && is.null(value) && !.attributed(x)) return(x)
  if (is.matrix(x) && !.attributed(x) && .are_axis_names(value, .extent(x, axis))) {
    return(.with_dimnames(x, if (axis == 1L) list(value, NULL) else list(NULL, value)))
  }
  code <- if (axis == 1L) "dimnames(`rownames<-`(., .))" else "dimnames(`colnames<-`(., .))"
  .with_dimnames(x, .r(code, "any", .stand_in(x), value))
}

`rownames<-` <- function(x, value) .with_axis_names(x, 1L, value)

`colnames<-` <- function(x, value) .with_axis_names(x, 2L, value)

.axis_names <- function(x, axis) {
  if (!.is_vector(x)) .decline()
  if (.rank(x) >= 2L && .attributed(x)) dimnames(x)[[axis]]
}

rownames <- function(x) .axis_names(x, 1L)

colnames <- function(x) .axis_names(x, 2L)

`dim<-` <- function(x, value) {
  if (!.is_vector(x)) .decline()
  if (is.null(value)) return(.with_attributes(.bare(x), x, "other"))
  if (!.is_number(value) || .rank(value) != 1L) .decline()
  if (.unusual(.attributed(value), "the extents have names")) return(.delegate("any"))
  cells <- 1
  for (extent in value) cells <- cells * .size(extent)
  if (.rarely(cells != length(x))) .delegate_failure()
  .with_attributes(.with_extents(.bare(x), as.integer(value)), x, "other")
}

`length<-` <- function(x, value) {
  if (!.is_atomic(x)) .decline()
  n <- .size(value)
  if (.rank(x) > 1L || .attributed(x)) return(.delegate())
  x[seq_len(n)]
}

lengths <- function(x) {
  if (.storage(x) != "list") .decline()
  .shaped_like(.generate(length(x), function(i) length(.at(x, i))), x)
}

unlist <- function(x, recursive = TRUE, use.names = TRUE) {
  if (is.null(x) || .is_atomic(x)) return(x)
  if (.storage(x) != "list") .decline()
  items <- .bare(x)
  labelled <- .attributed(x)
  out <- NULL
  for (item in items) {
    if (.level(item) > 0L && !.is_atomic(item)) .decline()
    labelled <- labelled || .attributed(item)
    out <- c(out, if (is.null(item)) NULL else .bare(item))
  }
  .flag(recursive)
  if (!.flag(use.names) || !labelled || is.null(out)) return(out)
  .with_names(out, .r("names(unlist(.))", "any", x))
}

as.vector <- function(x, mode = "any") {
  if (.storage(mode) != "character" || !.is_constant(mode)) .decline()
  if (mode == "any" && .storage(x) == "any") return(.r("as.vector(.)", "n1", x))
  if (mode == "any" && (is.null(x) || .storage(x) == "list" && .rank(x) < 2L)) return(x)
  if (!.is_atomic(x)) .decline()
  switch(mode,
    any = .bare(x), numeric = , double = as.double(x), integer = as.integer(x),
    logical = as.logical(x), .decline()
  )
}

as.list <- function(x) {
  if (.storage(x) == "list") x else if (.is_atomic(x)) lapply(x, identity) else .decline()
}

as.matrix <- function(x) {
  if (!.is_atomic(x) || .rank(x) > 2L) .decline()
  out <- .with_dim(x, .extent(x, 1L), .extent(x, 2L))
  if (is.matrix(x)) return(.with_attributes(out, x, "names", "dimnames", "other"))
  if (is.null(names(x))) out else `dimnames<-`(out, list(names(x), NULL))
}

drop <- function(x) {
  if (!.is_vector(x) || .rank(x) > 2L) .decline()
  if (.rank(x) < 2L) return(x)
  rows <- .extent(x, 1L)
  columns <- .extent(x, 2L)
  if (.unusual(rows != 1L && columns != 1L, "drop() leaves a matrix")) return(x)
  out <- .with_attributes(.bare(x), x, "names", "other")
  if (is.null(dimnames(x))) return(out)
  by_row <- if (columns == 1L) .axis_names(x, 1L)
  by_column <- if (rows == 1L) .axis_names(x, 2L)
  .with_names(out, if (is.null(by_row)) by_column else if (is.null(by_column)) by_row)
}

`storage.mode<-` <- function(x, value) {
  if (!.is_number(x) || .storage(value) != "character" || !.is_constant(value)) .decline()
  if (value != "double" && value != "integer" && value != "logical") .decline()
  .dressed_like(as.vector(x, value), x)
}

getElement <- function(object, name) object[[name]]

`is.na<-` <- function(x, value) replace(x, value, NA)
