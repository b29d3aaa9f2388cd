#!/usr/bin/env Rscript
# Prints docs/builtins.md from the table of builtins.
#
#   build/Rscript scripts/builtins-page.R > docs/builtins.md

table <- tccq::tccq_builtins()
delegated <- table$kind == "delegated"
shown <- ifelse(table$package == "base", table$name, paste0(table$package, "::", table$name))

listing <- function(label, rows) {
  if (!any(rows)) return(NULL)
  entries <- paste0("`", shown[rows], "`", collapse = ", ")
  c(strwrap(paste0("**", label, ":** ", entries), width = 100), "")
}

section <- function(family) {
  here <- table$family == family
  c(paste("##", family), "", listing("Compiled", here & !delegated),
    listing("Delegated", here & delegated))
}

introduction <- sprintf("# Builtins

<!-- Generated: build/Rscript scripts/builtins-page.R > docs/builtins.md -->

tccq knows %d R functions and operators. Each gives R's outcome for any arguments; the two groups
differ in speed.

- **Compiled** (%d): becomes part of the generated C. Unusual arguments, such as a classed object
  or a rarely used option, are passed to R's own function.
- **Delegated** (%d): R's own function does the work, at R's speed, and the code around it stays
  compiled.

`tccq_explain()` shows which calls of a function go to R. `tccq_builtins()` gives this list as a
data frame. Any other function needs `fallback = \"auto\"`, or [a new row](adding-a-builtin.md).
", nrow(table), sum(!delegated), sum(delegated))

writeLines(head(c(introduction, unlist(lapply(unique(table$family), section))), -1L))
