# Winner of a ranked-choice election, eliminating the weakest candidate each round.
kernel <- function(ballots) {
  standing <- seq_len(ncol(ballots))
  eliminated <- c()
  repeat {
    first <- apply(ballots, 1, function(b) b[b %in% standing][1])
    votes <- tabulate(first, nbins = ncol(ballots))
    if (max(votes) > sum(votes) / 2 || length(standing) == 1) break
    loser <- standing[which.min(votes[standing])]
    eliminated <- c(eliminated, loser)
    standing <- setdiff(standing, loser)
  }
  list(winner = which.max(votes), votes = votes, eliminated = eliminated)
}
inputs <- function() list(
  list(ballots = t(replicate(200, sample(6)))),
  list(ballots = rbind(1:3, 1:3, 3:1)),
  list(ballots = rbind(c(1L, NA), c(2L, 1L)))
)
large_input <- function() list(ballots = t(replicate(20000, sample(8))))
