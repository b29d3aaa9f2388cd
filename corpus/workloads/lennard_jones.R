# Velocity Verlet steps of Lennard-Jones particles in a periodic box.
forces <- function(pos, box) {
  f <- matrix(0, nrow(pos), 3)
  energy <- 0
  for (i in seq_len(nrow(pos))) {
    d <- sweep(pos[-i, , drop = FALSE], 2, pos[i, ])
    d <- d - box * round(d / box)
    inv2 <- 1 / rowSums(d^2)
    inv6 <- inv2^3
    f[i, ] <- -colSums(d * (24 * inv2 * inv6 * (2 * inv6 - 1)))
    energy <- energy + 2 * sum(inv6 * (inv6 - 1))
  }
  list(f = f, energy = energy)
}
kernel <- function(pos, vel, box, dt, steps) {
  state <- forces(pos, box)
  trace <- matrix(NA, steps, 2)
  colnames(trace) <- c("kinetic", "potential")
  for (s in seq_len(steps)) {
    vel <- vel + dt / 2 * state$f
    pos <- (pos + dt * vel) %% box
    state <- forces(pos, box)
    vel <- vel + dt / 2 * state$f
    trace[s, "kinetic"] <- sum(vel^2) / 2
    trace[s, "potential"] <- state$energy
  }
  list(pos = pos, trace = trace)
}
lattice <- function(side, steps) {
  pos <- unname(as.matrix(expand.grid(1:side, 1:side, 1:side))) * 1.2
  list(pos = pos, vel = matrix(rnorm(length(pos)), ncol = 3), box = side * 1.2, dt = 0.002,
       steps = steps)
}
inputs <- function() list(lattice(3, 10), lattice(2, 0))
large_input <- function() lattice(3, 300)
