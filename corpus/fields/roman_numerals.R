# Numbers as Roman numerals.
kernel <- function(numbers) {
  values <- c(M = 1000, CM = 900, D = 500, CD = 400, C = 100, XC = 90, L = 50, XL = 40,
              X = 10, IX = 9, V = 5, IV = 4, I = 1)
  vapply(numbers, function(n) {
    out <- ""
    for (symbol in names(values)) {
      out <- paste0(out, strrep(symbol, n %/% values[[symbol]]))
      n <- n %% values[[symbol]]
    }
    out
  }, character(1))
}
inputs <- function() list(list(c(1994, 4, 3888)))
