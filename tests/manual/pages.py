"""Finds the code blocks of a Markdown page, and the marks that stand before them."""

import re
from dataclasses import dataclass

# Why a block may go unrun.
EXCUSES = {
    "synopsis": "the form of a call or command, with placeholders",
    "diagram": "a picture, or a layout",
    "build": "installs, builds or tests Orrery, as CI does",
    "slow": "a benchmark or a search that takes too long",
    "external": "needs a program or a service that is not ours",
}
BLOCK_MARKS = {"not run", "file", "append", "faulty", "excerpt", "needs", "varies"}
PAGE_MARKS = {"page needs"}

MARK = re.compile(r" *<!-- ([a-z ]+?)(?:: (.*?))? -->")
FENCE = re.compile(r"( *)(```+|~~~+)(\w*)")
CLAIM = re.compile(r"- `([^`]+)`\s+raises\s+`([^`]+)`")
INDENT = "    "


class Fault(Exception):
    """An example does not do what its page shows, or is not accounted for."""


@dataclass
class Block:
    start: int  # the index in the page of the first of `lines`
    indent: str
    language: str
    lines: list[str]
    marks: dict[str, str]

    @property
    def text(self) -> str:
        return "".join(line + "\n" for line in self.lines)


def blocks_of(lines: list[str]) -> list[Block]:
    """Fenced and indented blocks, and list items that say which error a goal raises."""
    blocks = []
    marks: dict[str, str] = {}
    page_marks: dict[str, str] = {}
    at = 0
    while at < len(lines):
        line = lines[at]
        end = at + 1
        if fence := FENCE.match(line):
            indent, ticks, language = fence.groups()
            while end < len(lines) and lines[end].strip() != ticks:
                end += 1
            if end == len(lines):
                raise Fault(f"{at + 1}: this block is never closed")
            body = [each.removeprefix(indent) for each in lines[at + 1:end]]
            blocks.append(Block(at + 1, indent, language, body, page_marks | marks))
            marks, end = {}, end + 1
        elif line.startswith(INDENT) and (at == 0 or ends_paragraph(lines[at - 1])):
            while end < len(lines) and (lines[end].startswith(INDENT) or not lines[end]):
                end += 1
            while not lines[end - 1]:
                end -= 1
            body = [each.removeprefix(INDENT) for each in lines[at:end]]
            blocks.append(Block(at, INDENT, "", body, page_marks | marks))
            marks = {}
        elif line.startswith("- ") and (claim := CLAIM.match("\n".join(lines[at:at + 3]))):
            blocks.append(Block(at, "", "error", list(claim.groups()), page_marks | marks))
            marks = {}
        elif mark := MARK.fullmatch(line):
            name, value = mark.groups("")
            if name not in BLOCK_MARKS | PAGE_MARKS:
                raise Fault(f"{at + 1}: unknown mark `{name}`")
            (page_marks if name in PAGE_MARKS else marks)[name] = value
        elif line and marks:
            raise Fault(f"{at + 1}: text stands between a mark and its block")
        at = end
    return blocks


def ends_paragraph(line: str) -> bool:
    return not line or line.startswith("#") or MARK.fullmatch(line) is not None
