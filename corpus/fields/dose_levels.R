# Drug concentration under repeated doses.
kernel <- function(times, doses, drug, route = c("oral", "injected")) {
  route <- match.arg(route)
  one <- function(t) {
    level <- exp(-drug$ke * t)
    if (route == "oral") level <- drug$ka / (drug$ka - drug$ke) * (level - exp(-drug$ka * t))
    100 / drug$volume * level * (t >= 0)
  }
  level <- Reduce(`+`, lapply(doses, function(d) one(times - d)))
  c(peak = max(level), area = sum(diff(times) * (head(level, -1) + tail(level, -1)) / 2))
}
inputs <- function() {
  list(list(seq(0, 48, 2), seq(0, 36, 12), list(ka = 1.2, ke = 0.15, volume = 30)))
}
