# seq.int() gives integers, and so NA, when an end is -2^31.
kernel <- function(low) {
  list(seq.int(to = low, length.out = 1), seq.int(low, by = 1, length.out = 2),
       seq.int(low + 1, by = -1, length.out = 2), seq.int(low, low + 2, length.out = 3),
       seq.int(low, low + 4, by = 2), seq(low, length.out = 2), low:(low + 1))
}
inputs <- function() list(list(low = 5), list(low = -2147483648))
