# Kaplan-Meier survival curve with Greenwood standard errors.
kernel <- function(time, event) {
  declare(type(time = double(n)), type(event = logical(n)))
  ok <- !is.na(time) & !is.na(event)
  time <- time[ok]
  event <- event[ok]
  knots <- sort(unique(time[event]))
  at_risk <- deaths <- integer(length(knots))
  for (j in seq_along(knots)) {
    at_risk[j] <- sum(time >= knots[j])
    deaths[j] <- sum(time == knots[j] & event)
  }
  surv <- cumprod(1 - deaths / at_risk)
  se <- surv * sqrt(cumsum(deaths / (at_risk * (at_risk - deaths))))
  list(time = knots, n_risk = at_risk, n_event = deaths, surv = surv, se = se)
}
inputs <- function() list(
  list(time = rexp(200, 0.1), event = runif(200) < 0.7),
  list(time = ceiling(rexp(150, 0.2)), event = runif(150) < 0.5),
  list(time = c(3, NA, 5, 5, 9), event = c(TRUE, TRUE, NA, TRUE, FALSE)),
  list(time = c(2, 4), event = c(FALSE, FALSE)),
  list(time = as.double(rep(1:2, 25000)), event = rep(c(TRUE, FALSE, FALSE, FALSE, FALSE), 10000)),
  list(time = 1, event = TRUE)
)
large_input <- function() {
  list(time = rexp(8000, 0.1), event = runif(8000) < 0.7)
}
