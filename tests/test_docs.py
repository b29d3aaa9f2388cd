"""The examples in the docs run, and their links lead somewhere."""

import re

import pytest


@pytest.mark.parametrize("page, use", [
    ("README.md", "cat(tccq_stats(fast)$calls, tccq_stats(fast)$replays)"),
    ("docs/language.md", "f <- tccq_compile(smooth)\n"
                         "cat(f(c(1, 2), c(1, 1), matrix(0L, 3, 4)), tccq_stats(f)$replays)"),
])
def test_the_example_runs_natively(examples, rscript, page, use):
    example, = examples(page)
    assert rscript(example + use).stdout == "1 0"


def test_the_checker_prints_what_its_page_shows(root, run, tmp_path):
    text = (root / "docs/checking.md").read_text("utf-8")
    shown = text.partition("$ tccq check steps.R\n")[2].partition("```")[0]
    line = re.search(r"^  3 \| (.*)", shown, re.MULTILINE)[1]
    (tmp_path / "steps.R").write_text(f"steps <- function(x) {{\n\n{line}\n  x\n}}\n")
    assert run("tccq", "check", "steps.R", status=1, cwd=tmp_path).stdout == shown


def test_links_lead_to_files(root):
    links = [(page, target) for page in [root / "README.md", *root.glob("docs/*.md")]
             for target in re.findall(r"\]\(([\w./-]+\.(?:md|png))", page.read_text("utf-8"))]
    assert links
    assert [link for link in links if not (link[0].parent / link[1]).exists()] == []
