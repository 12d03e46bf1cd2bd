"""The manual's links and file names lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall("^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_the_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_source_files_and_folders_named_exist():
    tops = ("src", "tests", "tools", "benchmarks")
    paths = [f"/{path.relative_to(ROOT).as_posix()}" for top in tops for path in (ROOT / top).rglob("*")]
    text = "".join(map(prose, PAGES))
    named = set(re.findall(r"`(?:python )?(\w[\w/-]*(?:\.py|\.js|\.po|/))[` ]", text))
    the_readers_own = {"careful.py", "solutions/"}
    missing = {name for name in named if not any(path.endswith(f"/{name.rstrip('/')}") for path in paths)}
    assert missing == the_readers_own


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name}) |" not in prose(PAGES[0])] == []


def test_the_manual_has_at_most_22_pages():
    assert len(list((ROOT / "docs").rglob("*.md"))) <= 22
