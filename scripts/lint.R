# Runs lintr on the given files, each under the .lintr nearest to it. Exit 1 on any finding.

nearest_settings <- function(folder) {
  settings <- file.path(folder, ".lintr")
  if (file.exists(settings)) normalizePath(settings) else nearest_settings(dirname(folder))
}

findings <- 0L
for (path in commandArgs(trailingOnly = TRUE)) {
  options(lintr.linter_file = nearest_settings(dirname(path)))
  for (lint in lintr::lint(path)) {
    findings <- findings + 1L
    cat(sprintf(
      "%s:%d:%d: %s [%s]\n", path, lint$line_number, lint$column_number, lint$message, lint$linter
    ))
  }
}
quit(status = as.integer(findings > 0L))
