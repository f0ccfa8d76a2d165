"""The benchmark programs: where they are, what they must print, and standalone copies of them."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
CACHE = BUILD / "benchmarks"
SOURCES = ROOT / "programs" / "benchmarks"
SHARED = Path(os.environ.get("ORRERY_SHARED", ROOT.parent / "shared")).resolve()
LISTINGS = SHARED / "listings"

# How often each Master Mind listing plays its game, to last a few tenths of a second.
LISTING_ROUNDS = {"master0": 80, "master1": 10, "master2": 60, "master3_repaired": 10,
                  "master4": 200, "master5": 150, "master6": 50}


@dataclass(frozen=True)
class Program:
    """A goal, the file that defines it, and the last line that it must print."""

    name: str
    file: Path
    answer: str
    goal: str = "main"
    arguments: tuple[str, ...] = ()

    def header(self, field: str) -> str | None:
        return header_field(self.file, field)

    def variant(self, label: str, text: str) -> "Program":
        return replace(self, file=cached_text(f"{self.name}.{label}.pl", text))

    def repeated(self, times: int) -> "Program":
        """The goal several times in one process. The name differs, as do the files made from it."""
        return replace(self, name=f"{self.name}.{times}_times",
                       goal=f"forall(between(1, {times}, _), ({self.goal}))")

    def undeclared(self) -> "Program":
        """The same program without its parallel declarations, as any Prolog can load it."""
        text = re.sub(r"^:- parallel .*\n", "", with_includes(self.file), flags=re.MULTILINE)
        return self.variant("undeclared", text)


def header_field(file: Path, field: str) -> str | None:
    """The value of a comment line such as `% Answer: 42`."""
    match = re.search(rf"^% {field}: (.*)$", file.read_text(), flags=re.MULTILINE)
    return match[1] if match else None


def program_at(file: Path) -> Program:
    answer = header_field(file, "Answer")
    if answer is None:
        raise ValueError(f"{file} has no line '% Answer: ...'")
    return Program(file.stem, file, answer)


def programs_in(folder: str) -> list[Program]:
    return [program_at(file) for file in sorted((SOURCES / folder).glob("*.pl"))]


def listings(looped: bool = False) -> list[Program]:
    """Those of the Master Mind listings that are at hand."""
    programs = []
    for name, rounds in LISTING_ROUNDS.items():
        goal = f"forall(between(1, {rounds}, _), run)" if looped else "run"
        programs.append(Program(name, LISTINGS / f"{name}.pl", "done", f"{goal}, write(done), nl"))
    return [program for program in programs if program.file.exists()]


def with_includes(file: Path) -> str:
    return re.sub(r"^:- include\('(.*)'\)\.\n", lambda match: with_includes(file.parent / match[1]),
                  file.read_text(), flags=re.MULTILINE)


def cached_text(name: str, text: str) -> Path:
    """A file under build/ with this text. It keeps its date while the text stays the same."""
    file = CACHE / name
    if not file.exists() or file.read_text() != text:
        CACHE.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    return file


TWELVE_QUEENS = "findall(Q, queens(12, Q), _All), length(_All, Count)"


def twelve_queens() -> Program:
    return Program("12_queens", ROOT / "programs" / "queens.pl", "14200",
                   f"{TWELVE_QUEENS}, write(Count), nl")


def own_squares() -> Program:
    return program_at(SOURCES / "parallel" / "magic_squares.pl")


def squares() -> Program:
    """The 416 squares, by the published listing if it is at hand, or else by our own program."""
    listing = LISTINGS / "magic_squares.pl"
    if not listing.exists():
        return own_squares()
    goal = ("jupiter_digits(D), findall(S, jupiter_3([1|S], D, []), Squares), "
            "length(Squares, Count), write(Count), nl")
    program = Program("magic_squares_listing", listing, "416", goal)
    return program.variant("declared", ":- parallel select/3.\n" + listing.read_text())
