# Adds the missing rows to compiler/src/builtins/forcing_rows.h. A row says which arguments one of
# R's closures is sure to force, and in what order, as seen on ordinary and awkward arguments.
#
#   build/Rscript scripts/forcing-table.R [RSCRIPT...]
#
# Name the Rscript of each other R version, so that the table holds for all of them. Delete a row to
# have it made again.

usual <- list(1, 2L, c(1, 2, 4), diag(3) + 1, "a", TRUE, FALSE, 0.5)
awkward <- list(NULL, NA, -1, 0L, numeric(), c(NA, 1), c(2, 1), c("b", NA), "", 1i, list(), sum,
                list(a = 1, b = 2), matrix(0), matrix(1:6, 2), data.frame(a = 1:3), factor(1:3))
destinations <- c("file", "con")
fragile <- c("ksmooth", "splineDesign") # awkward arguments can crash R
trials <- 3000L

# The formals that take a function; `f` is a factor or a fraction where it is not the first.
function_formals <- function(formals) {
  c("FUN", "fn", "objective", if (identical(formals[1L], "f")) "f")
}

is_flag <- function(value) isTRUE(value) || isFALSE(value)

draw_value <- function(formal, default, wants_function) {
  if (wants_function && runif(1) < 0.8) return(function(...) 1)
  if (is_flag(default) && runif(1) < 0.6) return(runif(1) < 0.5)
  if (formal %in% destinations) return(NA)
  sample(if (runif(1) < 0.6) usual else awkward, 1L)[[1L]]
}

has_no_default <- function(formals) vapply(formals, identical, NA, formals(identity)$x)

# One call: what was given, and what was forced before R signalled or returned.
watch_call <- function(fn) {
  formals <- as.list(formals(fn))
  needed <- has_no_default(formals)
  chance <- ifelse(needed, 0.85, min(0.5, 1.5 / sum(!needed)))
  given <- names(formals)[seq_along(formals) == 1L | runif(length(formals)) < chance]
  dots <- match("...", names(formals), 0L)
  if ("..." %in% given && !all(names(formals)[seq_len(dots)] %in% given)) {
    given <- if (dots <= 3L) union(names(formals)[seq_len(dots)], given) else setdiff(given, "...")
  }
  slots <- rep(given, 1L + (given == "..."))
  wants_function <- slots %in% function_formals(names(formals))
  values <- Map(draw_value, slots, formals[slots], wants_function)
  forced <- integer()
  force_slot <- function(i) {
    forced <<- c(forced, i)
    if (length(forced) == length(slots)) stop("all forced")
    values[[i]]
  }
  arguments <- lapply(seq_along(slots), function(i) as.call(list(force_slot, i)))
  names(arguments) <- sub("^[.]{3}$", "", slots)
  ending <- tryCatch(is.null(do.call(fn, arguments)), condition = conditionMessage)
  if (grepl("is missing, with no default", ending, fixed = TRUE)) return(NULL)
  in_dots <- which(slots[forced] == "...")
  whole <- length(in_dots) == 2L && diff(in_dots) == 1L && diff(forced[in_dots]) == 1L
  fitting <- ifelse(wants_function, vapply(values, is.function, NA),
                    vapply(values, is_flag, NA) & vapply(formals[slots], is_flag, NA))
  list(given = given, awkward = slots[!fitting], succeeded = is.logical(ending),
       unforced = slots[!seq_along(slots) %in% forced],
       forced = setdiff(slots[forced], if (!whole) "..."))
}

watch_builtins <- function(rows) {
  set.seed(1)
  grDevices::pdf(NULL)
  options(try.outFile = nullfile())
  sink(nullfile())
  on.exit(sink())
  Map(function(name, package) {
    fn <- get0(name, asNamespace(package))
    if (typeof(fn) != "closure" || is.null(formals(fn))) return(NULL)
    if (length(formals(fn)) == 1L && names(formals(fn)) != "...") return(NULL)
    calls <- if (!name %in% fragile) replicate(trials, watch_call(fn), FALSE)
    list(needed = has_no_default(formals(fn)), flags = names(Filter(is_flag, formals(fn))),
         calls = Filter(length, calls))
  }, rows$name, rows$package)
}

