"""Has a system make a subject's calls, and turns what runner.pl writes into a line for each."""

import re

from .subjects import Call
from .systems import CannotRun, System, quote

# The marks that runner.pl and canonical.pl write, from Unicode's private use area.
BEGIN, END, OPEN, CLOSE, ATOM, STRING, FLOAT, STOP = map(chr, range(0xE000, 0xE008))

INFERENCES_OF_WRITTEN, INFERENCES_OF_DERIVED = 3_000_000, 40_000
LONGEST_OUTCOME = 20_000


def job(libraries: list[str], calls: list[Call]) -> str:
    lines = [f"use({library}).\n" for library in libraries]
    for call in calls:
        limit = INFERENCES_OF_DERIVED if call.is_derived else INFERENCES_OF_WRITTEN
        lines.append(f"try({quote(call.isolated_text)}, {limit}, ({call.undo})).\n")
    return "".join(lines)


def quoted(text: str, mark: str) -> str:
    return mark + repr(text + "'\"")[1:-4].replace("\\'", "'").replace(mark, "\\" + mark) + mark


def spell(match: re.Match[str]) -> str:
    kind, text = match[1], match[2]
    if kind == FLOAT:
        return repr(float(text)) if re.fullmatch(r"-?\d\.\d+e[-+]\d+", text) else f"float({text})"
    if kind == STRING:
        return quoted(text, '"')
    return text if re.fullmatch(r"[a-z]\w*|[-+*/\\^<>=~:.?@#&$]+", text) else quoted(text, "'")


def without_addresses(text: str) -> str:
    """Numbers written variables, such as _G123, in their order, and blanks written handles."""
    numbers: dict[str, int] = {}
    text = re.sub(r"<(\w+)>\((?:\d+,)?0x[0-9a-f]+\)", r"<\1>", text)
    text = re.sub(r"\b95(,71)?(,4[89]|,5[0-7])+\b", "95,48", text)  # The same, as a code list.
    return re.sub(r"(?<!\w)_[GL]?\d+\b",
                  lambda match: f"_{numbers.setdefault(match[0], len(numbers))}", text)


def outcome(call: Call, record: str) -> str:
    """A record alternates between the call's own output and events between OPEN and CLOSE."""
    record = without_addresses(record[:LONGEST_OUTCOME].replace(call.suffix, ""))
    events = []
    for place, part in enumerate(re.split(f"[{OPEN}{CLOSE}]", record)):
        if place % 2:
            events.append(re.sub(f"(?s)([{ATOM}{STRING}{FLOAT}])(.*?){STOP}", spell, part))
        elif part.removeprefix("\n" if place else ""):
            events.append("writes " + quoted(part.removeprefix("\n" if place else ""), '"'))
    return " ; ".join(events) or "fails"


def outcomes(system: System, libraries: list[str], calls: list[Call]) -> list[str]:
    """After a crash or a hang, a new process goes on with the next call."""
    found: list[str] = []
    while len(found) < len(calls):
        remaining = calls[len(found):]
        run = system.run("run_job", job(libraries, remaining))
        records = run.output.split(BEGIN + "\n")[1:]
        if not records:
            raise CannotRun(f"{system.name} made no call: {run.ending}\n{run.last_words}")
        for call, record in zip(remaining, records):
            found.append(outcome(call, record.partition(END)[0]) if END in record else run.ending)
    return found
