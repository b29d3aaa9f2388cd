# Questions that users can ask about compiled functions and about the compiler.

tccq_stats <- function(f) .Call(C_function_stats, handle_of(f))

print.tccq_function <- function(x, ...) {
  stats <- tccq_stats(x)
  spec <- spec_of(x)
  cat(sprintf("<compiled by tccq: %s code, %s math; %.0f calls, %.0f replays>\n", stats$tier,
              if (spec$fast_math) "fast" else "exact", stats$calls, stats$replays))
  cat(sprintf("  variant (%s)\n", stats$variants), sep = "")
  if (!is.na(stats$reason)) cat("  last replay: ", stats$reason, "\n", sep = "")
  print(spec$fn)
  invisible(x)
}

as.function.tccq_function <- function(x, ...) original_function(x)

tccq_explain <- function(fn, ...) {
  handle <- handle_if_compiled(fn)
  spec <- if (is.null(handle) || ...length()) new_spec(fn, ...) else spec_of(fn)
  remarks <- list2DF(.Call(C_report_remarks, spec, handle))
  remarks <- unique(remarks[order(remarks$file, remarks$line, remarks$column),
                            c("line", "column", "topic", "applied", "text", "file", "source")])
  row.names(remarks) <- NULL
  is_called <- !is.null(handle) && length(tccq_stats(fn)$variants) > 0L
  structure(remarks, class = c("tccq_explanation", "data.frame"),
            untyped = if (!is_called) undeclared_in(spec))
}

undeclared_in <- function(spec) {
  spec[c("backend", "pins")] <- list(tccq_backend_auto(cache = FALSE), pairlist(NULL))
  undeclared_formals(spec, .Call(C_new_function, spec)[[2L]])
}

undeclared_formals <- function(spec, about_formals) {
  setdiff(names(formals(spec$fn))[!about_formals$declared], "...")
}

describe_untyped <- function(names) {
  paste0("No type is known for ", toString(paste0("`", names, "`")), ", so what is computed from ",
         if (length(names) > 1L) "them" else "it", " is left to R.")
}

print.tccq_explanation <- function(x, ...) {
  if (!all(c("line", "topic", "applied", "text", "file", "source") %in% names(x))) {
    return(NextMethod())
  }
  if (!nrow(x)) cat("Nothing to remark on.\n")
  heading <- sprintf("%s%d | %s", ifelse(is.na(x$file), "", paste0(basename(x$file), ":")), x$line,
                     trimws(x$source))
  heading[x$line == 0L] <- "In builtins"
  notes <- sprintf("    %s %s: %s", ifelse(x$applied, "+", "-"), x$topic, x$text)
  for (each in unique(heading)) writeLines(c(each, unique(notes[heading == each])))
  if (length(attr(x, "untyped"))) {
    writeLines(c("", describe_untyped(attr(x, "untyped")),
                 "For the code that runs, explain the compiled function after a call of it."))
  }
  invisible(x)
}

tccq_builtins <- function() {
  table <- list2DF(.Call(C_report_builtins))
  # The bits of BuiltinFlag, from the lowest.
  flags <- c("lazy", "takes_any", "takes_null", "prints", "draws", "invisible", "never_returns",
             "reads_code", "warns_itself", "unrepeatable", "plots")
  table$flags <- vapply(table$flags, function(bits) {
    paste(flags[intToBits(bits)[seq_along(flags)] == 1L], collapse = ",")
  }, "")
  table
}

tccq_threads <- function(n) {
  if (missing(n)) return(.Call(C_thread_count, NULL))
  if (!is.null(n) && !(is.numeric(n) && length(n) == 1L && n %in% 1:1024)) {
    fail_usage("`n` must be a whole number from 1 to 1024, or NULL for the default")
  }
  invisible(.Call(C_thread_count, if (is.null(n)) 0L else as.integer(n)))
}
