"""The oracle, judged on compilers that are wrong in known ways."""

import re

import pytest

VECTOR = "declare(type(x = double(NA)))"
PAIR = "declare(type(x = double(n), y = double(n)))"


@pytest.fixture
def verify(run, tmp_path):
    """verify(kernel, impostor) gives the report on a compiler that returns `impostor`."""

    def verify_text(kernel, impostor, *options, status=None, extra="", command="verify"):
        case = tmp_path / "case.R"
        case.write_text(f"kernel <- {kernel}\n{extra}\n", encoding="utf-8")
        compiler = f"function(fn) `environment<-`({impostor}, environment(fn))"
        return run("tccq-oracle", command, f"--compiler={compiler}", *options, case,
                   status=status).stdout

    return verify_text


def unary(body):
    return f"function(x) {{ {VECTOR}; {body} }}"


def binary(body):
    return f"function(x, y) {{ {PAIR}; {body} }}"


def signatures(report):
    return re.findall(r"differs, compiler: (.*)", report)


def count(report, what):
    found = re.search(rf"(\d+) {what}", report)
    return int(found.group(1)) if found else 0


@pytest.mark.parametrize("right, wrong, signature", [
    ("sum(x)", "Reduce(`+`, unname(x), 0)", "value: number"),
    ("sum(x)", "sum(x, na.rm = TRUE)", "value: lost NA"),
    ("x", "x + 0", "value: sign of zero"),
    ("x", "{ x[is.na(x)] <- NA; x }", "value: NA against NaN"),
    ("x", "unname(x)", "value: attributes"),
    ("length(x)", "length(x) + 0", "value: type"),
    ("x[1:2]", "head(x, 2)", "value: length"),
    ("list(a = 1, b = x)", "list(a = 1, b = x + 0)", "value: sign of zero"),
    ("x[[3]]", "unname(x[3])", "error: lost subscript out of bounds"),
    ("stop('a')", "stop('b')", "error: lost a"),
    ("sqrt(x)", "suppressWarnings(sqrt(x))", "warnings: lost NaNs produced"),
    ("warning('a'); warning('b'); 1", "warning('b'); warning('a'); 1", "warnings: order"),
    ("warning('a'); runif(1)", "u <- runif(1); warning('a'); u",
     "warnings: when a handler stops the call, random state"),
    ("cat('a\\n'); 1", "cat('a'); 1", "output"),
    ("message('a'); 1", "1", "messages"),
    ("invisible(x)", "x", "visibility"),
    ("runif(1); x", "x", "random state"),
    ("x", "if (length(x) > 3) tools::pskill(Sys.getpid(), 11L) else x", "crash"),
    ("x", "if (length(x) > 3) tools::pskill(Sys.getpid(), 9L) else x", "crash"),
])
def test_each_part_of_an_outcome_is_compared(verify, right, wrong, signature):
    assert signature in signatures(verify(unary(right), unary(wrong), "--draws=200", status=1))


@pytest.mark.parametrize("loop, got", [
    ("repeat {}", "goes on\n"), ("suspendInterrupts(repeat {})", "ignores an interrupt")])
def test_a_hang_is_reported(verify, loop, got):
    report = verify("function() 1", f"function() {loop}", "--draws=1", status=1)
    assert signatures(report) == ["hang"] and got in report


def test_a_huge_allocation_is_reported(verify):
    report = verify("function() 1", "function() double(1e9)[1]", "--draws=1", status=1)
    assert signatures(report)[0].startswith("error: extra")


@pytest.mark.parametrize("body", ["repeat {}", "double(1e9)", "list(1:2e9)", "kernel()"])
def test_an_input_that_r_cannot_finish_shows_nothing(verify, body):
    report = verify(f"function() {body}", "function() 1", "--draws=2", status=1)
    assert "unproven" in report and count(report, "timed out") == 2


def test_running_out_where_r_has_a_compact_sequence_shows_nothing(verify):
    report = verify("function(n) length(1:n)", "function(n) length(double(n))", "--draws=0",
                    extra="inputs <- function() list(list(3), list(1e9))", status=0)
    assert count(report, "compared") == 1 and count(report, "timed out") == 1


