"""Installing tccq outside the checkout, and packages that are compiled ahead of time."""

import shutil

import pytest

RUN_KERNEL = """
f <- tccq::tccq_compile(function(x) {declare(type(x = double(NA))); sum(x * x)})
cat(f(c(3, 4)), tccq::tccq_stats(f)$tier)
"""


@pytest.fixture
def r_command(run, build, tmp_path):
    """r_command(*words) runs R in tmp_path, where no build of tccq is in sight."""
    home = run(build / "Rscript", "-e", "cat(R.home())").stdout
    (tmp_path / "library").mkdir()
    (tmp_path / "Makevars").write_text(  # to save time
        "CC := ccache $(CC)\nCFLAGS = -O0 -Wall -U_FORTIFY_SOURCE\n")
    # R CMD check and remotes would otherwise download the indexes of public repositories.
    (tmp_path / "empty" / "src" / "contrib").mkdir(parents=True)
    (tmp_path / "empty" / "src" / "contrib" / "PACKAGES").touch()
    (tmp_path / "Rprofile").write_text(
        'options(repos = sapply(c("CRAN", "BioCsoft", "BioCann", "BioCexp"), '
        f'function(name) "{(tmp_path / "empty").as_uri()}"))\n')

    def run_r(*words, env=None, **options):
        settings = {"R_LIBS": str(tmp_path / "library"), "MAKEFLAGS": "",
                    "R_PROFILE_USER": str(tmp_path / "Rprofile"),
                    "R_MAKEVARS_USER": str(tmp_path / "Makevars"), **(env or {})}
        return run(f"{home}/bin/R", *words, env=settings, cwd=tmp_path, timeout=900, **options)

    return run_r


def check(r_command, tmp_path, name, source):
    r_command("CMD", "build", source)
    [tarball] = tmp_path.glob(f"{name}_*.tar.gz")
    report = r_command("CMD", "check", "--no-manual", "--no-vignettes", tarball).stdout
    assert "WARNING" not in report and "ERROR" not in report, report


def test_tarballs_pass_r_cmd_check(r_command, root, tmp_path):
    check(r_command, tmp_path, "tccq", root / "compiler")
    shutil.copytree(tmp_path / "tccq.Rcheck" / "tccq", tmp_path / "library" / "tccq")
    assert r_command("--no-echo", input=RUN_KERNEL).stdout == "25 tinycc"
    check(r_command, tmp_path, "tccqoracle", root / "oracle")


def test_git_install_without_libtcc(r_command, run, root, tmp_path):
    repository = tmp_path / "repository"
    for folder in ("compiler", "oracle"):
        shutil.copytree(root / folder, repository / folder)
    for words in (["init"], ["add", "."],
                  ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m."]):
        run("git", *words, cwd=repository)
    r_command("--no-echo", env={"TCCQ_LIBTCC": "no"}, input=f"""
        for (folder in c("compiler", "oracle")) {{
          remotes::install_git("{repository.as_uri()}", subdir = folder, git = "external",
                               dependencies = FALSE)
        }}
        kernel <- function(x) {{declare(type(x = double(1))); -x}}
        stopifnot(tccqoracle::tccq_verify(kernel, compiler = function(f) tccq::tccq_compile(f))$ok)
    """)
    assert r_command("--no-echo", input=RUN_KERNEL).stdout == "25 shlib"
    refusal = r_command("--no-echo", status=1, input="""
        tccq::tccq_compile(function(x) x, backend = tccq::tccq_backend_tinycc())
    """)
    assert "libtcc-dev" in refusal.stderr


@pytest.fixture
def package(root, tmp_path):
    return shutil.copytree(root / "tests" / "fixtures" / "movingmeans", tmp_path / "my package")


def compile_package(rscript, package, check_only="FALSE", **options):
    return rscript(f"cat(tccq_compile_package(commandArgs(TRUE), check = {check_only}))", package,
                   **options)


def test_compiled_package_passes_r_cmd_check_without_tccq(rscript, r_command, package, tmp_path):
    compile_package(rscript, package)
    check(r_command, tmp_path, "movingmeans", package)


def test_stale_output_is_detected(rscript, r_command, package):
    assert compile_package(rscript, package).stdout == "R/zzzz-tccq.R src/tccq-kernels.c"
    assert compile_package(rscript, package).stdout == ""
    compile_package(rscript, package, "TRUE")
    source = package / "R" / "moving.R"
    source.write_text(source.read_text().replace("/ width", "* width"))
    assert "out of date" in compile_package(rscript, package, "TRUE", status=1).stderr
    install = r_command("CMD", "INSTALL", package, status=1)
    assert "`window_mean` changed" in install.stdout + install.stderr


def test_files_of_others_are_left_alone(rscript, package):
    (package / "R" / "zzzz-tccq.R").write_text("mine <- 1\n")
    assert "zzzz-tccq.R" in compile_package(rscript, package, status=1).stderr
    assert (package / "R" / "zzzz-tccq.R").read_text() == "mine <- 1\n"
    assert not (package / "src").exists()


def test_a_package_is_read_as_r_installs_it(rscript, package):
    description = package / "DESCRIPTION"
    description.write_text(description.read_text().replace("UTF-8", "latin1"))
    (package / "R" / "_draft.R").write_text("stop('R does not install this file')\n")
    code = "# Größe\nhalf <- function(x) {\n  tccq::declare(type(x = double(1)))\n  %s\n}\n"
    (package / "R" / "half.R").write_text(code % "x / 2", encoding="latin1")
    compile_package(rscript, package)
    assert "_half" in (package / "src" / "tccq-kernels.c").read_text("utf-8")
    (package / "R" / "half.R").write_text(code % "'é'", encoding="latin1")
    assert "convert the package" in compile_package(rscript, package, status=1).stderr
