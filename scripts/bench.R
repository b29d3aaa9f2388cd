# `make bench`: times corpus cases under R, tccq and, where it is installed, quickr.
# Exit 1 when tccq refuses a case, replays a call or gives a result that is not R's.

options <- optparse::parse_args2(optparse::OptionParser(
  usage = "make bench ARGS='[options] [FILE_OR_FOLDER...]'",
  description = "Times corpus/bench and corpus/workloads unless cases are given.",
  option_list = list(
    optparse::make_option("--contenders", metavar = "LIST", help = paste(
      "some of interpreter,bytecode,libtcc,one_thread,all_threads,fast,quickr [all]"
    )),
    optparse::make_option("--sizes", default = "small,large", help = "inputs to time [%default]"),
    optparse::make_option("--rounds", default = 10L, help = "the best of so many [%default]"),
    optparse::make_option("--no-memory", action = "store_false", dest = "memory", default = TRUE,
                          help = "leave out peak memory, which takes a process per figure"),
    optparse::make_option(
      "--out", default = file.path(Sys.getenv("TCCQ_BUILD", "build"), "bench"), metavar = "FOLDER",
      help = "for bench.md, bench.csv and a plot per suite [%default]"
    )
  )
))
paths <- if (length(options$args)) options$args else c("corpus/bench", "corpus/workloads")
options <- options$options
words <- function(list) strsplit(list, ",", fixed = TRUE)[[1]]

Sys.setenv(R_USER_CACHE_DIR = tempfile()) # so that compile times are not cache hits
invisible(compiler::enableJIT(0))
library(tccq, warn.conflicts = FALSE)
source("scripts/bench/measure.R")
source("scripts/bench/report.R")

files <- unlist(lapply(paths, function(path) {
  if (dir.exists(path)) dir(path, "[.]R$", full.names = TRUE) else path
}))
if (!all(file.exists(files))) stop("no such case: ", toString(files[!file.exists(files)]))
field <- contenders()
if (!is.null(options$contenders)) {
  unknown <- setdiff(words(options$contenders), names(field))
  if (length(unknown)) stop("no such contender here: ", toString(unknown))
  field <- field[words(options$contenders)]
}

# One-off costs, such as loading the prelude, are no part of any case's compile time.
invisible(lapply(field, prepare, "corpus/examples/root_mean_square.R"))
threads <- tccq_threads()
failures <- character()
rows <- do.call(rbind, lapply(files, function(path) {
  message("timing ", path)
  tryCatch(
    measure_case(path, field, words(options$sizes), options$rounds, options$memory),
    error = function(e) {
      failures <<- c(failures, paste0(path, ": ", conditionMessage(e)))
      NULL
    }
  )
}))
invisible(tccq_threads(threads))
if (is.null(rows)) stop("nothing was timed\n", paste(failures, collapse = "\n"))

dir.create(options$out, showWarnings = FALSE, recursive = TRUE)
write.csv(rows, file.path(options$out, "bench.csv"), row.names = FALSE)
report <- report_lines(rows)
writeLines(report, file.path(options$out, "bench.md"))
writeLines(report)
if (length(field) > 1) {
  for (suite in unique(rows$suite[rows$size == "large"])) {
    plot_speedups(rows[rows$suite == suite, ], file.path(options$out, paste0(suite, "-plot.png")))
  }
}
message("The tables, rows and plots are in ", options$out)

wrong <- rows[rows$ours & rows$fault != "", ]
failures <- c(failures, with(wrong, sprintf("%s, %s, %s: %s", case, size, contender, fault)))
if (length(failures)) stop("not every case held\n", paste(failures, collapse = "\n"))
