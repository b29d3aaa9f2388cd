# Validates card numbers by Luhn's rule, and formats a report line for each.
kernel <- function(numbers) {
  vapply(numbers, function(s) {
    digits <- rev(as.integer(strsplit(gsub(" ", "", s, fixed = TRUE), "")[[1]]))
    even <- seq_along(digits) %% 2 == 0
    digits[even] <- digits[even] * 2
    total <- sum(digits %/% 10 + digits %% 10)
    paste0(strrep("*", nchar(s) - 4), substr(s, nchar(s) - 3, nchar(s)), ": ",
           if (total %% 10 == 0) "ok" else sprintf("off by %d", total %% 10))
  }, character(1), USE.NAMES = FALSE)
}
cards <- function(n) replicate(n, paste(sample(1000:9999, 4), collapse = " "))
inputs <- function() list(list(numbers = cards(10)))
large_input <- function() list(numbers = cards(10000))
