# Brent's methods for a minimum and a root, and interpolation. The user's function is compiled
# into them. Each operation rounds as in R, so that they take the very same steps.

.number_from <- function(value) {
  if (!.is_number(value) || .rarely(length(value) != 1L || is.logical(value))) {
    .replay("a solver's function does not give one number")
  }
  as.double(.at(value, 1L))
}

.finite_height <- function(value) {
  height <- .number_from(value)
  if (!.rarely(!is.finite(height))) return(height)
  if (!is.double(value) || isTRUE(height < 0)) .replay("a solver's function is not finite")
  if (is.na(height)) .warn("stats::optimize(function(x) NaN, 0:1, tol = 9)")
  if (!is.na(height)) .warn("stats::optimize(function(x) Inf, 0:1, tol = 9)")
  0x1.fffffffffffffp1023
}

# Keeps the three best points, and steps to the vertex of their parabola when that is safe, or
# else by the golden section of the larger side.
.brent_minimum <- function(f, low, high, tol) {
  golden <- (3 - sqrt(5)) * 0.5
  best <- second <- third <- low + golden * (high - low)
  f_best <- f_second <- f_third <- f(best)
  step <- earlier_step <- 0
  repeat {
    middle <- (low + high) * 0.5
    least_step <- 2^-26 * abs(best) + tol / 3
    if (isTRUE(abs(best - middle) <= least_step * 2 - (high - low) * 0.5)) return(best)
    above <- below <- limit <- 0
    if (abs(earlier_step) > least_step) {
      near <- (best - second) * (f_best - f_third)
      far <- (best - third) * (f_best - f_second)
      above <- (best - third) * far - (best - second) * near
      below <- (far - near) * 2
      if (isTRUE(below > 0)) above <- -above else below <- -below
      limit <- earlier_step
      earlier_step <- step
    }
    if (isTRUE(abs(above) >= abs(below * 0.5 * limit) || above <= below * (low - best) ||
                 above >= below * (high - best))) {
      earlier_step <- (if (best < middle) high else low) - best
      step <- golden * earlier_step
    } else {
      step <- above / below
      if (.rarely(is.na(step))) .replay("a minimum's parabola is not finite")
      if (best + step - low < least_step * 2 || high - (best + step) < least_step * 2) {
        step <- if (best < middle) least_step else -least_step
      }
    }
    trial <- best + if (abs(step) >= least_step) step else if (step > 0) least_step else -least_step
    f_trial <- f(trial)
    improves <- f_trial <= f_best
    if (improves && trial < best) high <- best else if (improves) low <- best
    if (!improves && trial < best) low <- trial else if (!improves) high <- trial
    if (improves || f_trial <= f_second || second == best) {
      third <- second
      f_third <- f_second
      second <- if (improves) best else trial
      f_second <- if (improves) f_best else f_trial
    } else if (f_trial <= f_third || third == best || third == second) {
      third <- trial
      f_third <- f_trial
    }
    if (improves) {
      best <- trial
      f_best <- f_trial
    }
  }
}

optimize <- function(f, interval, ..., lower = min(interval), upper = max(interval),
                     maximum = FALSE, tol = 2^-13) {
  if (.storage(f) != "function") .decline()
  maximum <- .flag(maximum)
  low <- .number_from(lower)
  high <- .number_from(upper)
  tol <- .number_from(tol)
  if (.rarely(!is.finite(high - low) || !is.finite(tol) || low >= high || tol <= 0)) {
    .replay("a solver's interval or tolerance is not valid")
  }
  at <- .brent_minimum(function(x) .finite_height(if (maximum) -f(x, ...) else f(x, ...)),
                       low, high, tol)
  objective <- f(at, ...)
  if (maximum) return(list(maximum = at, objective = objective))
  list(minimum = at, objective = objective)
}

optimise <- function(...) optimize(...)

# The root lies between `best` and `opposite`. Steps by the secant or by inverse quadratic
# interpolation while those shrink quickly, and else bisects. Gives root, steps and precision.
.brent_root <- function(f, last, best, f_last, f_best, tol, most_steps) {
  if (f_last == 0) return(c(last, 0, 0))
  if (f_best == 0) return(c(best, 0, 0))
  opposite <- last
  f_opposite <- f_last
  for (steps in 0:most_steps) {
    last_step <- best - last
    if (abs(f_opposite) < abs(f_best)) {
      last <- best
      f_last <- f_best
      best <- opposite
      f_best <- f_opposite
      opposite <- last
      f_opposite <- f_last
    }
    least_step <- 2^-51 * abs(best) + tol / 2
    width <- opposite - best
    step <- width / 2
    if (abs(step) <= least_step || f_best == 0) return(c(best, steps, abs(width)))
    if (abs(last_step) >= least_step && abs(f_last) > abs(f_best)) {
      shrink <- f_best / f_last
      if (last == opposite) {
        above <- width * shrink
        below <- 1 - shrink
      } else {
        far <- f_last / f_opposite
        near <- f_best / f_opposite
        above <- shrink * (width * far * (far - near) - (best - last) * (near - 1))
        below <- (far - 1) * (near - 1) * (shrink - 1)
      }
      if (isTRUE(above > 0)) below <- -below else above <- -above
      if (isTRUE(above < 0.75 * width * below - abs(least_step * below) / 2 &&
                   above < abs(last_step * below / 2))) {
        step <- above / below
      }
    }
    if (abs(step) < least_step) step <- if (step > 0) least_step else -least_step
    last <- best
    f_last <- f_best
    best <- best + step
    f_best <- f(best)
    if (sign(f_best) == sign(f_opposite) && f_best != 0) {
      opposite <- last
      f_opposite <- f_last
    }
  }
  .replay("a root was not found")
}

