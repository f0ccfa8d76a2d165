"""How each system runs a program."""

import os
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from .programs import BUILD, CACHE, ROOT, Program

# GNU Prolog has no collector and its stacks do not grow. Sizes are in KB, and must sum below 2 GB.
GNU_SIZES = (("GLOBALSZ", "1200000"), ("LOCALSZ", "400000"), ("TRAILSZ", "300000"),
             ("MAX_ATOM", "200000"))
GECODE_PARTS = ("minimodel", "search", "set", "float", "int", "kernel", "support")


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    answer: str | None  # The last line of standard output, if it is known.
    environment: tuple[tuple[str, str], ...] = ()
    copies: int = 1  # Independent processes, started together.
    folder: str | None = None  # The working directory, if not our own.
    time_limit: int | None = None  # In seconds.

    def twice_at_once(self) -> "Command":
        return replace(self, copies=2)

    def emulated(self) -> "Command":
        return replace(self, environment=(("ORRERY_NATIVE", "off"),))

    def on_two_cores(self) -> "Command":
        cores = ",".join(str(core) for core in sorted(os.sched_getaffinity(0))[:2])
        return replace(self, words=("taskset", "-c", cores, *self.words))

    def with_peak_memory(self) -> "Command":
        # A child of this interpreter would inherit its peak; a child of GNU time does not.
        return replace(self, words=("time", "-f", "peak kilobytes: %M", *self.words))


def orrery_command(*arguments: str, answer: str | None = None) -> Command:
    return Command((str(BUILD / "orrery"), *arguments), answer)


def orrery(program: Program, workers: int = 1, *options: str) -> Command:
    return orrery_command("-w", str(workers), "--stats", *options, str(program.file),
                          "-g", program.goal, "--", *program.arguments, answer=program.answer)


def swipl_command(*arguments: str, answer: str | None = None) -> Command:
    return Command(("swipl", "-O", "-q", "-f", "none", "-t", "halt", *arguments), answer)


def swipl(program: Program) -> Command:
    return swipl_command("-g", program.goal, str(program.undeclared().file), answer=program.answer)


def gplc(program: Program) -> Command:
    text = program.undeclared().file.read_text()
    source = program.variant("gplc", f"{text}\n:- initialization(({program.goal})).\n").file
    executable = compiled(["gplc", "--no-top-level"], source, [])
    return Command((str(executable),), program.answer, GNU_SIZES)


def plain_cpp(source: Path, answer: str) -> Command:
    compiler = [os.environ.get("CXX", "g++"), "-std=c++20", "-O2"]
    return Command((str(compiled(compiler, source, list(source.parent.glob("*.hpp")))),), answer)


def gecode(source: Path, answer: str) -> Command:
    compiler = [os.environ.get("CXX", "g++"), "-std=c++20", "-O2", "-DNDEBUG", f"-I{ROOT}"]
    libraries = [f"-lgecode{part}" for part in GECODE_PARTS]
    executable = compiled(compiler, source, list(source.parent.glob("*.hpp")), *libraries)
    return Command((str(executable),), answer)


def compiled(compiler: list[str], source: Path, headers: list[Path], *libraries: str) -> Path:
    executable = CACHE / f"{source.parent.name}.{source.name}.out"
    changed = max(file.stat().st_mtime for file in [source, *headers])
    if not executable.exists() or executable.stat().st_mtime < changed:
        CACHE.mkdir(parents=True, exist_ok=True)
        subprocess.run([*compiler, "-o", str(executable), str(source), *libraries],
                       check=True, capture_output=True, text=True)
    return executable
