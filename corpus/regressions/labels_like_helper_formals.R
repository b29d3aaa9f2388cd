# A label in ... is only a label, whatever the builtin's own helpers call their arguments.
kernel <- function(a, b) {
  declare(type(a = double(n)), type(b = double(n)))
  list(cbind(x = a, m = b), rbind(size = a, l = b), max(greatest = a, r = b), min(first = 1, f = 2),
       sum(first = a), pmax(g = a, real = b), any(wanted = a > 0), paste(s = a, c = b),
       sapply(a, function(v, margin) v * margin, margin = 2))
}
inputs <- function() list(list(c(1, 5, 2), c(4, 3, 6)))
