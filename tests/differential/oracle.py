"""SWI-Prolog's side of the comparison, kept under build/ by a hash of all that decides it."""

import functools
import hashlib
import json
import os
import subprocess
from collections.abc import Callable

from .outcomes import job, outcomes
from .subjects import FOLDER, Subject
from .systems import PROGRAM, swipl

CACHE = FOLDER.parent.parent / "build" / "differential"


@functools.cache
def circumstances() -> bytes:
    version = subprocess.run(["swipl", "--version"], capture_output=True, check=True).stdout
    sources = [*PROGRAM, FOLDER / "outcomes.py", FOLDER / "systems.py"]
    return version + b"".join(path.read_bytes() for path in sources)


def cached(name: str, question: str, ask: Callable[[], list[str]]) -> list[str]:
    key = hashlib.sha256(circumstances() + question.encode()).hexdigest()[:16]
    path = CACHE / f"{name}-{key}.json"
    if not path.exists():
        answer = json.dumps(ask(), indent=0)
        CACHE.mkdir(parents=True, exist_ok=True)
        for stale in CACHE.glob(f"{name}-*.json"):
            stale.unlink(missing_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}")
        unfinished.write_text(answer)
        unfinished.replace(path)
    return list(json.loads(path.read_text()))


def expected_outcomes(subject: Subject) -> list[str]:
    return cached(subject.name, job(subject.libraries, subject.calls),
                  lambda: outcomes(swipl(), subject.libraries, subject.calls))
