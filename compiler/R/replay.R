# Hands a call back to the interpreter, with the functions that were bound when it was compiled.

# A call of the original, to evaluate in the compiled closure's `frame`, on the same arguments.
original_call <- function(spec, moved, frame, absent) {
  formals <- as.character(names(formals(spec$fn)))
  arguments <- lapply(formals, as.name)
  names(arguments) <- replace(formals, absent | formals == "...", "")
  # A gap keeps the dots from filling a formal before them.
  arguments[absent] <- list(empty_symbol())
  arguments <- arguments[!absent | seq_along(formals) < match("...", formals, 0L)]
  frame$.interpreted <- rebound(spec, moved)
  as.call(c(quote(.interpreted), arguments))
}

repeated_call <- function(handle, arguments) {
  as.call(list(.Call, quote(.tccq_call_list), handle, arguments))
}

# The original function, in which the `moved` names mean what they did. Each scope that has such a
# name, or a helper that may need one, is overlaid by a child that holds the pinned functions.
rebound <- function(spec, moved) {
  if (!length(moved)) return(spec$fn)
  pins <- as.list(spec$pins)[-1L]
  overlays <- hashtab("address")
  for (pin in pins) sethash(overlays, pin[[1L]], new.env(parent = pin[[1L]]))
  overlaid <- function(fn) {
    if (is.character(fn)) return(library_function(fn))
    environment(fn) <- gethash(overlays, environment(fn), environment(fn))
    fn
  }
  helpers <- Filter(function(pin) is.function(pin[[4L]]), pins)
  for (pin in c(as.list(moved), helpers)) {
    if (!holds_data(pin[[1L]], pin[[2L]])) {
      assign(as.character(pin[[2L]]), overlaid(pin[[4L]]), gethash(overlays, pin[[1L]]))
    }
  }
  overlaid(spec$fn)
}

# Data may share its name with a function further out, and must stay in sight.
holds_data <- function(scope, symbol) {
  name <- as.character(symbol)
  exists(name, scope) && !is.function(get(name, scope)) && exists(name, scope, mode = "function")
}
