# Built libraries, kept between sessions. Whatever goes wrong here costs a build and nothing else.
#
# <key>-<checksum>.so  a library; it appears by renaming, and is checked after being copied out
# <fingerprint>.hot    says that this libtcc code was once worth optimising

most_cache_bytes <- 64 * 2^20
most_cache_files <- 1000L

# The headers and libraries of other C code can change without tccq seeing it.
is_cacheable <- function(spec) spec$backend$cache && is.null(spec$libraries)

quietly <- function(action, otherwise = FALSE) {
  tryCatch(suppressWarnings(action), error = function(e) otherwise)
}

cache_folder <- function() R_user_dir("tccq", "cache")

# Libraries are run, so they are only taken from a folder that nobody else can write to.
is_private <- function(folder) {
  about <- file.info(c(folder, tempdir()))
  isTRUE(about$uid[[1L]] == about$uid[[2L]] && (about$mode[1L] & "022") == 0L)
}

writable_cache <- function() {
  folder <- cache_folder()
  dir.create(dirname(folder), recursive = TRUE)
  dir.create(folder, mode = "0700")
  stopifnot(is_private(folder))
  folder
}

checksum <- function(text) {
  path <- tempfile("tccq-", tempdir(check = TRUE))
  on.exit(unlink(path, expand = FALSE))
  writeLines(text, path, useBytes = TRUE)
  stopifnot(file.size(path) > sum(nchar(text, "bytes")))
  unname(md5sum(path))
}

file_versions <- function(paths) {
  about <- file.info(paths, extra_cols = FALSE)
  paste(paths, about$size, as.numeric(about$mtime))
}

processor <- function() {
  lines <- quietly(readLines("/proc/cpuinfo", 40L), Sys.info()[["nodename"]])
  unique(grep("MHz|[Bb]ogo|^processor|id\\s*:", lines, value = TRUE, invert = TRUE))
}

cache_key <- function(command, text) {
  machine <- remembered("machine", c(processor(), R.version.string, getNamespaceVersion("tccq"),
                                     file_versions(.Call(C_own_library_path))))
  quietly(checksum(c(machine, file_versions(command$compile[[1L]]), unlist(command), text)), NULL)
}

# Copies a sound entry to `target`, and says whether there was one.
cache_fetch <- function(key, target) {
  folder <- cache_folder()
  quietly({
    entries <- if (is_private(folder)) list.files(folder, paste0("^", key, "-.*[.]so$"))
    for (entry in entries) {
      path <- file.path(folder, entry)
      if (file.copy(path, target, overwrite = TRUE) && entry == entry_name(key, target)) {
        Sys.setFileTime(path, Sys.time())
        return(TRUE)
      }
      unlink(path, expand = FALSE)
    }
    FALSE
  })
}

entry_name <- function(key, library) paste0(key, "-", md5sum(library), ".so")

cache_store <- function(key, library) {
  quietly({
    folder <- writable_cache()
    part <- tempfile("part-", folder)
    if (file.copy(library, part)) file.rename(part, file.path(folder, entry_name(key, library)))
    unlink(part, expand = FALSE)
    trim_cache(folder)
  })
}

# Drops the least recently used files, which in time include parts that a killed process left.
trim_cache <- function(folder) {
  paths <- list.files(folder, "^part-|[.](so|hot)$", full.names = TRUE)
  about <- file.info(paths, extra_cols = FALSE)
  newest_first <- order(about$mtime, decreasing = TRUE, na.last = NA)
  is_excess <- cumsum(about$size[newest_first]) > most_cache_bytes |
    seq_along(newest_first) > most_cache_files
  unlink(paths[newest_first[is_excess]], expand = FALSE)
}

fingerprint <- function(spec, code) {
  if (is_cacheable(spec)) quietly(paste0(checksum(code), ".hot"), NULL)
}

was_hot <- function(fingerprint) {
  !is.null(fingerprint) && file.exists(file.path(cache_folder(), fingerprint))
}

note_hot <- function(fingerprint) {
  if (!is.null(fingerprint)) quietly(file.create(file.path(writable_cache(), fingerprint)))
}
