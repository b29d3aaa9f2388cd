# Names, dimnames and dims, and conversions between kinds of vector.

`names<-` <- function(x, value) {
  if (!.is_vector(x) || .rank(x) > 2L) .decline()
  if (is.null(value)) return(.with_names(x, NULL))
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
  .shaped_like(raw(length(x)), x)
}

`dimnames<-` <- function(x, value) {
  if (.is_vector(x) && is.null(value)) return(.with_dimnames(x, NULL))
  .with_dimnames(x, .r("dimnames(`dimnames<-`(., .))", "any", .stand_in(x), value))
}

`rownames<-` <- function(x, value) {
  if (.is_vector(x) && is.null(value) && !.attributed(x)) return(x)
  .with_dimnames(x, .r("dimnames(`rownames<-`(., .))", "any", .stand_in(x), value))
}

`colnames<-` <- function(x, value) {
  if (.is_vector(x) && is.null(value) && !.attributed(x)) return(x)
  .with_dimnames(x, .r("dimnames(`colnames<-`(., .))", "any", .stand_in(x), value))
}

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
  if (.attributed(x)) return(.delegate("t2!"))
  .with_dim(x, .extent(x, 1L), .extent(x, 2L))
}

drop <- function(x) {
  if (!.is_vector(x) || .rank(x) > 2L) .decline()
  if (.rank(x) < 2L) return(x)
  thin <- .extent(x, 1L) == 1L || .extent(x, 2L) == 1L
  if (.unusual(!thin, "drop() leaves a matrix")) return(x)
  if (.attributed(x)) .delegate("t1!") else .bare(x)
}

`storage.mode<-` <- function(x, value) {
  if (!.is_number(x) || .storage(value) != "character" || !.is_constant(value)) .decline()
  if (value != "double" && value != "integer" && value != "logical") .decline()
  .dressed_like(as.vector(x, value), x)
}

getElement <- function(object, name) object[[name]]

`is.na<-` <- function(x, value) replace(x, value, NA)
