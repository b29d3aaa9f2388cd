# Turns the benchmark's rows into Markdown tables and a plot.

contender_labels <- c(
  interpreter = "interpreter", bytecode = "byte code", vectorised = "vectorised R",
  quickr = "quickr", libtcc = "libtcc", one_thread = "1 thread", all_threads = "all threads",
  fast = "fast mode"
)

geometric_mean <- function(x) exp(mean(log(x), na.rm = TRUE))

# A matrix of one column of the rows, by case and contender; NA where a contender did not run.
by_case <- function(rows, column) {
  present <- intersect(names(contender_labels), rows$contender)
  cells <- list(factor(rows$case, unique(rows$case)), factor(rows$contender, present))
  tapply(rows[[column]], cells, identity)
}

figures <- function(x) {
  x[] <- ifelse(is.na(x), "-", formatC(signif(x, 3), format = "fg", digits = 3, big.mark = ","))
  trimws(x)
}

markdown_table <- function(title, cells) {
  known <- colnames(cells) %in% names(contender_labels)
  colnames(cells)[known] <- contender_labels[colnames(cells)[known]]
  c(paste("###", title), "", knitr::kable(cells, format = "pipe", align = "r"), "")
}

time_table <- function(rows) {
  cells <- figures(by_case(rows, "seconds") * 1e3)
  faults <- by_case(rows, "fault")
  wrong <- !is.na(faults) & faults != ""
  cells[wrong] <- sprintf("%s (%s)", cells[wrong], faults[wrong])
  markdown_table(sprintf("%s, %s inputs: ms per call", rows$suite[1], rows$size[1]), cells)
}

speedup_table <- function(rows) {
  seconds <- by_case(rows, "seconds")
  summaries <- list()
  for (base in intersect(c("interpreter", "bytecode", "quickr"), colnames(seconds))) {
    ratios <- seconds[!is.na(seconds[, base]), , drop = FALSE]
    ratios <- ratios[, base] / ratios[, colnames(ratios) != "vectorised", drop = FALSE]
    over <- sprintf("over %s (%d cases), ", contender_labels[[base]], nrow(ratios))
    summaries[[paste0(over, "geometric mean")]] <- apply(ratios, 2, geometric_mean)
    summaries[[paste0(over, "worst")]] <- apply(ratios, 2, min, na.rm = TRUE)
  }
  if (length(summaries) == 0) return(NULL)
  title <- sprintf("%s, %s inputs: speed-up", rows$suite[1], rows$size[1])
  markdown_table(title, figures(do.call(rbind, summaries)))
}

# The optimised build is compiled once and then found in the cache, so its first maker counts.
compile_table <- function(rows) {
  rows <- rows[rows$contender %in% c("bytecode", "quickr", "libtcc", "one_thread", "fast"), ]
  if (nrow(rows) == 0) return(NULL)
  ms <- by_case(rows[!duplicated(rows[c("case", "contender")]), ], "compile_seconds") * 1e3
  over_cases <- function(f) apply(ms, 2, f, na.rm = TRUE)
  summary <- rbind(median = over_cases(median), most = over_cases(max))
  markdown_table(sprintf("%s: ms to compile", rows$suite[1]), figures(summary))
}

memory_table <- function(rows) {
  title <- sprintf("%s, large inputs: peak memory of a call in MB", rows$suite[1])
  markdown_table(title, figures(round(by_case(rows, "peak_mb"), 1)))
}

# The cases that have a vectorised() form, which is how an R user would otherwise speed them up.
vectorised_table <- function(rows) {
  seconds <- by_case(rows, "seconds")
  title <- sprintf("%s, large input: the loop beside vectorised R", rownames(seconds))
  cells <- rbind("ms per call" = seconds[1, ] * 1e3, "speed-up" = seconds[1, 1] / seconds[1, ])
  markdown_table(title, figures(cells))
}

report_lines <- function(rows) {
  each <- function(rows, by, table) unlist(lapply(split(rows, rows[by], drop = TRUE), table))
  general <- rows[rows$contender != "vectorised", ]
  large <- rows[rows$size == "large", ]
  cpu <- sub(".*: ", "", grep("^model name", readLines("/proc/cpuinfo"), value = TRUE)[1])
  c(
    sprintf("tccq %s, %s, %s, %d threads", packageVersion("tccq"), R.version.string, cpu,
            tccq_threads()),
    "",
    each(general, c("size", "suite"), function(part) c(time_table(part), speedup_table(part))),
    each(large[large$case %in% large$case[large$contender == "vectorised"], ], "case",
         vectorised_table),
    each(general, "suite", compile_table),
    each(general[!is.na(general$peak_mb), ], "suite", memory_table)
  )
}

# A dot plot of the speed-ups on large inputs over the first contender that is R itself.
plot_speedups <- function(rows, path) {
  seconds <- by_case(rows[rows$size == "large" & rows$contender != "vectorised", ], "seconds")
  base <- colnames(seconds)[1]
  ratios <- seconds[, base] / seconds[, -1, drop = FALSE]
  ratios <- ratios[order(apply(ratios, 1, max, na.rm = TRUE)), , drop = FALSE]
  colours <- c(
    bytecode = "grey55", quickr = "#D55E00", libtcc = "#E69F00", one_thread = "#0072B2",
    all_threads = "#009E73", fast = "#CC79A7"
  )[colnames(ratios)]
  shapes <- c(bytecode = 3, quickr = 17, libtcc = 5, one_thread = 16, all_threads = 1, fast = 0)
  shapes <- shapes[colnames(ratios)]
  png(path, width = 9, height = 1.8 + 0.22 * nrow(ratios), units = "in", res = 110)
  on.exit(dev.off())
  par(mar = c(4, 10, 3, 1), las = 1)
  places <- seq_len(nrow(ratios))
  plot(NULL, xlim = range(1, ratios, na.rm = TRUE), ylim = c(0.5, nrow(ratios) + 0.5), log = "x",
       yaxt = "n", yaxs = "i", ylab = "", bty = "n",
       xlab = sprintf("speed-up over R (%s), large inputs", contender_labels[[base]]))
  axis(2, places, rownames(ratios), tick = FALSE, cex.axis = 0.85)
  abline(h = places, v = 1, col = "grey90")
  matpoints(ratios, places, col = colours, pch = shapes)
  legend("bottom", contender_labels[colnames(ratios)], col = colours, pch = shapes, horiz = TRUE,
         inset = 1, xpd = NA, bty = "n")
}
