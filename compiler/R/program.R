# The tccq program. exec/tccq starts R and calls main().

usage <- "Usage: tccq COMMAND [OPTION]... FILE
       tccq check [--format=text|json|sarif] [--notes] FILE|DIR...

Commands:
  check     find likely bugs in every function of the files, without running them
  emit      print C for the function, ready for R CMD SHLIB
  explain   say what was optimised on each line, and what was not
  run       compile the function, and print what it gives for each of the file's inputs()

FILE is R code. It is evaluated, and its function `kernel` is used, or else its last function.

Options:
  --function=NAME           use this function
  --math=exact|fast         whether floating-point sums may be regrouped
  --fallback=hard|auto      whether unknown calls are refused, or left to R
  --backend=auto|tinycc|shlib
  --interface=Call|External
  --skip=NAME,...           optimisations to leave out, or all
  --ir                      emit: print the intermediate representation instead
  --dump=PASS,...           emit: print that after these passes too, or all
  --call=CODE               run: evaluate this call, such as 'kernel(1:3)', instead of inputs()
                            explain: evaluate it first, to learn the types of the arguments
  --help, --version

Exit status: 0 if all went well, 1 for a refusal, a finding or an error,
2 for a wrong call or a file that R cannot parse.
"

# Each takes the request that read_request() makes, and gives the exit status.
commands <- list(
  emit = function(request) {
    wants_ir <- any(c("ir", "dump") %in% names(request$options))
    print(compile_request(request, tccq_compile, mode = if (wants_ir) "ir" else "code"))
    0L
  },
  explain = function(request) {
    if (is.null(request$options$call)) {
      print(compile_request(request, tccq_explain))
    } else {
      scope <- compiled_scope(request)
      eval(requested_call(request), scope)
      print(tccq_explain(scope[[request$name]]))
    }
    0L
  },
  run = function(request) run_request(request)
)

main <- function(words = commandArgs(TRUE)) {
  options(warn = 1L)
  complain <- function(status) {
    function(condition) {
      # This is how R learns that the reader of the output, such as head, has gone.
      is_cut_off <- conditionMessage(condition) == gettext("ignoring SIGPIPE signal", domain = "R")
      if (!is_cut_off) message("tccq: ", conditionMessage(condition))
      status
    }
  }
  # The launcher puts a + before each word, or R would take some as its own.
  status <- tryCatch(obey(substring(words, 2L)), tccq_usage_error = complain(2L),
                     tccq_syntax_error = complain(2L), error = complain(1L))
  quit(save = "no", status = status)
}

obey <- function(words) {
  if (any(words %in% c("--help", "-h")) || identical(words, "help")) {
    cat(usage)
  } else if ("--version" %in% words) {
    cat("tccq ", getNamespaceVersion("tccq"), "\n", sep = "")
  } else {
    is_option <- startsWith(words, "--")
    operands <- words[!is_option]
    if (identical(operands[1L], "check")) return(check_paths(operands[-1L], words[is_option]))
    if (operands[1L] %in% c("verify", "repro")) {
      fail_usage("that is a command of another program: tccq-oracle ", operands[[1L]])
    }
    options <- read_options(words[is_option])
    if (length(operands) != 2L || !operands[[1L]] %in% names(commands)) {
      fail_usage("expected a command (check, ", toString(names(commands)),
                 ") and a file; see tccq --help")
    }
    return(commands[[operands[[1L]]]](read_request(operands[[2L]], options)))
  }
  0L
}

read_options <- function(words) {
  names <- sub("^--([^=]*).*", "\\1", words)
  has_value <- grepl("=", words, fixed = TRUE)
  takes_value <- c("function", "math", "fallback", "backend", "interface", "skip", "dump", "call")
  is_known <- ifelse(has_value, names %in% takes_value, names == "ir")
  is_bare <- !has_value & names %in% takes_value
  if (any(is_bare)) fail_usage("bad option: write ", words[is_bare][[1L]], "=VALUE")
  if (!all(is_known)) fail_usage("bad option ", words[!is_known][[1L]], "; see tccq --help")
  structure(as.list(sub("^[^=]*=?", "", words)), names = names)[!duplicated(names, fromLast = TRUE)]
}

