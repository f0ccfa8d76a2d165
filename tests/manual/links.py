"""Checks that a page's links lead to files that exist, and to headings that those files have."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from .pages import blocks_of

CODE = re.compile(r"(`+)(?!`).*?(?<!`)\1(?!`)")
LINK = re.compile(r"\]\(([^()\s]+)\)")
HEADING = re.compile(r"#+ (.*)")


def prose_of(page: Path) -> list[str]:
    """The page's lines, with those of its code blocks left empty."""
    lines = page.read_text().split("\n")
    for block in blocks_of(lines):
        lines[block.start:block.start + len(block.lines)] = [""] * len(block.lines)
    return lines


def anchors_of(page: Path) -> set[str]:
    """The names that GitHub gives to the headings. A repeated one gets -1, -2 and so on."""
    headings = (heading[1] for line in prose_of(page) if (heading := HEADING.fullmatch(line)))
    names = Counter(re.sub(r"[^\w\- ]", "", LINK.sub("", heading).lower()).replace(" ", "-")
                    for heading in headings)
    return {f"{name}-{repeat}" if repeat else name
            for name, count in names.items() for repeat in range(count)}


def broken_links(page: Path) -> Iterator[str]:
    """Each as `LINE: what is wrong`. Links to other sites are not followed."""
    for number, line in enumerate(prose_of(page), start=1):
        for link in map(urlsplit, LINK.findall(CODE.sub("", line))):
            if link.scheme:
                continue
            target = page.parent / unquote(link.path) if link.path else page
            if not target.exists():
                yield f"{number}: this links to {link.path}, which does not exist"
            elif link.fragment and target.suffix == ".md":
                if link.fragment not in anchors_of(target):
                    yield f"{number}: {target.name} has no heading for #{link.fragment}"
