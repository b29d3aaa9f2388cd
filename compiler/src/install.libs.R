# Installs the shared library, and the sources that generated code is put together from.
libs <- file.path(R_PACKAGE_DIR, paste0("libs", R_ARCH))
dir.create(libs, recursive = TRUE, showWarnings = FALSE)
file.copy(c(paste0("tccq", SHLIB_EXT), Sys.glob("symbols.rds")), libs, overwrite = TRUE)

for (path in c("tccq.h", Sys.glob(c("runtime/*.[ch]", "standalone/*.[ch]", "host/fit.[ch]",
                                    "host/r_api.h", "read/ast.h", "support/arena.h")))) {
  target <- file.path(R_PACKAGE_DIR, "include", path)
  dir.create(dirname(target), recursive = TRUE, showWarnings = FALSE)
  file.copy(path, target, overwrite = TRUE)
}
