# Descriptive statistics: spread, association and order statistics.

.present <- function(x) {
  .filter(length(x), function(i) !is.na(.at(x, i)), function(i) .at(x, i))
}

.variance <- function(x, na.rm) {
  values <- if (na.rm) .present(as.double(x)) else as.double(x)
  .c("double tq_variance(const double *, tq_int)", values, length(values))
}

# Pearson's covariance or correlation of the columns, in which missing values propagate.
.association <- function(x, y, correlation) {
  alone <- .storage(y) == "NULL"
  other <- if (alone) x else y
  .need_matrices(x, other)
  n <- .extent(x, 1L)
  if (.rarely(.extent(other, 1L) != n)) .delegate_failure()
  rows <- .extent(x, 2L)
  columns <- .extent(other, 2L)
  result <- .like(0, .cell_count(rows, columns))
  saw_constant <- .c_effect(
    "int tq_covariance(tq_call *, double *, const double *, int, const double *, int, int, int)",
    result, as.double(x), rows, as.double(other), columns, n, correlation + 2L * alone
  )
  if (.rarely(saw_constant != 0L)) .warn("stats::cor(c(1, 1), c(1, 2))")
  if (.rank(x) < 2L && .rank(other) < 2L) return(.at(result, 1L))
  result <- .with_dim_if(result, is.matrix(x) || is.matrix(other), rows, columns)
  .with_axes(result, x, 2L, other, 2L, FALSE)
}

var <- function(x, y = NULL, na.rm = FALSE) {
  .need_numbers(x)
  na.rm <- .flag(na.rm)
  if (.rank(x) < 2L && .storage(y) == "NULL") return(.variance(x, na.rm))
  if (!.is_constant(na.rm) || na.rm) .decline()
  .association(x, y, FALSE)
}

sd <- function(x, na.rm = FALSE) {
  .need_numbers(x)
  sqrt(.variance(x, .flag(na.rm)))
}

.paired_association <- function(x, y, use, method, correlation) {
  if (.storage(y) == "NULL" && .rarely(!is.matrix(x))) .delegate_failure()
  usual <- function(given, default) {
    .storage(given) == "character" && .rank(given) == 0L && .is_constant(given) &&
      !is.na(given) && given == default
  }
  if (usual(use, "everything") && usual(method, "pearson")) return(.association(x, y, correlation))
  if (!.is_number(x) || .rank(x) > 1L || !.is_number(y) || .rank(y) > 1L) .decline()
  drops <- usual(use, "complete.obs")
  ranks <- usual(method, "spearman")
  if (!(drops || usual(use, "everything")) || !(ranks || usual(method, "pearson"))) {
    return(.at(.delegate("d0"), 1L))
  }
  if (.rarely(length(x) != length(y))) .delegate_failure()
  complete <- .map(function(a, b) !is.na(a) && !is.na(b), x, y)
  if (.rarely(!any(complete) || (!drops && !all(complete)))) return(.at(.delegate("d0"), 1L))
  kept <- function(v) if (ranks) rank(.bare(v)[complete]) else .bare(v)[complete]
  .association(kept(x), kept(y), correlation)
}

cov <- function(x, y = NULL, use = "everything", method = "pearson") {
  .paired_association(x, y, use, method, FALSE)
}

cor <- function(x, y = NULL, use = "everything", method = "pearson") {
  .paired_association(x, y, use, method, TRUE)
}

mahalanobis <- function(x, center, cov, inverted = FALSE) {
  .need_matrices(x, center, cov)
  if (.storage(center) == "logical" || .rank(center) > 1L || .rank(cov) != 2L) .decline()
  n <- if (is.matrix(x)) .extent(x, 1L) else 1L
  p <- if (is.matrix(x)) .extent(x, 2L) else length(x)
  usual <- p > 0L && length(center) == p && is.double(x) && (is.matrix(x) || !.attributed(x))
  if (.rarely(!usual)) return(.delegate())
  offsets <- .generate(n, p, function(i, j) .at(x, i + (j - 1L) * n) - .at(center, j))
  precision <- if (.flag(inverted)) cov else solve(cov)
  distances <- .bare(rowSums(offsets %*% precision * offsets))
  if (.attributed(x)) .with_names(distances, .axis_names(x, 1L)) else distances
}

