# Whether card numbers have the right check digit.
kernel <- function(cards) {
  valid <- logical(length(cards))
  for (i in seq_along(cards)) {
    digits <- rev(as.integer(strsplit(gsub(" ", "", cards[i]), "")[[1]]))
    even <- seq(2, length(digits), by = 2)
    digits[even] <- digits[even] * 2L
    valid[i] <- sum(digits %/% 10 + digits %% 10) %% 10 == 0
  }
  valid
}
inputs <- function() list(list(c("79927398713", "1234 5678")))
