"""The examples in the docs run, and their links lead somewhere."""

import re

import pytest


@pytest.mark.parametrize("page, use", [
    ("README.md", "cat(tccq_stats(fast)$calls, tccq_stats(fast)$replays)"),
    ("docs/language.md", "f <- tccq_compile(smooth)\n"
                         "cat(f(c(1, 2), c(1, 1), matrix(0L, 3, 4)), tccq_stats(f)$replays)"),
])
def test_the_example_runs_natively(root, rscript, page, use):
    text = (root / page).read_text(encoding="utf-8")
    example, = re.findall(r"^```r\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert rscript(example + use).stdout == "1 0"


def test_links_lead_to_files(root):
    links = [(page, target) for page in [root / "README.md", *root.glob("docs/*.md")]
             for target in re.findall(r"\]\(([\w./-]+\.(?:md|png))", page.read_text("utf-8"))]
    assert links
    assert [link for link in links if not (link[0].parent / link[1]).exists()] == []