breaks <- function(call, sure) {
  !identical(call$forced[call$forced %in% sure], sure[sure %in% call$given])
}

# The fewest `options` without which no call breaks the order `sure`; NULL if there are none such.
obstacles_to <- function(sure, calls, options) {
  broken <- lapply(Filter(function(call) breaks(call, sure), calls), function(call) {
    intersect(call$awkward, options)
  })
  if (any(lengths(broken) == 0L)) return(NULL)
  obstacles <- character()
  while (length(broken)) {
    obstacles <- c(obstacles, names(which.max(table(unlist(broken)))))
    broken <- Filter(function(suspects) !any(suspects %in% obstacles), broken)
  }
  obstacles
}

# Takes the formals in turn. Only the leading ones are worth a new obstacle.
summarise <- function(needed, flags, calls, moved) {
  functions <- function_formals(names(needed))
  formals <- intersect(names(needed), unlist(lapply(calls, `[[`, "given")))
  sure <- obstacles <- character()
  for (formal in setdiff(formals, c(functions, moved))) {
    leads <- formal != "..." && (needed[[formal]] || match(formal, formals) <= 2L) || !length(sure)
    options <- if (leads) formals[!needed[formals] | formals %in% functions] else obstacles
    orders <- lapply(rev(c(0L, seq_along(sure))), function(after) append(sure, formal, after))
    found <- lapply(orders, obstacles_to, calls, setdiff(options, c(sure, formal)))
    cost <- vapply(found, function(x) if (is.null(x)) Inf else length(x), 0)
    if (is.finite(min(cost))) {
      sure <- orders[[which.min(cost)]]
      obstacles <- found[[which.min(cost)]]
    }
  }
  skipped <- unlist(lapply(calls, function(call) if (call$succeeded) call$unforced))
  skipped <- c(skipped, moved, setdiff(names(needed), unlist(lapply(calls, `[[`, "forced"))))
  obstacles <- intersect(formals, obstacles)
  marks <- ifelse(obstacles %in% functions, "()", ifelse(obstacles %in% flags, "?", ""))
  vapply(list(sure, paste0(obstacles, marks), intersect(names(needed), skipped)), paste, "",
         collapse = " ")
}

arguments <- commandArgs(TRUE)
if (identical(arguments[1L], "--watch")) {
  saveRDS(watch_builtins(readRDS(arguments[[2L]])), arguments[[2L]])
  quit()
}
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
path <- file.path(dirname(script), "../compiler/src/builtins/forcing_rows.h")
lines <- grep("^[{]", readLines(path), value = TRUE)
names(lines) <- sub("^[{]\"([^\"]*)\".*", "\\1", lines)
rows <- tccq::tccq_builtins()
rows <- rows[!duplicated(rows$name) & !rows$name %in% names(lines), ]
watched <- lapply(c(file.path(R.home("bin"), "Rscript"), arguments), function(rscript) {
  exchange <- tempfile()
  saveRDS(rows, exchange)
  stopifnot(system2("env", c("-u R_HOME -u R_LIBS -u LD_LIBRARY_PATH", rscript, script, "--watch",
                             exchange)) == 0L)
  readRDS(exchange)
})
for (name in rows$name) {
  versions <- Filter(length, lapply(watched, `[[`, name))
  if (!length(versions)) next
  needed <- do.call(c, lapply(versions, `[[`, "needed"))
  needed <- needed[!duplicated(names(needed))]
  calls <- do.call(c, lapply(versions, `[[`, "calls"))
  # Where the versions order the formals differently, it is not known which an argument matches.
  moved <- unlist(lapply(versions, function(version) {
    own <- names(version$needed)
    own[own != intersect(names(needed), own)]
  }))
  row <- c(name, paste(names(needed), collapse = " "),
           summarise(needed, unlist(lapply(versions, `[[`, "flags")), calls, moved))
  lines[[name]] <- paste0("{", toString(dQuote(row, FALSE)), "},")
}
writeLines(c("/* Written by scripts/forcing-table.R. */", "// clang-format off",
             lines[order(names(lines), method = "radix")]), path)
