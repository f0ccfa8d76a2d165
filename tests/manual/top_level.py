"""Replays a dialogue at the top level, on a pseudo-terminal.

Nothing here waits for a fixed time. Orrery wants input when it has written a prompt and has taken
the terminal out of line mode. It wants a single key if it has also turned the signal keys off.
"""

import os
import pty
import re
import select
import signal
import termios
import time
from pathlib import Path

from .pages import Fault

PATIENCE = 15 * 60  # seconds, only so that a hang is reported
PROMPT = re.compile(r"(?:\[\w+\] )?\?- ")
KEY = re.compile(r"(?: \? ((?:\d+ )?\S+)| ([;.]))$")  # as the tracer, or an answer, echoes it
KEY_OF_WORD = {"spy": "+", "nospy": "-"}  # any other word's key is its first letter
END_OF_INPUT = "\x04"
LOCAL_MODES = 3


class TopLevel:
    def __init__(self, command: str, folder: Path, environment: dict[str, str]):
        self.process, self.terminal = pty.fork()
        if self.process == 0:
            os.chdir(folder)
            os.execvpe("bash", ["bash", "-c", f"stty cols 1000; {command}"], environment)
        self.unread = b""
        self.ended = False
        self.wait(after="")

    def close(self) -> None:
        os.killpg(self.process, signal.SIGKILL)
        os.waitpid(self.process, 0)
        os.close(self.terminal)

    def opening(self) -> list[str]:
        """What has been written before the first prompt, less the greeting."""
        return [line for line in self.take_lines() if line and not line.startswith("Orrery ")]

    def replay(self, lines: list[str]) -> list[str]:
        """Types the queries and keys that the lines show, and gives what the screen showed."""
        starts = [at for at, line in enumerate(lines) if PROMPT.match(line)]
        for start, end in zip(starts, starts[1:] + [len(lines)]):
            self.ask(PROMPT.sub("", lines[start], count=1), lines[start + 1:end])
        return self.take_lines()

    def ask(self, query: str, rest: list[str]) -> None:
        keys = [key[1] or key[2] for line in rest if (key := KEY.search(line))]
        self.enter(query)
        while not self.ended and not PROMPT.fullmatch(prompt := self.screen()[-1]):
            if not self.has_mode(termios.ISIG):
                word = keys.pop(0) if keys else "nodebug" if prompt.endswith("? ") else "."
                number, _, word = word.rpartition(" ")
                self.send(number + KEY_OF_WORD.get(word, word[0]))
            elif typed := next((line for line in rest if (line + " ").startswith(prompt)), None):
                rest = rest[rest.index(typed) + 1:]
                self.enter(typed[len(prompt):])
            else:
                self.send(END_OF_INPUT)

    def enter(self, line: str) -> None:
        if self.ended:
            raise Fault("Orrery has ended:\n" + "\n".join(self.screen()))
        self.send(line + "\n", after="\n")

    def send(self, keys: str, after: str = "") -> None:
        os.write(self.terminal, keys.encode())
        self.wait(after)

    def wait(self, after: str) -> None:
        """Reads until Orrery, having written `after`, has ended or wants input."""
        start, deadline = len(self.unread), time.monotonic() + PATIENCE
        while not self.ended:
            news = self.unread[start:]
            prompted = after.encode() in news and news.endswith(b" ")
            wants_input = prompted and not self.has_mode(termios.ICANON)
            if select.select([self.terminal], [], [], 0 if wants_input else 0.002)[0]:
                self.receive()
            elif wants_input:
                return
            if time.monotonic() > deadline:
                raise Fault("Orrery does not answer:\n" + "\n".join(self.screen()[-20:]))

    def receive(self) -> None:
        try:
            news = os.read(self.terminal, 65536)
        except OSError:  # which is how Linux says that the other side has closed
            news = b""
        self.unread += news
        self.ended = not news

    def has_mode(self, mode: int) -> bool:
        return bool(termios.tcgetattr(self.terminal)[LOCAL_MODES] & mode)

    def screen(self) -> list[str]:
        text = re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", self.unread.decode(errors="replace"))
        return [line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n")]

    def take_lines(self) -> list[str]:
        *lines, prompt = self.screen()
        self.unread = prompt.encode()
        return lines
