# Value of an expression in postfix notation.
kernel <- function(text) {
  stack <- numeric(0)
  for (token in unlist(strsplit(text, " ", fixed = TRUE))) {
    if (token %in% c("+", "-", "*", "/")) {
      if (length(stack) < 2) stop(sprintf("'%s' needs two numbers", token), call. = FALSE)
      a <- stack[2]
      b <- stack[1]
      stack <- c(switch(token, "+" = a + b, "-" = a - b, "*" = a * b, "/" = a / b), stack[-(1:2)])
    } else {
      stack <- c(as.numeric(token), stack)
    }
  }
  stack
}
inputs <- function() list(list("3 4 + 2 * 7 /"), list("1 +"))