# Parses a file, keeping its source for positions.
read_program <- function(path, encoding = "UTF-8") {
  if (file.access(path, 4L) != 0L || dir.exists(path)) fail_usage("cannot read the file ", path)
  connection <- file(path, raw = TRUE)
  on.exit(close(connection))
  lines <- sub("^\ufeff", "", readLines(connection, warn = FALSE), useBytes = TRUE)
  if (encoding != "UTF-8") lines <- iconv(lines, encoding, "UTF-8", sub = "byte")
  Encoding(lines) <- "UTF-8"
  if (!all(validUTF8(lines))) {
    fail("tccq_syntax_error", path, ":", which.min(validUTF8(lines)), ": the text is not UTF-8")
  }
  tryCatch(
    parse(text = lines, srcfile = srcfilecopy(path, lines), keep.source = TRUE, encoding = "UTF-8"),
    error = function(e) {
      text <- conditionMessage(e)
      fail("tccq_syntax_error",
           if (!startsWith(text, path)) paste0(path, ":", line_of_failure(lines, text), ": "), text)
    }
  )
}

# R gives no position for some errors, such as a bad escape: finds the shortest text that has it.
line_of_failure <- function(lines, message) {
  fails <- function(count) {
    result <- tryCatch(parse(text = lines[seq_len(count)], encoding = "UTF-8"), error = identity)
    inherits(result, "error") && conditionMessage(result) == message
  }
  first <- 1L
  last <- length(lines)
  while (first < last) {
    middle <- (first + last) %/% 2L
    if (fails(middle)) last <- middle else first <- middle + 1L
  }
  last
}

# list(path, options, scope, name, fn): the file evaluated in `scope`, and the function to work on.
read_request <- function(path, options) {
  program <- read_program(path)
  scope <- new.env(parent = list2env(list(declare = declare), parent = globalenv()))
  for (code in program) eval(code, scope)
  defined <- vapply(Filter(defines_function, program), function(code) as.character(code[[2L]]), "")
  name <- c(options[["function"]], intersect("kernel", names(scope)),
            rev(setdiff(defined, "inputs")))[1L]
  if (is.na(name)) fail_usage(path, " defines no function")
  if (!nzchar(name) || !is.function(scope[[name]])) {
    fail_usage(path, " has no function `", name, "`")
  }
  list(path = path, options = options, scope = scope, name = name, fn = scope[[name]])
}

compile_request <- function(request, compiler, ...) {
  options <- request$options
  backend <- c(options$backend, "auto")[[1L]]
  constructor <- get(paste0("tccq_backend_", one_of(backend, c("auto", "tinycc", "shlib"))))
  settings <- options[names(options) %in% c("math", "fallback", "interface")]
  settings$backend <- constructor(skip = options$skip, dump = options$dump)
  settings$extlibs <- request$scope$extlibs
  do.call(compiler, c(list(request$fn, ...), settings))
}

# A scope in which the function's name means the compiled function.
compiled_scope <- function(request) {
  scope <- new.env(parent = request$scope)
  scope[[request$name]] <- compile_request(request, tccq_compile)
  scope
}

requested_call <- function(request) {
  tryCatch(str2lang(request$options$call),
           error = function(e) fail_usage("--call: ", conditionMessage(e)))
}

run_request <- function(request) {
  scope <- compiled_scope(request)
  compiled <- scope[[request$name]]
  runs <- if (!is.null(request$options$call)) {
    code <- requested_call(request)
    list(function() eval(code, scope))
  } else if (is.function(request$scope$inputs)) {
    lapply(request$scope$inputs(), function(input) {
      function() do.call(request$name, input, quote = TRUE, envir = scope)
    })
  } else if (!any(vapply(formals(compiled), is_empty, NA))) {
    list(compiled)
  } else {
    fail_usage(request$path, " defines no inputs(); give the arguments with --call")
  }
  failures <- vapply(runs, function(run) {
    result <- try(withVisible(run()))
    if (is.list(result) && result$visible) print(result$value)
    !is.list(result)
  }, NA)
  as.integer(any(failures))
}
