"""Starts a Prolog system on the runner, in a scratch folder, and outlives it."""

import os
import select
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .subjects import FOLDER

PROGRAM = [FOLDER / name for name in ("canonical.pl", "fixtures.pl", "runner.pl")]
SECONDS_OF_SILENCE = 5
MOST_BYTES = 16 << 20


class CannotRun(Exception):
    pass


@dataclass(frozen=True)
class Run:
    output: str
    ending: str  # How the process ended, in words that serve as the outcome of an unfinished call.
    last_words: str


@dataclass(frozen=True)
class System:
    name: str
    command: tuple[str, ...]

    def run(self, goal: str, job: str) -> Run:
        """Runs the goal in an empty folder, with the text `job` in the file ../job.pl."""
        with tempfile.TemporaryDirectory(prefix="orrery-differential-") as name:
            scratch = Path(name).resolve()
            (scratch / "work").mkdir()
            (scratch / "job.pl").write_text(job, encoding="utf-8")
            (scratch / "program.pl").write_bytes(b"".join(path.read_bytes() for path in PROGRAM))
            environment = {"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8", "TZ": "UTC",
                           "HOME": name, "TMP": name, "TMPDIR": name}
            with open(scratch / "errors", "wb") as errors, subprocess.Popen(
                [*self.command, "-g", goal, "../program.pl"], cwd=scratch / "work", env=environment,
                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors,
            ) as process:
                output, ending = watch(process)
            text = output.decode(errors="backslashreplace").replace(str(scratch), "/scratch")
            last_words = (scratch / "errors").read_bytes()[-600:].decode(errors="replace")
            return Run(text, ending, last_words.strip())


def watch(process: "subprocess.Popen[bytes]") -> tuple[bytes, str]:
    assert process.stdout
    output = bytearray()
    try:
        while select.select([process.stdout], [], [], SECONDS_OF_SILENCE)[0]:
            chunk = os.read(process.stdout.fileno(), 1 << 16)
            if not chunk:
                status = process.wait(SECONDS_OF_SILENCE)
                how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
                return bytes(output), f"CRASHES ({how})"
            output += chunk
            if len(output) > MOST_BYTES:
                return bytes(output), "HANGS (writes without end)"
    except subprocess.TimeoutExpired:
        pass
    finally:
        process.kill()
    return bytes(output), "HANGS"


def swipl() -> System:
    options = ("-q", "-f", "none", "--no-packs", "--no-tty", "--stack-limit=64m", "-t", "halt(2)")
    return System("swipl", ("swipl", *options))


def orrery(executable: Path, dialect: str) -> System:
    options = ("--dialect", dialect) if dialect else ()
    return System("orrery", (str(executable.resolve()), *options, "--memory-limit", "128M"))


def quote(text: str) -> str:
    """As a Prolog atom."""
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
