# The closure that users call: the original's formals around one native call.
#
# Its body holds the function's handle, and uses only names that start with .tccq_, which its own
# environment or this namespace supplies. Saved functions depend on those names; see `spec_format`.

most_call_arguments <- 64L # .Call() takes 65, and one is the handle
most_direct_arguments <- 8L
most_remembered_bodies <- 512L
handle_position <- 3L # in the body

.tccq_list <- list

compiled_closure <- function(spec, handle, about_formals) {
  formals <- as.list(formals(spec$fn))
  arguments <- lapply(names(formals), as.name)
  for (i in which(is_tested(formals, about_formals))) {
    symbol <- arguments[[i]]
    absent <- call(".tccq_absent", call("substitute", symbol), names(formals)[[i]])
    arguments[[i]] <- call("if", call("missing", symbol), absent, symbol)
  }
  arguments[names(formals) == "..."] <- list(quote(.tccq_list(...)))
  home <- new.env(hash = FALSE, parent = topenv())
  home$.tccq_tests_missing <- about_formals$tests_missing
  code <- serialized_bytecode(native_call(arguments, spec$external), formals)
  body <- unserialize(code, refhook = function(name) handle)
  closure <- as.function.default(c(formals, body), home)
  class(closure) <- c("tccq_function", "function")
  closure
}

# Which formals must be tested with missing(). R may fill in a literal default, but any other
# belongs to the compiled code, which evaluates it when the original would, and in its scope.
is_tested <- function(formals, about_formals) {
  tested <- logical(length(formals))
  for (i in seq_along(formals)) {
    tested[[i]] <- about_formals$absence_matters ||
      if (is_empty(formals[[i]])) !about_formals$declared[[i]] else is.language(formals[[i]])
  }
  tested
}

is_empty <- function(code) is.symbol(code) && !nzchar(code)

native_call <- function(arguments, external) {
  count <- length(arguments)
  if (external) {
    as.call(c(quote(.External), quote(.tccq_call_external), NA, arguments))
  } else if (count <= most_direct_arguments) {
    as.call(c(quote(.Call), as.name(paste0(".tccq_call", count)), NA, arguments))
  } else {
    call(".Call", quote(.tccq_call_list), NA,
         as.call(c(quote(.tccq_list), arguments)))
  }
}

# Byte code halves the cost of a call, but R's compiler is slow and its JIT skips short functions.
# So functions share a model, in which unserialize() puts the handle: a constant needs no look-up.
serialized_bytecode <- function(body, formals) {
  code <- gethash(session$bodies, body)
  if (!is.null(code)) return(code)
  formals[] <- list(NULL)
  with_handle <- body
  with_handle[[handle_position]] <- C_closure_bytecode$address
  model <- cmpfun(as.function(c(formals, with_handle), baseenv()),
                  list(optimize = 3L, suppressAll = TRUE))
  if (numhash(session$bodies) >= most_remembered_bodies) clrhash(session$bodies)
  code <- serialize(.Call(C_closure_bytecode, model), NULL, refhook = function(pointer) "handle")
  sethash(session$bodies, body, code)
}

# What to pass for a formal that is missing(); the empty symbol stands for "not supplied".
# An argument is missing() too if the caller passed on one of its own that was.
.tccq_absent <- function(code, name) {
  if (!is.symbol(code) || is_empty(code)) return(empty_symbol())
  closure <- sys.function(sys.parent())
  caller <- parent.frame(2L)
  supplied <- as.list(match.call(closure, sys.call(sys.parent()), envir = caller))
  supplied <- supplied[!vapply(supplied, is_empty, NA)]
  if (!name %in% names(supplied)) return(empty_symbol())
  home <- environment(closure)
  if (identical(supplied[[name]], code)) {
    origin <- list(eval(as.call(list(substitute, code)), caller))
    has_value <- !is.symbol(origin[[1L]])
    if (has_value && !home$.tccq_tests_missing) return(get(name, parent.frame()))
    if (is_empty(origin[[1L]]) && is_empty(formals(closure)[[name]]) && code == name) {
      return(empty_symbol())
    }
  }
  absent <- !names(formals(closure)) %in% c(names(supplied), "...")
  .Call(C_interpret_call, handle_of(closure), parent.frame(), absent)
}

empty_symbol <- function() substitute()

calling_frame <- function() sys.frame(-1L)

handle_if_compiled <- function(fn) {
  is_compiled <- inherits(fn, "tccq_function") && length(body(fn)) >= handle_position
  if (is_compiled) eval(body(fn)[[handle_position]], environment(fn))
}

handle_of <- function(f) {
  handle <- handle_if_compiled(f)
  if (typeof(handle) != "externalptr") {
    fail_usage("`f` must be a function from tccq_compile(), not ", describe_value(f))
  }
  handle
}

spec_of <- function(f) .Call(C_function_spec, handle_of(f))

original_function <- function(f) {
  spec <- spec_of(f)
  rebound(spec, .Call(C_moved_pins, spec))
}
