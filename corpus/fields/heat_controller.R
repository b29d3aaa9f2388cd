# A room under proportional and integral control.
kernel <- function(gains, target, steps) {
  clamp <- function(v, low = 0, high = 10) max(low, min(high, v))
  temperature <- 15
  integral <- 0
  trace <- matrix(NA, steps, 2, dimnames = list(NULL, c("temperature", "power")))
  for (s in 1:steps) {
    miss <- target - temperature
    integral <- integral + miss
    power <- clamp(gains["kp"] * miss + gains["ki"] * integral)
    temperature <- temperature + 0.1 * power - 0.05 * (temperature - 10)
    trace[s, "temperature"] <- temperature
    trace[s, "power"] <- power
  }
  tail(trace, 3)
}
inputs <- function() list(list(c(kp = 2, ki = 0.1), 21, 150L))