uniroot <- function(f, interval, ..., lower = min(interval), upper = max(interval), f.lower,
                    f.upper, extendInt, check.conv, tol = 2^-13, maxiter = 1000, trace) {
  if (.storage(f) != "function" || !missing(f.lower) || !missing(f.upper)) .decline()
  if (!missing(extendInt) || !missing(check.conv) || !missing(trace)) .decline()
  low <- .number_from(lower)
  high <- .number_from(upper)
  tol <- .number_from(tol)
  most_steps <- .number_from(maxiter)
  valid <- (missing(interval) || length(interval) == 2L) && is.finite(high - low) && low < high &&
    is.finite(tol) && tol > 0 && isTRUE(most_steps >= 1 && most_steps < 2^30)
  if (.rarely(!valid)) .replay("a solver's interval or tolerance is not valid")
  height <- function(x) {
    value <- .number_from(f(x, ...))
    if (.rarely(!is.finite(value))) .replay("a solver's function is not finite")
    value
  }
  f_low <- height(lower)
  f_high <- height(upper)
  if (.rarely(sign(f_low) * sign(f_high) > 0)) .fail("stats::uniroot(exp, 0:1)")
  found <- .brent_root(height, low, high, f_low, f_high, tol, as.integer(most_steps))
  root <- .at(found, 1L)
  list(root = root, f.root = f(root, ...), iter = as.integer(.at(found, 2L)),
       init.it = NA_integer_, estim.prec = .at(found, 3L))
}

# The remaining solvers are R's own. These formals only tell their options from the function's.

.any_point_like <- function(start) {
  .need_numbers(start)
  .dressed_like(.like(0, length(start)), start)
}

integrate <- function(f, lower, upper, ..., subdivisions, rel.tol, abs.tol, stop.on.error) {
  if (.storage(f) != "function") .decline()
  .delegate_callbacks(f(.like(0, 21L), ...))
}

optim <- function(par, fn, gr = NULL, ..., method, lower, upper, control, hessian) {
  if (.storage(fn) != "function") .decline()
  if (!missing(method) && !(.is_constant(method) && method != "SANN")) .decline() # it draws
  if (!missing(control) && !is.null(control$trace)) .decline()
  point <- .any_point_like(par)
  .delegate_callbacks(list(fn(point, ...), if (.storage(gr) != "NULL") gr(point, ...)))
}

nlm <- function(f, p, ..., hessian, gradtol, stepmax, steptol, iterlim) {
  if (.storage(f) != "function") .decline()
  point <- as.double(.any_point_like(p))
  .delegate_callbacks(f(point, ...))
}

nlminb <- function(start, objective, gradient, hessian, ..., scale, control, lower, upper) {
  if (.storage(objective) != "function") .decline()
  if (!missing(gradient) || !missing(hessian) || !missing(control)) .decline()
  point <- .any_point_like(start)
  .delegate_callbacks(objective(point, ...))
}

.interpolated <- function(x, y, at, extend) {
  left <- 1L
  right <- length(x)
  if (is.na(at)) return(at)
  if (at < .at(x, left)) return(if (extend) .at(y, left) else NA_real_)
  if (at > .at(x, right)) return(if (extend) .at(y, right) else NA_real_)
  while (right - left > 1L) {
    middle <- left + (right - left) %/% 2L
    if (at < .at(x, middle)) right <- middle else left <- middle
  }
  if (at == .at(x, right)) return(.at(y, right))
  if (at == .at(x, left)) return(.at(y, left))
  share <- (at - .at(x, left)) / (.at(x, right) - .at(x, left))
  .at(y, left) + (.at(y, right) - .at(y, left)) * share
}

approx <- function(x, y, xout, method, rule = 1) {
  if (missing(y) || missing(xout) || !missing(method)) .decline()
  .need_numbers(x, y, xout, rule)
  if (.rank(x) > 1L || .rank(y) > 1L || .rank(xout) > 1L || .rank(rule) > 0L) .decline()
  if (.attributed(xout)) return(.delegate())
  knots <- as.double(x)
  heights <- as.double(y)
  n <- length(knots)
  usual <- n >= 2L && length(heights) == n && is.numeric(rule) && !is.na(rule) &&
    !anyNA(knots) && !anyNA(heights)
  for (i in seq_len(if (usual) n - 1L else 0L)) usual <- usual & .at(knots, i) < .at(knots, i + 1L)
  values <- if (.rarely(!usual)) {
    type <- if (.rank(xout) == 0L) "d0" else "d1"
    .r("stats::approx(., ., ., rule = .)$y", type, x, y, xout, rule)
  } else {
    .map(function(at) .interpolated(knots, heights, as.double(at), rule != 1), xout)
  }
  list(x = xout, y = .bare(values))
}
