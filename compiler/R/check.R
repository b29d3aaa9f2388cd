# tccq_check() and `tccq check`: finding the functions, and presenting what the checker says.

severities <- c("error", "warning", "note")

tccq_check <- function(fn, notes = FALSE) {
  if (!isTRUE(notes) && !isFALSE(notes)) fail_usage("`notes` must be TRUE or FALSE")
  as_findings(list(.Call(C_report_findings, new_spec(fn), notes)), notes)
}

finding_columns <- list(rule = character(), severity = character(), line = integer(),
                        column = integer(), message = character(), fix = character(),
                        example = character(), file = character(), source = character())

# One data frame from several lists of columns, with the gravest finding of each rule at a place.
as_findings <- function(tables, notes) {
  found <- list2DF(Map(function(empty, name) c(empty, unlist(lapply(tables, `[[`, name))),
                       finding_columns, names(finding_columns)))
  found <- found[order(found$file, found$line, found$column, match(found$severity, severities),
                       method = "radix"), ]
  repeated <- duplicated(found[c("file", "source", "line", "column", "rule")])
  found <- found[!repeated & (notes | found$severity != "note") & !is_silenced(found), ]
  row.names(found) <- NULL
  class(found) <- c("tccq_findings", "data.frame")
  found
}

# A line that ends in `# tccq-ignore: rule, other-rule` is spared those rules.
is_silenced <- function(found) {
  # Quoted text is skipped, so that only a comment counts.
  pattern <- "([\"'`])(?:\\\\.|(?!\\1).)*\\1(*SKIP)(*F)|#.*?tccq-ignore:\\K[-a-z, \t]*"
  at <- regexpr(pattern, found$source, perl = TRUE)
  rules <- strsplit(substring(found$source, at, at + attr(at, "match.length") - 1L), "[, \t]+")
  vapply(seq_along(rules), function(i) found$rule[[i]] %in% rules[[i]], NA)
}

print.tccq_findings <- function(x, ...) {
  if (!all(names(finding_columns) %in% names(x))) return(NextMethod())
  for (i in seq_len(nrow(x))) {
    one <- lapply(x, `[[`, i)
    # As bytes, or a plain locale would spell out accents and move the text from its caret.
    writeLines(c(paste0(describe_place(one$file, one$line, one$column), ": ", one$severity, ": ",
                        one$message, " [", one$rule, "]"),
                 if (!is.na(one$source)) excerpt(one$source, one$line, one$column),
                 paste0("  Fix: ", one$fix), ""), useBytes = TRUE)
  }
  counts <- table(factor(x$severity, severities))
  counts <- paste0(counts, " ", severities, ifelse(counts == 1L, "", "s"))[counts > 0L]
  cat(if (nrow(x)) toString(counts) else "No findings", ".\n", sep = "")
  invisible(x)
}

# ---- Files

check_paths <- function(paths, options) {
  writers <- list(text = print, json = write_json, sarif = write_sarif)
  format_options <- paste0("--format=", names(writers))
  unknown <- setdiff(options, c("--notes", format_options))
  if (length(unknown)) fail_usage("bad option ", unknown[[1L]], " for check; see tccq --help")
  if (!length(paths)) fail_usage("check needs a file or a directory; see tccq --help")
  files <- unique(unlist(lapply(paths, files_under)))
  programs <- lapply(files, function(file) {
    tryCatch(read_program(file), tccq_syntax_error = identity)
  })
  is_broken <- vapply(programs, inherits, NA, "error")
  shared <- stand_ins(do.call(c, programs[!is_broken]), globalenv())
  notes <- "--notes" %in% options
  tables <- do.call(c, lapply(programs[!is_broken], check_program, shared, notes))
  found <- as_findings(c(Map(syntax_finding, files[is_broken], programs[is_broken]), tables), notes)
  writers[[match(rev(c("--format=text", intersect(options, format_options)))[[1L]],
                 format_options)]](found)
  if (any(is_broken)) 2L else as.integer(any(found$severity != "note"))
}

