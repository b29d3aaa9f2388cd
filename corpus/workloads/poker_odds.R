# Frequencies of five-card hands, by simulation.
kernel <- function(deals) {
  kinds <- c("high card", "pair", "two pair", "trips", "straight", "flush", "full house", "quads")
  classify <- function(cards) {
    ranks <- cards %% 13
    counts <- sort(tabulate(ranks + 1, 13), decreasing = TRUE)
    if (counts[1] == 4) return("quads")
    if (identical(counts[1:2], 3:2)) return("full house")
    if (length(unique(cards %/% 13)) == 1) return("flush")
    if (all(diff(sort(ranks)) == 1)) return("straight")
    switch(as.character(sum(counts^2)), "11" = "trips", "9" = "two pair", "7" = "pair", "high card")
  }
  hands <- replicate(deals, classify(sample(0:51, 5)))
  round(table(factor(hands, levels = kinds)) / deals, 4)
}
inputs <- function() list(list(deals = 300), list(deals = 1L))
large_input <- function() list(deals = 5000)
