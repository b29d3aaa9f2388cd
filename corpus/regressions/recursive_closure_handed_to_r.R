# R's copy of a closure lacked each variable that held a closure of the same code, such as itself.
kernel <- function(x) {
  count_down <- function(k) if (k <= 0) x else count_down(k - 1)
  alias <- count_down
  shifted <- function(f) {
    force(f)
    function(u) f(u) + 1
  }
  twice <- shifted(shifted(sqrt))
  list(findInterval(count_down(1), 0), integrate(function(u) alias(2) * u, 0, 1)$value,
       integrate(twice, 0, 1)$value)
}
inputs <- function() list(list(1))