files_under <- function(path) {
  if (!dir.exists(path)) return(path)
  files <- list.files(sub("(.)/+$", "\\1", path), "[.][Rr]$", full.names = TRUE, recursive = TRUE)
  if (!length(files)) fail_usage("there is no R file in ", path)
  files
}

syntax_finding <- function(file, error) {
  text <- substring(conditionMessage(error), nchar(file) + 1L)
  parts <- regmatches(text, regexec("^:([0-9]+):(([0-9]+):)? *([^\n]*)", text))[[1L]]
  place <- pmax(as.integer(parts[c(2L, 4L)]), 1L, na.rm = TRUE)
  list(rule = "syntax", severity = "error", line = place[[1L]], column = place[[2L]],
       message = parts[5L], fix = "Correct the text so that R can parse it.", example = NA,
       file = file, source = NA)
}

is_definition <- function(code) {
  is_call_of(code, c("<-", "=", "<<-")) && length(code) == 3L &&
    (is.name(code[[2L]]) || is_string(code[[2L]]) && nzchar(code[[2L]]))
}

# Makes the closure that a `function` expression stands for, which runs none of its code.
closure_from <- function(code, scope) {
  code[[1L]] <- `function`
  eval(code, scope)
}

# An environment that holds an object of unknown type for each name that the code assigns.
stand_ins <- function(program, parent) {
  scope <- new.env(parent = parent)
  for (code in Filter(is_definition, as.list(program))) {
    scope[[as.character(code[[2L]])]] <- emptyenv()
  }
  scope
}

# The `function` expressions that are not inside another.
outer_functions <- function(code) {
  if (is_call_of(code, "function")) return(list(code))
  if (is_call_of(code, c("quote", "bquote", "substitute", "expression"))) return(NULL)
  unlist(lapply(Filter(is.call, as.list(code)), outer_functions))
}

# A function sees those that the file defines once.
check_program <- function(program, shared, notes) {
  scope <- new.env(parent = shared)
  definitions <- Filter(is_definition, as.list(program))
  names <- vapply(definitions, function(code) as.character(code[[2L]]), "")
  for (i in which(!names %in% names[duplicated(names)])) {
    value <- definitions[[i]][[3L]]
    if (is_call_of(value, "function")) scope[[names[[i]]]] <- closure_from(value, scope)
  }
  spec <- new_spec(function() NULL)
  lapply(outer_functions(program), function(code) {
    spec$fn <- closure_from(code, scope)
    tryCatch(.Call(C_report_findings, spec, notes), tccq_limit = function(refusal) {
      reference <- attr(spec$fn, "srcref")
      list(rule = "not-checked", severity = "note", line = reference[[1L]], column = 1L,
           message = paste("this function was not checked:", refusal$reason), fix = refusal$way_out,
           example = NA, file = attr(reference, "srcfile")$filename, source = NA)
    })
  })
}

# ---- Reports for programs

write_json <- function(found) {
  if (is.data.frame(found)) class(found) <- "data.frame"
  writeLines(jsonlite::toJSON(found, auto_unbox = TRUE, pretty = TRUE, na = "null"),
             useBytes = TRUE)
}

write_sarif <- function(found) {
  results <- lapply(seq_len(nrow(found)), function(i) {
    one <- lapply(found, `[[`, i)
    uri <- gsub("%2F", "/", utils::URLencode(one$file, reserved = TRUE, repeated = TRUE),
                fixed = TRUE)
    if (startsWith(uri, "/")) uri <- paste0("file://", uri)
    place <- list(artifactLocation = list(uri = uri),
                  region = list(startLine = one$line, startColumn = one$column))
    list(ruleId = one$rule, level = one$severity,
         message = list(text = paste0(one$message, ". ", one$fix)),
         locations = list(list(physicalLocation = place)))
  })
  driver <- list(name = "tccq", version = unname(getNamespaceVersion("tccq")),
                 rules = lapply(unique(found$rule), function(rule) list(id = rule)))
  run <- list(tool = list(driver = driver), columnKind = "unicodeCodePoints", results = results)
  write_json(list(version = "2.1.0", runs = list(run)))
}
