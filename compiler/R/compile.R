# tccq_compile(): checks its arguments, and gathers them into the spec that the C side works from.

# Raise this when a saved function's spec or body would no longer be understood.
spec_format <- 1L

tccq_compile <- function(fn, mode = c("compile", "code", "ir"), backend = tccq_backend_auto(),
                         fallback = c("hard", "auto"), math = c("exact", "fast"),
                         interface = c("Call", "External"), extlibs = list()) {
  mode <- one_of(mode, c("compile", "code", "ir"))
  spec <- new_spec(fn, backend, fallback, math, interface, extlibs)
  if (mode == "ir") return(as_text(.Call(C_report_ir, spec, handle_if_compiled(fn))))
  if (mode == "code" || spec$backend$kind == "source") return(as_text(standalone_code(spec)))
  check_backend(spec$backend)
  compiled <- .Call(C_new_function, spec)
  compiled_closure(spec, compiled[[1L]], compiled[[2L]])
}

new_spec <- function(fn, backend = tccq_backend_auto(), fallback = "hard", math = "exact",
                     interface = "Call", extlibs = list()) {
  if (typeof(fn) != "closure") {
    fail_usage("`fn` must be a function written in R, not ", describe_value(fn))
  }
  if (!inherits(backend, "tccq_backend")) {
    fail_usage("`backend` must be a backend such as tccq_backend_auto(), not ",
               describe_value(backend))
  }
  if (inherits(fn, "tccq_function")) fn <- original_function(fn)
  list(
    format = spec_format,
    fn = fn,
    backend = backend,
    allow_boundary = one_of(fallback, c("hard", "auto")) == "auto",
    fast_math = one_of(math, c("exact", "fast")) == "fast",
    external = one_of(interface, c("Call", "External")) == "External" ||
      length(formals(fn)) > most_call_arguments,
    libraries = merge_libraries(extlibs),
    pins = pairlist(NULL)
  )
}

# match.arg(), at a fraction of its cost.
one_of <- function(value, choices) {
  if (identical(value, choices)) return(choices[[1L]])
  if (is_string(value) && value %in% choices) return(value)
  fail_usage("`", substitute(value), "` must be one of ", toString(dQuote(choices, FALSE)),
             ", not ", describe_value(value))
}

is_string <- function(x) is.character(x) && length(x) == 1L && !is.na(x)

check_saved_spec <- function(spec) {
  if (!is.list(spec) || !identical(spec$format, spec_format)) {
    fail("tccq_format_error",
         "this function was saved by a version of tccq with another format (",
         if (is.list(spec)) format(spec$format) else "unknown", ", not ", spec_format,
         "): compile it again")
  }
  check_backend(spec$backend)
}

as_text <- function(text) structure(text, class = "tccq_text")

print.tccq_text <- function(x, ...) {
  cat(x, if (!endsWith(x, "\n")) "\n", sep = "")
  invisible(x)
}
