"""The auto backend, the cache, and functions that travel."""

from concurrent.futures import ThreadPoolExecutor

import pytest

KERNEL = """
twice <- function(x) x * 2
kernel <- function(n) {
  declare(type(n = double(1)))
  total <- 0
  for (i in seq_len(n)) total <- total + twice(i)
  total
}
heat <- function(f) {
  deadline <- Sys.time() + 200
  while (tccq_stats(f)$tier != "shlib" && Sys.time() < deadline) {
    stopifnot(f(1e6) == 1e6 * (1e6 + 1))
    Sys.sleep(0.02)
  }
  stopifnot(tccq_stats(f)$tier == "shlib", f(10) == 110)
}
"""


def building_with(compiler):
    return KERNEL + f"""
        f <- tccq_compile(kernel, backend = tccq_backend_shlib(cc = "{compiler}"))
        stopifnot(f(10) == 110)
    """


@pytest.fixture
def cached(rscript, tmp_path):
    """Runs R code with a cache of its own, which is cached.folder."""

    def run_code(code):
        return rscript(code, env={"R_USER_CACHE_DIR": str(tmp_path / "my cache")})

    run_code.folder = tmp_path / "my cache" / "R" / "tccq"
    return run_code


@pytest.fixture
def counting_cc(tmp_path):
    """A C compiler that adds a line to its .log file whenever it runs."""
    path = tmp_path / "counting cc"
    path.write_text('#!/bin/sh\necho >>"$0.log"\nexec cc "$@"\n')
    path.chmod(0o755)
    return path


def builds(compiler):
    return len(compiler.with_suffix(".log").read_text())


def test_hot_code_is_promoted_and_remembered(cached):
    cached(KERNEL + "f <- tccq_compile(kernel); stopifnot(tccq_stats(f)$tier == 'tinycc'); heat(f)")
    cached(KERNEL + """
        f <- tccq_compile(kernel)
        stopifnot(f(10) == 110, tccq_stats(f)$tier == "shlib")
        twice <- function(x) x * 3
        f <- tccq_compile(kernel)
        stopifnot(f(10) == 165, tccq_stats(f)$tier == "tinycc")
    """)


def test_long_call_restarts_without_repeating_itself(cached):
    # The loop's limit is read when a call starts, and is finite only for optimised code.
    output = cached("""
        makeActiveBinding("rounds", function() if (tccq_stats(f)$tier == "shlib") 3 else Inf,
                          globalenv())
        f <- tccq_compile(function(x) x)
        f <- tccq_compile(function(x) {
          declare(type(x = double(1)))
          cat("started\\n")
          warning("once")
          draw <- runif(1)
          while (x < rounds) x <- x + 1
          draw + x
        })
        set.seed(1)
        value <- withCallingHandlers(f(0), warning = function(w) cat("warned\\n"))
        after <- runif(1)
        set.seed(1)
        stopifnot(value == runif(1) + 3, after == runif(1))
        stopifnot(tccq_stats(f)$calls == 1, tccq_stats(f)$replays == 0)
    """).stdout
    assert output == "started\nwarned\n"


@pytest.mark.parametrize("compiler", ["no-such-compiler", "false"])
def test_auto_stays_on_libtcc_without_a_working_compiler(cached, compiler):
    process = cached(KERNEL + f"""
        f <- tccq_compile(kernel, backend = tccq_backend_auto(cc = "{compiler}"))
        for (i in 1:20) stopifnot(f(5e6) == 5e6 * (5e6 + 1))
        stopifnot(tccq_stats(f)$tier == "tinycc")
    """)
    assert process.stderr == ""


def test_cache_is_used_and_repaired(cached, counting_cc):
    for _ in range(2):
        cached(building_with(counting_cc))
    assert builds(counting_cc) == 1
    assert cached.folder.stat().st_mode & 0o077 == 0
    [entry] = cached.folder.glob("*.so")
    entry.write_bytes(entry.read_bytes()[:5000])
    for _ in range(2):
        cached(building_with(counting_cc))
    assert builds(counting_cc) == 2
    cached.folder.chmod(0o777)
    cached(building_with(counting_cc))
    assert builds(counting_cc) == 3


def test_unusable_cache_only_costs_time(cached):
    cached.folder.parent.mkdir(parents=True)
    cached.folder.write_text("a file is in the way")
    assert cached(KERNEL + "heat(tccq_compile(kernel))").stderr == ""


def test_cache_is_bounded(cached):
    cached.folder.mkdir(parents=True, mode=0o700)
    for name in ("a-1.so", "b-2.so", "part-left-by-a-killed-process"):
        with open(cached.folder / name, "wb") as file:
            file.truncate(40 * 2**20)
    cached(building_with("cc"))
    sizes = sorted(path.stat().st_size for path in cached.folder.iterdir())
    assert len(sizes) == 2 and sum(sizes) < 64 * 2**20


def test_eight_processes_share_a_cache(cached, counting_cc):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(cached, [building_with(counting_cc)] * 8))
    before = builds(counting_cc)
    cached(building_with(counting_cc))
    assert builds(counting_cc) == before
    assert {path.suffix for path in cached.folder.iterdir()} == {".so"}


def test_workers_rebuild_functions_with_their_helpers(cached):
    cached(KERNEL + """
        f <- tccq_compile(kernel)
        pick <- tccq_compile(function(x, i) twice(x[i]))
        cluster <- parallel::makeCluster(2)
        stopifnot(identical(parallel::parLapply(cluster, c(1, 10), f), list(2, 110)),
                  identical(parallel::clusterMap(cluster, pick, list(c(1, 2, 3)), c(1, -1)),
                            list(2, c(4, 6))))
        parallel::stopCluster(cluster)
        f(2e7)
        forked <- parallel::mclapply(c(1, 10), function(n) {heat(f); f(n)}, mc.cores = 2)
        stopifnot(identical(forked, list(2, 110)))
    """)


def test_futures(cached):
    cached(KERNEL + """
        f <- tccq_compile(kernel)
        future::plan(future::multisession, workers = 2)
        stopifnot(future::value(future::future(f(10))) == 110)
        future::plan(future::sequential)
    """)


def test_saved_function_of_format_1(rscript, root):
    # Saved from: twice <- function(x) x * 2; tccq_compile(function(x, y = x + 1) twice(x) + y)
    rscript("""
        f <- readRDS(commandArgs(TRUE))
        stopifnot(identical(f(2), 7), identical(f(1:2, 1), c(3, 5)), tccq_stats(f)$replays == 0)
        text <- rawToChar(serialize(readRDS(commandArgs(TRUE)), NULL, ascii = TRUE))
        renamed <- unserialize(charToRaw(sub("\\nformat\\n", "\\nlayout\\n", text, fixed = TRUE)))
        stopifnot(inherits(tryCatch(renamed(2), error = identity), "tccq_format_error"))
    """, root / "tests" / "fixtures" / "saved-format-1.rds")
