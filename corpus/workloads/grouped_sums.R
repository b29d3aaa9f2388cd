# Total of a value for each group label, named by group in order of first appearance.
kernel <- function(value, group, na_rm = TRUE) {
  declare(type(value = double(n)), type(group = character(n)), type(na_rm = logical(1)))
  labels <- unique(group)
  id <- match(group, labels)
  total <- numeric(length(labels))
  for (i in seq_along(value)) {
    if (na_rm && is.na(value[i])) next
    total[id[i]] <- total[id[i]] + value[i]
  }
  setNames(total, labels)
}
inputs <- function() list(
  list(value = rexp(3000), group = sample(letters, 3000, TRUE), na_rm = TRUE),
  list(value = c(1, NA, 3, 4), group = c("north", "south", "north", "south")),
  list(value = c(1, NA, 3, 4), group = c("north", "south", NA, "south"), na_rm = FALSE),
  list(value = numeric(0), group = character(0))
)
large_input <- function() {
  list(value = rexp(2e6), group = sample(letters, 2e6, TRUE), na_rm = TRUE)
}
