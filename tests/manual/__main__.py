"""Runs the manual's examples, and follows its links. docs/testing.md says how to write them."""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

from .links import broken_links
from .matching import Mismatch
from .pages import Block, Fault, blocks_of
from .reader import ROOT, Reader


def check(page: Path, options: argparse.Namespace) -> Counter[str]:
    """Reports a page's faults, and counts its blocks by how each is accounted for."""
    lines = page.read_text().split("\n")
    try:
        blocks = blocks_of(lines)
    except Fault as fault:
        print(f"{page}:{fault}")
        return Counter(["FAILED"])
    counts: Counter[str] = Counter()
    for fault_of_link in broken_links(page):
        print(f"{page}:{fault_of_link}")
        counts["FAILED"] += 1
    updates: list[tuple[Block, list[str]]] = []
    with tempfile.TemporaryDirectory() as scratch:
        reader = Reader(options.orrery.resolve(), Path(scratch))
        for block in blocks:
            try:
                account = reader.follow(block)
            except (Fault, OSError) as fault:
                account = "FAILED"
                print(f"{page}:{block.start + 1}: {fault}\n")
                if isinstance(fault, Mismatch) and options.update:
                    updates.append((block, fault.happened))
            counts[account] += 1
            if options.list:
                note = ", varies" if "varies" in block.marks else ""
                print(f"{page}:{block.start + 1}: {account}{note}")
        reader.leave_top_level()
    for block, happened in reversed(updates):
        indented = [(block.indent + line).rstrip() for line in happened]
        lines[block.start:block.start + len(block.lines)] = indented
        page.write_text("\n".join(lines))
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/check-manual", description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="by default, all of them")
    parser.add_argument("--orrery", type=Path, default=ROOT / "build/orrery")
    parser.add_argument("--list", action="store_true", help="say how each block is accounted for")
    parser.add_argument("--update", action="store_true",
                        help="where the output differs, write what happened into the page")
    options = parser.parse_args()
    manual = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    pages = options.pages or manual
    counts = sum((check(page, options) for page in pages), Counter[str]())
    print(", ".join(f"{account}: {count}" for account, count in sorted(counts.items())))
    return 1 if counts["FAILED"] else 0


if __name__ == "__main__":
    sys.exit(main())
