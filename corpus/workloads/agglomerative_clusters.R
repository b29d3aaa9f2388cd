# Average-linkage clustering down to k groups, with silhouette widths.
kernel <- function(x, k) {
  d <- sqrt(pmax(outer(rowSums(x^2), rowSums(x^2), "+") - 2 * tcrossprod(x), 0))
  members <- as.list(seq_len(nrow(x)))
  link <- d
  diag(link) <- Inf
  while (length(members) > k) {
    pair <- sort(arrayInd(which.min(link), dim(link)))
    sizes <- lengths(members[pair])
    link[pair[1], ] <- link[, pair[1]] <- colSums(link[pair, ] * sizes) / sum(sizes)
    members[[pair[1]]] <- unlist(members[pair])
    members[[pair[2]]] <- NULL
    link <- link[-pair[2], -pair[2], drop = FALSE]
  }
  label <- rep(seq_along(members), lengths(members))[order(unlist(members))]
  width <- sapply(seq_along(label), function(i) {
    means <- sapply(members, function(m) mean(d[i, setdiff(m, i)]))
    (min(means[-label[i]]) - means[label[i]]) / max(min(means[-label[i]]), means[label[i]])
  })
  list(label = label, silhouette = mean(width, na.rm = TRUE))
}
inputs <- function() list(list(x = matrix(rnorm(80), 40), k = 3), list(x = diag(3), k = 2L))
large_input <- function() list(x = matrix(rnorm(600), 300), k = 20)
