"""Kernels that call C, and C files that are called by hand."""

import pytest

BACKENDS = ["tinycc", "shlib"]
ADD = """
kernel <- function(x) {
  declare(type(x = double(1)))
  declare(extern(add = function(a = double(1), b = double(1)) double(1), pure = TRUE))
  add(x, 1)
}
failure <- function(code) conditionMessage(tryCatch(code, tccq_build_error = identity))
"""


def using(backend):
    return f"""tccq_compile <- function(...) {{
      tccq::tccq_compile(..., backend = tccq_backend_{backend}())
    }}\n"""


@pytest.mark.parametrize("backend", BACKENDS)
def test_documented_calls(rscript, examples, backend):
    blocks = examples("docs/calling-c.md")
    assert len(blocks) == 4
    rscript(using(backend) + "\n".join(blocks))


@pytest.mark.parametrize("backend", BACKENDS)
def test_files_headers_and_shared_libraries(rscript, run, tmp_path, backend):
    folder = tmp_path / "my é, library"
    folder.mkdir()
    (folder / "add.h").write_text("double add(double a, double b);\n")
    (folder / "add.c").write_text("double add(double a, double b) { return a + b; }\n")
    run("cc", "-shared", "-fPIC", "-o", folder / "libadd.so", folder / "add.c")
    rscript(using(backend) + ADD + """
        folder <- commandArgs(TRUE)
        for (library in list(
          tccq_library(headers = file.path(folder, "add.h"), files = file.path(folder, "add.c")),
          tccq_library(headers = "add.h", libraries = "add", include_paths = folder,
                       library_paths = folder)
        )) stopifnot(tccq_compile(kernel, extlibs = list(library))(2) == 3)
    """, folder)


@pytest.mark.parametrize("backend", BACKENDS)
def test_disagreement_and_absence_are_named(rscript, backend):
    rscript(using(backend) + ADD + """
        wrong <- tccq_library(code = "int add(int a, int b) { return a + b; }")
        stopifnot(grepl("types.*add", failure(tccq_compile(kernel, extlibs = list(wrong)))),
                  grepl("undefined symbol.*add", failure(tccq_compile(kernel))))
    """)


@pytest.mark.parametrize("backend", BACKENDS)
def test_writable_arguments_are_copied_and_checked(rscript, backend):
    rscript(using(backend) + """
        fill <- tccq_library(code = "void fill(double *x, int n) { while (n--) x[n] = n; }")
        f <- tccq_compile(extlibs = list(fill), function(x, n) {
          declare(type(x = double(NA), n = integer(1)))
          declare(extern(fill = function(x = writable(double(n)), n = integer(1)) NULL))
          c(fill(x, n), x)
        })
        x <- c(5, 5)
        stopifnot(identical(f(x, 2L), c(0, 1, 5, 5)), identical(x, c(5, 5)),
                  inherits(try(f(x, 3L), silent = TRUE), "try-error"))
    """)


def test_documented_c_file(rscript, examples, tmp_path):
    rscript(examples("docs/shipping.md")[1], cwd=tmp_path)


def test_c_file_runs_without_tccq(rscript, run, build, tmp_path):
    rscript("""
        kernel <- local({
          tenth <- 0.1
          scaled <- function(v) v * tenth
          function(x, i) {
            declare(type(x = double(NA), i = integer(1)))
            scaled(x[i]) + offset + pi
          }
        })
        offset <- 0
        writeLines(tccq_compile(kernel, mode = "code", interface = "External"), "kernel.c")
    """, cwd=tmp_path)
    run(build / "Rscript", "-e", """
        tools::Rcmd("SHLIB kernel.c")
        dyn.load("kernel.so")
        x <- c(a = 1, b = 3, c = 7)
        for (offset in list(1, 2, 1:2)) for (i in c(2L, -1L)) for (v in list(x, unname(x))) {
          stopifnot(identical(.External("tccq_entry", v, i), v[i] * 0.1 + offset + pi))
        }
        stopifnot(inherits(try(.External("tccq_entry", x), silent = TRUE), "try-error"),
                  !isNamespaceLoaded("tccq"))
    """, cwd=tmp_path)


def test_c_file_follows_the_r_that_loads_it(rscript, tmp_path):
    # R 4.5 changed which of NaN and NA comes out of a scan.
    rscript("""
        kernel <- function(x) {declare(type(x = double(NA))); cumsum(x)}
        code <- tccq_compile(kernel, mode = "code")
        writeLines(code, "kernel.c")
        tools::Rcmd("SHLIB kernel.c")
        dyn.load("kernel.so")
        stopifnot(grepl("R_VERSION < R_Version(4, 5, 0), {", code, fixed = TRUE),
                  identical(.Call("tccq_entry", c(1, NA, 2)), kernel(c(1, NA, 2))))
    """, cwd=tmp_path)
