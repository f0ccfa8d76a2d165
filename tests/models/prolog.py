"""A Prolog process that answers one request after another, and starts again if it hangs or dies."""

import os
import select
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .model import Model, goal_text, posting_text
from .terms import list_of, text_of

DRIVER = str(Path(__file__).with_name("driver.pl"))
SECONDS_TO_START = 900
HANG = "hangs"

Row = tuple[str, ...]


@dataclass(frozen=True)
class Reply:
    rows: tuple[Row, ...] = ()
    mishap: str = ""  # Why there are no rows: an error, a hang or a crash.
    messages: str = field(default="", compare=False)


def clause_text(model: Model) -> str:
    return f"model({text_of(list_of(*model.variables()))}) :- {goal_text(model)}."


class Prolog:
    def __init__(self, command: Sequence[str], patience: float, folder: Path,
                 environment: Mapping[str, str] | None = None) -> None:
        self.command, self.patience, self.environment = command, patience, environment or {}
        self.name = " ".join([*map("=".join, self.environment.items()),
                              Path(command[0]).name, *command[1:]])
        self.folder = Path(tempfile.mkdtemp(dir=folder))
        self.process: subprocess.Popen[bytes] | None = None

    def solutions(self, model: Model) -> Reply:
        variables = text_of(list_of(*model.variables()))
        if not model.is_compiled:
            return self.ask(f"solutions({variables}, ({goal_text(model)}))")
        (self.folder / "model.pl").write_text(
            f":- style_check(-singleton).\n{clause_text(model)}\n")
        return self.ask(f"compiled('model.pl', {variables})")

    def domains(self, model: Model) -> Reply:
        """One row, or none if posting fails."""
        return self.ask(f"domains({text_of(list_of(*model.variables()))}, ({posting_text(model)}))")

    def hand_overs(self) -> int:
        """Since the process started."""
        rows = self.ask("solutions([Count], statistics(hand_overs, Count))").rows
        return int(rows[0][0]) if rows else 0

    def ask(self, request: str) -> Reply:
        if self.process is None:
            with open(self.folder / "messages", "wb") as messages:
                self.process = subprocess.Popen(
                    [*self.command, "-g", "main", "-g", "halt", DRIVER], bufsize=0,
                    stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=messages,
                    cwd=self.folder, env={**os.environ, **self.environment})
            greeting = self.exchange("solutions([], 1 #= 1)", SECONDS_TO_START)
            if greeting.mishap:
                self.kill()
                raise SystemExit(f"{self.name} {greeting.mishap} at once.\n{greeting.messages}")
        return self.exchange(request, self.patience)

    def exchange(self, request: str, seconds: float) -> Reply:
        assert self.process and self.process.stdin and self.process.stdout
        received = bytearray()
        try:
            self.process.stdin.write(f"{request}.\n".encode())
        except BrokenPipeError:
            return self.death()
        while not received.endswith(b"\n"):
            if not select.select([self.process.stdout], [], [], seconds)[0]:
                self.kill()
                return Reply(mishap=HANG)
            if not (part := self.process.stdout.read(1 << 16)):
                return self.death()
            received += part
        line = received.decode(errors="replace").strip()
        kind, *rows = line.split(";")
        if kind != "rows":
            return Reply(mishap=line)
        return Reply(tuple(tuple(row.split()) for row in rows))

    def death(self) -> Reply:
        status = self.close()
        return Reply(mishap=f"exits with status {status}", messages=self.messages())

    def messages(self) -> str:
        return (self.folder / "messages").read_text(errors="replace")[-6000:]

    def kill(self) -> None:
        if self.process:
            self.process.kill()
        self.close()

    def close(self) -> int:
        """Gives the exit status, by which a sanitizer may report."""
        process, self.process = self.process, None
        if process is None:
            return 0
        process.communicate()
        return process.returncode
