# Positions along an elliptical orbit.
kernel <- function(anomaly, e, tol = 1e-12) {
  angle <- anomaly
  repeat {
    step <- (angle - e * sin(angle) - anomaly) / (1 - e * cos(angle))
    angle <- angle - step
    if (max(abs(step)) < tol) break
  }
  cbind(x = cos(angle) - e, y = sqrt(1 - e^2) * sin(angle))
}
inputs <- function() list(list(seq(0, 6, 0.25), 0.6))
