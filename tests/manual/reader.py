"""Does what a reader of one page would: saves its files, and types its queries and commands."""

import os
import re
import shlex
import subprocess
from pathlib import Path

from .matching import compare
from .pages import EXCUSES, Block, Fault
from .top_level import PATIENCE, PROMPT, TopLevel

ROOT = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("ORRERY_SHARED", ROOT.parent / "shared"))
EXAMPLES = "programs/embedding"  # which the build compiles and runs
FILE_NAME = re.compile(r"% ([\w./-]+\.pl)(, continued)?(?:: .*)?")
SEPARATOR = "\x1e"


class Reader:
    def __init__(self, orrery: Path, scratch: Path):
        self.folder = scratch / "orrery"
        self.folder.mkdir()
        (scratch / "shared").symlink_to(SHARED)
        (self.folder / "build").symlink_to(orrery.parent)
        for name in ("programs", "tests"):
            (self.folder / name).symlink_to(ROOT / name)
        self.environment = {
            name: value for name, value in os.environ.items() if name != "ORRERY_DIALECT"
        } | {
            "PATH": f"{orrery.parent}:{os.environ['PATH']}", "HOME": str(self.folder),
            "TERM": "dumb", "LC_ALL": "C.UTF-8", "TZ": "UTC", "INPUTRC": os.devnull,
        }
        self.program = ""
        self.top_level: TopLevel | None = None

    def leave_top_level(self) -> None:
        if self.top_level:
            self.top_level.close()
        self.top_level = None

    def follow(self, block: Block) -> str:
        """Checks a block, and says how it is accounted for."""
        marks = block.marks
        if "not run" in marks:
            if marks["not run"] not in EXCUSES:
                known = "".join(f"\n  {word}: {meaning}" for word, meaning in EXCUSES.items())
                raise Fault(f"the reason not to run a block must be one of:{known}")
            return f"not run ({marks['not run']})"
        if not all(is_present(need) for need in needs_of(block)):
            return "skipped"
        if "excerpt" in marks or block.language in ("c", "cpp", "python") and "file" not in marks:
            check_excerpt(block, marks.get("excerpt", EXAMPLES))
            return "excerpt"
        if block.language == "pycon":
            return "left to the Python package's tests"
        if block.language == "error":
            self.check_error(*block.lines)
            return "error"
        if "file" in marks or "append" in marks or block.language == "prolog":
            self.save(block)
            return "file"
        if block.language != "console" and any(PROMPT.match(line) for line in block.lines):
            compare(block.lines, self.converse(block.lines), marks)
            return "dialogue"
        if block.text.startswith("$ "):
            compare(block.lines, self.run_commands(block.lines), marks)
            return "commands"
        raise Fault("nothing runs this block: see \"The manual's examples\" in docs/testing.md")

    def save(self, block: Block) -> None:
        heading = FILE_NAME.fullmatch(block.text.partition("\n")[0])
        name = block.marks.get("file") or block.marks.get("append")
        name = name or (heading[1] if heading else "example.pl")
        path = self.folder / name
        if not path.resolve().is_relative_to(self.folder.resolve()):
            raise Fault(f"{name} is outside the page's own folder")
        path.parent.mkdir(parents=True, exist_ok=True)
        continues = "append" in block.marks or heading and heading[2]
        path.write_text((path.read_text() if continues else "") + block.text)
        if block.text.startswith("#!"):
            path.chmod(0o755)
        if block.language == "prolog":
            self.load(name, block)

    def load(self, name: str, block: Block) -> None:
        if any(PROMPT.match(line) for line in block.lines):
            raise Fault("queries belong in a ```text block, with their answers")
        self.leave_top_level()
        self.program = name
        complaints = self.shell(f"orrery -g halt {name} 2>&1 >/dev/null || echo status $?")
        if complaints and "faulty" not in block.marks:
            raise Fault(f"{name} does not load cleanly\n{complaints}")
        if not complaints and "faulty" in block.marks:
            raise Fault(f"{name} is marked as faulty, but loads cleanly")

    def check_error(self, goal: str, error: str) -> None:
        test = f"catch(({goal}), error(Raised, _), true), print(Raised), nl, "
        test += f"subsumes_term({error}, Raised), write(agreed)"
        output = self.shell(f"orrery {self.program} -g {shlex.quote(test)}")
        if not output.endswith("\nagreed"):
            raise Fault(f"{goal} does not raise {error}, but:\n{output}")

    def converse(self, lines: list[str]) -> list[str]:
        command_is_shown = lines[0].startswith("$ ")
        if command_is_shown or not self.top_level or self.top_level.ended:
            self.leave_top_level()
            command = lines[0][2:] if command_is_shown else f"orrery {self.program}"
            self.top_level = TopLevel(command, self.folder, self.environment)
        opening = self.top_level.opening()
        return ([lines[0], *opening] if command_is_shown else []) + self.top_level.replay(lines)

    def run_commands(self, lines: list[str]) -> list[str]:
        """The commands of a block share one shell, so `cd`, `export` and `$?` work."""
        commands = re.findall(r"^\$ ((?:.*\\\n)*.*)", "\n".join(lines), re.MULTILINE)
        script = f"next() {{ local status=$?; printf '{SEPARATOR}'; return $status; }}\n"
        outputs = self.shell(script + "".join(f"{each}\nnext\n" for each in commands))
        happened = []
        for command, output in zip(commands, outputs.split(SEPARATOR)):
            happened += f"$ {command}\n{output}".splitlines()
        return happened

    def shell(self, script: str) -> str:
        return subprocess.run(
            ["bash", "-c", script], cwd=self.folder, env=self.environment, timeout=PATIENCE,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            encoding="utf-8", errors="replace", check=False).stdout


def needs_of(block: Block) -> list[str]:
    marked = [block.marks[mark] for mark in ("needs", "page needs") if mark in block.marks]
    return marked + (["../shared"] if "../shared" in block.text else [])


def is_present(need: str) -> bool:
    optional = ("../shared", "builtins/formats", "builtins/tabling", "builtins/constraints",
                "cluster")
    if need not in optional:
        raise Fault(f"only these may be absent: {', '.join(optional)}")
    return (SHARED if need == "../shared" else ROOT / need).exists()


def check_excerpt(block: Block, places: str) -> None:
    """Layout aside, each piece between blank lines or lines of `...` must be in those files."""
    paths = [ROOT / place for place in places.split()]
    files = [file for path in paths for file in (path.iterdir() if path.is_dir() else [path])]
    source = "".join("".join(file.read_text().split()) for file in files if file.is_file())
    for piece in re.split(r"^ *(?:(?://|#|%)? *\.\.\.)?$", block.text, flags=re.MULTILINE):
        if "".join(piece.split()) not in source:
            raise Fault(f"this is not in {places}:\n{piece.strip()}")
