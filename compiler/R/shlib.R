# Builds tuned code with the system's C compiler, in a child process that can be left to run.
# A build is an environment; its folder and its process end with it.

# Given constants, gcc would compute these itself, and round otherwise than the library that R uses.
binary_maths <- c("atan2", "pow", "hypot")
library_maths <- c("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh",
                   "acosh", "atanh", "exp", "expm1", "log", "log1p", "log2", "log10", binary_maths)

exact_flags <- c("-O2", "-fPIC", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math",
                 "-fno-plt", "-fwrapv", "-fno-strict-aliasing",
                 paste0("-fno-builtin-", library_maths))

# The words of the command, starting with the compiler's full path.
c_compiler <- function(backend) {
  words <- backend[["cc"]]
  if (is.null(words)) words <- remembered("cc", configured("CC", "cc"))
  name <- path.expand(words[[1L]])
  # A conda environment keeps its compiler beside R, whether or not it has been activated.
  folders <- c(strsplit(Sys.getenv("PATH"), ":", fixed = TRUE)[[1L]], R.home("../../bin"))
  paths <- if (grepl("/", name, fixed = TRUE)) name else file.path(folders, name)
  paths <- paths[file.access(paths, 1L) == 0L & !dir.exists(paths)]
  if (!length(paths)) {
    fail("tccq_backend_error", "the C compiler '", name, "' was not found. Install it (Debian: ",
         "apt install r-base-dev), name another with tccq_backend_shlib(cc = ), or use ",
         "tccq_backend_tinycc()")
  }
  c(paths[[1L]], words[-1L])
}

# The words that `R CMD config` gives for a setting, without the quarter of a second that it takes.
configured <- function(name, default = "") {
  files <- c(file.path(R.home("etc"), "Makeconf"), tools::makevars_site(), tools::makevars_user())
  lines <- unlist(lapply(files, readLines, warn = FALSE))
  settings <- grep(paste0("^", name, " *:?=[^$]*$"), lines, value = TRUE)
  values <- c(default, sub("^[^=]*=", "", settings))
  scan(text = values[[length(values)]], what = "", comment.char = "#", quiet = TRUE)
}

# The compiler and its flags, and what follows the source file.
build_command <- function(spec) {
  flags <- c(exact_flags, if (R.version$arch == "x86_64") "-march=native")
  has_vector_maths <- spec$fast_math && R.version$arch == "x86_64" && R.version$os == "linux-gnu"
  libraries <- spec$libraries
  run_paths <- unlist(lapply(libraries$library_paths, function(path) {
    c("-Xlinker", paste0("-rpath=", path))
  }))
  list(
    compile = c(c_compiler(spec$backend), flags, sprintf("-I%s", libraries$include_paths),
                if (!is.null(libraries)) configured("CPPFLAGS"), spec$backend$flags),
    link = c("-shared", "-Wl,-Bsymbolic", libraries$files, sprintf("-L%s", libraries$library_paths),
             run_paths, if (!is.null(libraries)) configured("LDFLAGS"), "-Wl,--no-as-needed",
             sprintf("-l%s", libraries$libraries), if (has_vector_maths) "-lmvec", "-lm",
             .Call(C_own_library_path))
  )
}

start_build <- function(spec, code, uses_lanes) {
  build <- new.env(parent = emptyenv())
  build$command <- build_command(spec)
  build$text <- paste0(kernel_preamble(spec$libraries, uses_lanes), code)
  build$key <- if (is_cacheable(spec)) cache_key(build$command, build$text)
  reg.finalizer(build, end_build, onexit = TRUE)
  suppressWarnings(launch(build))
  build
}

launch <- function(build) {
  build$owner <- Sys.getpid()
  build$folder <- tempfile("tccq-", tempdir(check = TRUE))
  dir.create(build$folder, mode = "0700")
  build$output <- file.path(build$folder, "kernel.so")
  if (!is.null(build$key) && cache_fetch(build$key, build$output)) {
    library <- .Call(C_open_library, build$output)
    if (!is.character(library)) return(build$library <- library)
  }
  source <- file.path(build$folder, "kernel.c")
  writeLines(build$text, source, useBytes = TRUE)
  command <- c(build$command$compile, source, "-o", build$output, build$command$link)
  build$process <- .Call(C_start_process, command, file.path(build$folder, "log"))
}

# TRUE or FALSE once the compiler has ended, else NULL.
reap <- function(build) {
  succeeded <- .Call(C_process_result, build$process)
  if (!is.null(succeeded)) build$process <- NULL
  if (isTRUE(succeeded) && !is.null(build$key)) cache_store(build$key, build$output)
  succeeded
}

# The loaded library, or NULL while the compiler runs. A forked process starts its own build.
poll_build <- function(build) {
  if (is.null(build$library) && build$owner != Sys.getpid()) suppressWarnings(launch(build))
  if (is.null(build$library)) {
    succeeded <- reap(build)
    if (is.null(succeeded)) return(NULL)
    on.exit(end_build(build))
    if (!succeeded) fail_build(compiler_errors(file.path(build$folder, "log")))
    library <- .Call(C_open_library, build$output)
    if (is.character(library)) fail_build(library)
    build$library <- library
  }
  end_build(build)
  build$library
}

# Promotion is invisible: its own failures are dropped, and an interrupt or a time limit waits.
try_promotion <- function(variant) suspendInterrupts(quietly(.Call(C_promote_variant, variant)))

await_build <- function(build) {
  on.exit(end_build(build))
  while (is.null(library <- poll_build(build))) Sys.sleep(0.002)
  library
}

end_build <- function(build) {
  if (!identical(build$owner, Sys.getpid())) return()
  if (!is.null(build$process) && is.null(reap(build))) .Call(C_stop_process, build$process)
  unlink(build$folder, recursive = TRUE, expand = FALSE)
  build$process <- build$folder <- build$text <- NULL
}

compiler_errors <- function(log, most = 30L) {
  lines <- gsub(paste0(dirname(log), "/"), "", readLines(log, warn = FALSE), fixed = TRUE,
                useBytes = TRUE)
  first <- c(grep("error", lines, fixed = TRUE, useBytes = TRUE), 1L)[[1L]]
  if (length(lines)) lines[first:min(length(lines), first + most)] else "the compiler was stopped"
}