def test_an_overwritten_argument_is_reported(run, verify, tmp_path):
    (tmp_path / "poke.c").write_text(
        "#include <Rinternals.h>\n"
        "SEXP poke(SEXP x) { if (XLENGTH(x) > 2) REAL(x)[2] = 7; return R_NilValue; }\n")
    run("R", "CMD", "SHLIB", "poke.c", cwd=tmp_path)
    load = f"poke <- dyn.load('{tmp_path}/poke.so')$poke"
    report = verify(unary("1"), unary("if (is.double(x)) .Call(poke, x); 1"), extra=load, status=1)
    assert signatures(report) == ["arguments: overwritten"]
    assert "list(x = c(1, 1, 1))" in report


def test_free_variables_are_reset_and_compared(verify):
    counting = "function() total <<- total + 1"
    assert "holds" in verify(counting, counting, extra="total <- 0", status=0)
    report = verify(counting, "function() invisible(total + 1)", extra="total <- 0", status=1)
    assert signatures(report) == ["variables"]


SWAP = "swap <- function(v) { na <- is.na(v) & !is.nan(v); v[is.nan(v)] <- NA; v[na] <- NaN; v }"
MEETING = "inputs <- function() list(list(c(NA, NaN, NA, 1), c(NaN, NA, 1, 2)))"


def test_na_meeting_nan_is_excused_for_just_those_elements(verify):
    def judged(elements, status):
        wrong = binary(f"z <- (x + y) * 2; z[{elements}] <- swap(z[{elements}]); z")
        return verify(binary("(x + y) * 2"), wrong, "--draws=0", extra=f"{SWAP}\n{MEETING}",
                      status=status)

    assert count(judged("1:2", 0), "excused") == 1
    assert count(judged("1", 0), "excused") == 1
    assert signatures(judged("1:3", 1)) == ["value: NA against NaN"]


@pytest.mark.parametrize("call, values, status", [
    ("sum(x)", "c(NA, NaN)", 0), ("base::sum(x)", "c(Inf, -Inf, NA)", 0),
    ("add_up(x)", "c(1, NaN, NA)", 0), ("sum(x)", "c(NA, 1)", 1), ("max(x)", "c(NA, NaN)", 1)])
def test_reductions_are_excused_only_where_r_is_undefined(verify, call, values, status):
    extra = (f"{SWAP}\nadd_up <- function(v) {{ s <- 0; for (e in v) s <- s + e; s }}\n"
             f"inputs <- function() list(list({values}))")
    verify(unary(call), unary(f"swap({call})"), "--draws=0", extra=extra, status=status)


def test_a_warning_may_repeat_any_number_of_times(verify):
    verify(unary("warning('a'); warning('a'); x"), unary("warning('a'); x"), status=0)


@pytest.mark.parametrize("wrong, status", [
    ("Reduce(`+`, rev(unname(sin(x) * y)), 0)", 0),
    ("sum(sin(x) * (1 - 2^-52 * (x != 0 & abs(x) > 1e-5 & is.finite(x))) * y)", 0),
    ("sum(signif(sin(x), 9) * y)", 1),
    ("sum(sin(x) * y, na.rm = TRUE)", 1)])
def test_fast_math_is_held_to_an_error_bound(verify, wrong, status):
    report = verify(binary("sum(sin(x) * y)"), binary(wrong), "--fast", status=status)
    assert status or count(report, "excused") > 5


def test_inputs_follow_every_spelling_of_a_declaration(verify):
    kernel = """function(a, m, k, v, z, s, r, f, w) {
      declare({
        type(a = double(n + 2), m = integer(3, n), )
        type(v = numeric(k), k = integer())
      })
      declare(type(z = complex(n, n, 2)), type(s = character(length(w))), parallel(), )
      declare(type(r = raw(NA), f = logical(1), w = logical(NA)))
      TRUE
    }"""
    checks = """function(a, m, k, v, z, s, r, f, w) {
      n <- ncol(m)
      stopifnot(is.double(a), length(a) == n + 2, is.integer(m), nrow(m) == 3, is.integer(k),
        length(k) == 1, is.double(v), length(v) == k, is.complex(z), dim(z) == c(n, n, 2),
        is.character(s), length(s) == length(w), is.raw(r), is.logical(f), length(f) == 1)
      TRUE
    }"""
    report = verify(kernel, checks, "--draws=300", status=0)
    assert count(report, "compared") > 270 and count(report, "rejected") > 0


