# Commits the fault named on the command line.
invisible(kernel("fault")(c(1, 2), arguments[[3L]]))
