# A linear congruential generator.
kernel <- function(seed) {
  declare(type(seed = integer(1)))
  (1103515245L * seed) %% 65536L # bug: integer-overflow
}
corrected <- function(seed) {
  declare(type(seed = integer(1)))
  (1103515245 * seed) %% 65536
}