@pytest.mark.parametrize("trigger", [
    "!length(x)", "length(x) != length(y)", "length(x) > 64", "anyNA(y)", "any(is.nan(x))",
    "any(x == Inf)", "any(1 / x == -Inf & x == 0)", "any(x != 0 & abs(x) < 2e-308)",
    "any(y == .Machine$integer.max)", "!is.null(names(x))", "!is.null(rownames(m))",
    "length(y) > 1 && grepl('compact', capture.output(.Internal(inspect(y)))[1])",
    "length(x) > 2 && tracemem(x) == tracemem(z)"])
def test_hostile_inputs_are_drawn(verify, trigger):
    head = "function(x, y, z, m)"
    kernel = (f"{head} {{ declare(type(x = double(NA), y = integer(NA), z = double(NA), "
              "m = logical(NA, NA))); FALSE }")
    report = verify(kernel, f"{head} isTRUE({trigger})", "--draws=400", status=1)
    assert "value: number" in signatures(report)


def test_undeclared_arguments_are_modelled_on_the_examples(verify):
    checks = """function(m, v, options, scale = 2) {
      stopifnot(is.matrix(m), is.integer(m), is.double(v), is.logical(options$on), missing(scale))
      nrow(m) > 9 && nrow(m) == length(v) && anyNA(v)
    }"""
    extra = "inputs <- function() list(list(matrix(1:10, 5), runif(5), list(on = TRUE)))"
    report = verify("function(m, v, options, scale = 2) FALSE", checks, "--draws=400", extra=extra)
    assert signatures(report) == ["value: number"]


def test_a_failing_input_is_shrunk_with_its_sizes_tied(verify):
    report = verify(binary("sum(x * y)"), binary("sum(x * y, na.rm = TRUE)"), status=1)
    assert re.search(r"input: +list\(x = (1, y = NA_real_|NA_real_, y = 1)\)", report)


def test_everything_follows_from_the_seed(verify):
    def transcript(seed):
        return verify(unary("runif(1)"), unary("if (length(x) > 30) 2 else runif(1)"), seed)

    assert transcript("--seed=7") == transcript("--seed=7") != transcript("--seed=8")


def test_a_saved_finding_reproduces_until_it_is_fixed(run, verify, tmp_path):
    saved = tmp_path / "found"
    extra = "helper <- function(v) v\ninputs <- function() list(\n  list(1)\n)"
    verify(unary("helper(x)"), unary("x + FALSE"), f"--save={saved}", extra=extra, status=1)
    (case,) = saved.iterdir()
    assert case.read_text().count("inputs <-") == 1
    wrong = "--compiler=function(fn) function(x) x + 0"
    broken = run("tccq-oracle", "repro", wrong, case, status=1)
    assert re.search(r"\* value +-0 +0\n", broken.stdout)
    run("tccq-oracle", "repro", "--compiler=identity", case)


def test_a_saved_input_is_exact(run, verify, tmp_path):
    awkward = """list(-0, 2^-1074, 109.6012787893414, 0.1 + 0.2, -.Machine$double.xmax,
      NaN, NA, 3:1,
      c(a = 1L, `b c` = NA), setNames(1:2, c(NA, "\\u00e9")), c(recursive = 1), as.raw(0:1),
      complex(real = NA, imaginary = -0), "\\"\\\\\\n\\U0001F600", NA_character_, character(0),
      matrix(1:2, 1, dimnames = list(r = "a", NULL)), factor("u"), NULL, quote(a + b),
      local({ set.seed(1); runif(300) * 2^sample(-1070:1020, 300) }))"""
    extra = f"awkward <- {awkward}\ninputs <- function() list(list(awkward))"
    verify("function(x) FALSE", "function(x) TRUE", "--draws=0", f"--save={tmp_path}", extra=extra)
    exact = "function(fn) function(x) !identical(x, environment(fn)$awkward, num.eq = FALSE)"
    run("tccq-oracle", "repro", f"--compiler={exact}", tmp_path / "case_1.R")