weighted.mean <- function(x, w, na.rm = FALSE) {
  .need_numbers(x)
  na.rm <- .flag(na.rm)
  values <- .bare(x)
  if (missing(w)) {
    if (na.rm) values <- values[!is.na(values)]
    return(sum(values) / length(values))
  }
  .need_numbers(w)
  if (.rank(x) > 1L && .rank(w) > 1L) .decline()
  if (.rarely(length(w) != length(x))) .delegate_failure()
  weights <- .bare(w)
  if (na.rm) {
    weights <- weights[!is.na(values)]
    values <- values[!is.na(values)]
  }
  sum((values * weights)[weights != 0]) / sum(weights)
}

# Which of 0 and -0 stands at a position depends on R's way of sorting.
.sign_is_open <- function(value, values) {
  value == 0 && .c("int tq_has_negative_zero(const double *, tq_int)", values, length(values)) != 0L
}

median <- function(x, na.rm = FALSE) {
  .need_numbers(x)
  na.rm <- .flag(na.rm)
  values <- if (na.rm) .present(as.double(x)) else as.double(x)
  n <- length(values)
  if (.rarely(length(x) == 0L && .attributed(x))) .replay("an empty operand has attributes")
  middle <- NA_real_
  if (n > 0L && (na.rm || !anyNA(values))) {
    half <- n - n %/% 2L
    middle <- .c_effect("double tq_select(double *, tq_int, tq_int)", values, n, half)
    if (n %% 2L == 0L) {
      following <- .c("double tq_least_after(const double *, tq_int, tq_int)", values, n, half)
      return(mean(c(middle, following)))
    }
    if (.rarely(.sign_is_open(middle, values))) middle <- as.double(.at(.delegate("d0"), 1L))
  }
  if (is.double(x)) middle else if (is.logical(x)) as.logical(middle) else as.integer(middle)
}

mad <- function(x, center, constant = 1.4826, na.rm = FALSE) {
  .need_numbers(x, constant)
  if (.rank(x) > 1L) .decline()
  values <- x
  if (.flag(na.rm)) values <- values[!is.na(values)]
  constant * median(abs(values - if (missing(center)) median(values) else center))
}

# Type 7: linear interpolation between order statistics.
.quantiles <- function(x, probs, na.rm) {
  values <- if (na.rm) .present(as.double(x)) else as.double(x)
  n <- length(values)
  usual <- n > 0L && (na.rm || !anyNA(values)) && !anyNA(probs) && all(probs >= 0 & probs <= 1)
  result <- .like(0, length(probs))
  sorted <- usual && length(probs) > 6L
  if (sorted) values <- sort(values)
  for (k in seq_len(if (usual) length(probs) else 0L)) {
    index <- 1 + (n - 1) * .at(probs, k)
    below <- as.integer(index)
    value <- if (sorted) {
      .at(values, below)
    } else {
      .c_effect("double tq_select(double *, tq_int, tq_int)", values, n, below)
    }
    if (index > below) {
      above <- if (sorted) {
        .at(values, below + 1L)
      } else {
        .c("double tq_least_after(const double *, tq_int, tq_int)", values, n, below)
      }
      share <- index - below
      if (above != value) value <- (1 - share) * value + share * above
    }
    if (.rarely(.sign_is_open(value, values))) usual <- FALSE
    .at(result, k) <- value
  }
  if (.rarely(!usual)) {
    result <- .bare(.r("stats::quantile(., ., ., FALSE)", "d1", as.double(x), probs, na.rm))
  }
  if (.rank(probs) == 0L) .at(result, 1L) else result
}

.percent_names <- function(probs) {
  labels <- .map(function(p) .c_effect("tq_string tq_percent(tq_call *, double)", p), probs)
  if (.rarely(length(probs) >= 100L || anyNA(labels))) {
    return(.bare(.r("base::names(stats::quantile(0, .))", "s1", probs)))
  }
  labels
}

quantile <- function(x, probs = c(0, 0.25, 0.5, 0.75, 1), na.rm = FALSE, names = TRUE, type = 7) {
  .need_numbers(x, probs, type)
  if (.rank(type) != 0L || !.is_constant(type) || is.na(type) || type != 7) .decline()
  probs <- as.double(probs)
  result <- .quantiles(x, probs, .flag(na.rm))
  if (.flag(names) && length(probs) > 0L) .with_names(result, .percent_names(probs)) else result
}

IQR <- function(x, na.rm = FALSE) {
  .need_numbers(x)
  quartiles <- .quantiles(x, c(0.25, 0.75), .flag(na.rm))
  .at(quartiles, 2L) - .at(quartiles, 1L)
}
