# Huffman code lengths for the characters of a text, and the bits that they save.
kernel <- function(text) {
  freq <- table(strsplit(text, "")[[1]])
  nodes <- lapply(names(freq), function(ch) list(weight = freq[[ch]], symbols = ch))
  depth <- setNames(numeric(length(freq)), names(freq))
  while (length(nodes) > 1) {
    nodes <- nodes[order(sapply(nodes, `[[`, "weight"))]
    merged <- list(weight = nodes[[1]]$weight + nodes[[2]]$weight,
                   symbols = c(nodes[[1]]$symbols, nodes[[2]]$symbols))
    depth[merged$symbols] <- depth[merged$symbols] + 1
    nodes <- c(nodes[-(1:2)], list(merged))
  }
  list(depth = sort(depth), saved = 1 - sum(depth * freq) / (8 * sum(freq)))
}
prose <- function(n, k) intToUtf8(sample(32 + 1:k, n, TRUE, prob = 1 / 1:k))
inputs <- function() list(list(text = prose(500, 30)), list(text = "aaa"))
large_input <- function() list(text = prose(5000, 90))