def test_the_large_input_runs_only_on_request(verify):
    extra = "inputs <- function() list(small = list(1), large = list(2))"
    verify(unary("x"), unary("1"), "--draws=0", extra=extra, status=0)
    verify(unary("x"), unary("1"), "--draws=0", "--large", extra=extra, status=1)


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
def test_files_with_crlf_bom_and_accents(run, tmp_path, locale):
    case = tmp_path / "caf\u00e9 cr\u00e8me.R"
    text = "\ufeffkernel <- function(x) {\r\n  # na\u00efve\r\n  x + nchar('\u00e9')\r\n}\r\n"
    case.write_bytes(text.encode())
    run("tccq-oracle", "verify", "--compiler=function(fn) function(x) x + 1", case,
        env={"LC_ALL": locale})


@pytest.mark.parametrize("text, complaint", [
    (None, "no such file"), ("kernel <- function(", "unexpected end"), ("k <- 1", "`kernel`"),
    ("kernel <- function(x) x; inputs <- function() 1", "argument lists"),
    ("kernel <- function(x) x; inputs <- function() list(list(y = 1))", "unused argument")])
def test_a_bad_file_is_named(run, tmp_path, text, complaint):
    case = tmp_path / "bad.R"
    if text:
        case.write_text(text)
    error = run("tccq-oracle", "verify", "--compiler=identity", case, status=2).stderr
    assert "bad.R" in error and complaint in error


@pytest.mark.parametrize("words", [
    [], ["verify"], ["check", "a.R"], ["verify", "--draws=many", "a.R"], ["verify", "--x", "a.R"]])
def test_a_wrong_call_is_refused(run, words):
    assert "--help" in run("tccq-oracle", *words, status=2).stderr


def test_the_r_function_reports_and_leaves_the_session_alone(build, run):
    output = run(build / "Rscript", "-e", f"""
      declare <- function(...) NULL
      fn <- {unary("sum(x) + runif(1)")}
      set.seed(3)
      session <- function() list(.Random.seed, mem.maxVSize(), sink.number(), showConnections())
      before <- session()
      good <- tccqoracle::tccq_verify(fn, 50, compiler = compiler::cmpfun,
                                      inputs = list(list(1)))
      crash <- function(fn) function(x) if (anyNA(x)) tools::pskill(Sys.getpid(), 11L) else 1
      bad <- tccqoracle::tccq_verify(function(x) 1, compiler = crash)
      refused <- tccqoracle::tccq_verify(fn, compiler = function(fn) stop("cannot"))
      stopifnot(identical(good$ok, TRUE), identical(bad$ok, FALSE), identical(refused$ok, FALSE),
        sum(good$counts[c("compared", "rejected")]) == 51, identical(before, session()),
        bad$findings[[1]]$part == "crash", length(bad$findings[[1]]$input$x) == 1,
        dir.exists(tempdir()))
      print(bad)
    """).stdout
    assert "differs from R" in output and "Segmentation fault" in output


def test_a_compiled_function_is_verified_by_its_original(rscript):
    rscript("""
      fn <- function(x) {
        declare(type(x = double(NA)))
        x + 1
      }
      seen <- NULL
      tccqoracle::tccq_verify(tccq_compile(fn), 1, compiler = function(f) seen <<- f)
      stopifnot(identical(body(seen), body(fn)))
    """)


def test_quickr_faults_are_found_and_shrunk(build, run):
    if run(build / "Rscript", "-e", "library(quickr)", status=None).returncode:
        pytest.skip("quickr is not installed for this R")
    run(build / "Rscript", "-e", """
      found <- function(fn) {
        findings <- tccqoracle::tccq_verify(fn, compiler = quickr::quick)$findings
        setNames(lapply(findings, `[[`, "input"), vapply(findings, `[[`, "", "signature"))
      }
      written <- found(function(x) {
        declare(type(x = double(NA)))
        x[1] <- 0
        x
      })
      lost <- found(function(x) {
        declare(type(x = integer(NA)))
        y <- x + 1L
        y
      })
      outside <- found(function(m, i) {
        declare(type(m = double(NA, NA)), type(i = integer(1)))
        y <- m[i, 1L]
        y
      })
      stopifnot(identical(written[["compiler: arguments: overwritten"]], list(x = 1)),
        identical(lost[["compiler: value: lost NA"]], list(x = NA_integer_)),
        length(outside[["compiler: error: lost subscript out of bounds"]]$m) <= 1,
        "compiler: error: lost subscript out of bounds" %in% names(outside))
    """)
