"""Users' names, strings and paths stay text, in generated C, in commands and in reports."""

import json

import pytest

HOSTILE = r"""
texts <- c("*/ exit(1); /*", "a\"b", "it's", "a`b", "%s%n%d", "two\nlines", "??/", "ends\\",
           "int", "return", "call", "inputs", "fuel", "tq_alloc", "t1", "v_2", "1st", ".", "$(id)",
           "tab\t\r", "\u00e9t\u00e9", "\u6570\u636e", "\U0001f600", "\u202eabc",
           strrep("long", 300))
outcome <- function(f, ...) {
  conditions <- character()
  note <- function(condition) conditions <<- c(conditions, conditionMessage(condition))
  output <- capture.output(value <- withCallingHandlers(
    tryCatch(f(...), error = function(e) invisible(note(e))),
    warning = function(w) { note(w); invokeRestart("muffleWarning") }))
  list(value, conditions, output)
}
filled <- function(template, text) {
  swap <- function(code) {
    if (identical(code, quote(NAME))) return(as.name(text))
    if (identical(code, "TEXT")) return(text)
    if (!is.call(code) && (!is.pairlist(code) || is.null(code))) return(code)
    for (i in seq_along(code)) {
      if (!identical(code[[i]], quote(expr = ))) code[i] <- list(swap(code[[i]]))
    }
    if (!is.null(names(code))) names(code)[names(code) == "NAME"] <- text
    code
  }
  eval(swap(template), new.env(parent = globalenv()))
}
templates <- expression(
  variable = function(x) { NAME <- x; for (i in 1:3) NAME[i] <- NAME[i] * 2; NAME },
  formal = function(NAME) { declare(type(NAME = double(NA))); cbind(NAME, 1) },
  absent = function(x, NAME) x + NAME,
  unassigned = function(x) { if (x[1] > 5) NAME <- 1; NAME },
  helper = { NAME <- function(n) if (n < 1) 0 else n + NAME(n - 1); function(x) NAME(x[2]) },
  free = { NAME <- c(4, 5); function(x) x[1] + NAME },
  tag = function(x) { r <- list(NAME = x, b = c(NAME = 1, x)); r$NAME <- r[["TEXT"]] + 1; r },
  string = function(x) { cat("TEXT", x, "\n"); c(paste0("TEXT", x), nchar("TEXT")) },
  choice = function(x) switch(c("TEXT", "b")[x[1]], NAME = 1, 2),
  conditions = function(x) { warning("TEXT"); stop("TEXT", x[1]) },
  assertion = function(x) { NAME <- x; stopifnot(NAME > 1, "TEXT" == "") }
)
agree <- function(kernel, compiled, label) {
  expected <- outcome(kernel, c(1, 2, 3))
  got <- outcome(compiled, c(1, 2, 3))
  if (!identical(got, expected)) stop(label, "\n", deparse1(expected), "\n", deparse1(got))
}
"""

LOCALES = {
    "english": {},
    "german": {"LANGUAGE": "de"},
    "ascii": {"LC_ALL": "C"},
}


@pytest.mark.parametrize("locale", LOCALES)
def test_names_and_strings(rscript, locale):
    rscript(HOSTILE + """
        for (text in texts) for (role in names(templates)) {
          kernel <- filled(templates[[role]], text)
          agree(kernel, tccq_compile(kernel, backend = tccq_backend_tinycc()), paste(role, text))
        }
    """, env=LOCALES[locale])


ALL_AT_ONCE = HOSTILE + """
steps <- lapply(texts, function(text) body(filled(quote(function() {
  NAME <- x * 2
  for (i in seq_along(NAME)) NAME[i] <- NAME[i] + x[i]
  all[[length(all) + 1L]] <- list(NAME = NAME, "TEXT")
  if (x[1] > 0) warning("TEXT")
}), text)))
kernel <- function(x) NULL
body(kernel) <- as.call(c(quote(`{`), quote(declare(type(x = double(NA)))), quote(all <- list()),
                          steps, quote(all)))
"""


@pytest.fixture
def awkward(tmp_path):
    folder = tmp_path / "it's \"a\" $(folder) `b`; %s é*"
    folder.mkdir()
    return folder


def test_the_c_compiler_and_the_cache_in_an_awkward_folder(rscript, awkward):
    rscript(ALL_AT_ONCE + """
        backend <- tccq_backend_shlib(flags = c("-trigraphs", "-O0"))
        for (round in c("built", "cached")) {
          agree(kernel, tccq_compile(kernel, backend = backend), round)
        }
    """, env={"R_USER_CACHE_DIR": str(awkward)})
    assert list(awkward.rglob("*.so"))


def test_a_c_file(rscript, tmp_path):
    rscript(ALL_AT_ONCE + """
        writeLines(tccq_compile(kernel, mode = "code"), "kernel.c")
        Sys.setenv(MAKEFLAGS = "CFLAGS=-trigraphs")
        stopifnot(tools::Rcmd("SHLIB kernel.c") == 0)
        entry <- getNativeSymbolInfo("tccq_entry", dyn.load("kernel.so"))
        agree(kernel, function(x) .Call(entry, x), "stand-alone")
    """, cwd=tmp_path)


def test_reports_quote_names_as_they_are(rscript):
    rscript(HOSTILE + """
        for (text in texts) {
          unknown <- filled(quote({ NAME <- base::Sys.getpid; function() NAME() }), text)
          refusal <- tryCatch(tccq_compile(unknown), tccq_refusal = conditionMessage)
          declared <- tccq_compile(filled(templates$formal, text), backend = tccq_backend_tinycc())
          stopifnot(is.character(refusal), grepl(text, outcome(declared, "a")[[2]], fixed = TRUE))
        }
    """)


SOURCE = """# Größe */ ??/
kernel <- function(x) {
  declare(type(x = double(NA)))
  `größe %s` <- nchar("a
é")
  sum(x) * `größe %s`
}
inputs <- function() list(list(x = c(1, 2)))
"""

SAVED_AS = {
    "crlf": SOURCE.replace("\n", "\r\n"),
    "bom": "\ufeff" + SOURCE,
    "no_final_newline": SOURCE.rstrip(),
    "all": "\ufeff" + SOURCE.rstrip().replace("\n", "\r\n"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_the_programs_read_untidy_files(run, awkward, form):
    path = awkward / "my 'kernel'.R"
    path.write_bytes(SAVED_AS[form].encode())
    assert run("tccq", "run", path).stdout == "[1] 9\n"
    assert ": holds" in run("tccq-oracle", "verify", "--engines=tinycc", "--draws=3", path).stdout
    wrong = "function(f) function(x) if (f(x) == 9) -1 else f(x)"
    run("tccq-fuzz", "reduce", "--compiler", wrong, "--reduce-time", "0", "--out", awkward / "out",
        path, status=1)
    assert list((awkward / "out" / "findings").glob("*.R"))


def test_findings_stay_json(run, awkward):
    path = awkward / "a\\b.R"
    path.write_text('f <- function() {\n  `a"%s*/é` <- 1:3\n  `a"%s*/é`[[4]]\n}\n', "utf-8")
    [finding] = json.loads(run("tccq", "check", "--format=json", path, status=1).stdout)
    assert finding["file"] == str(path) and 'a"%s*/é' in finding["message"]
