"""What the lab's own recording costs."""

from . import lab
from .page import Section, milliseconds, table

RUNS = 11


def recording() -> Section:
    rows = []
    for goal in ("magic(intertwined, 4)", "long_games(peg_by_peg)"):
        off, on = (subject.real[2] for subject in lab.measure(
            [lab.SOLVERS, "-g", goal], f"--workers 2 --record off,on --runs {RUNS}"))
        rows.append([f"`{goal}`", f"{on.hand_overs:,}", milliseconds(off.estimate("seconds")),
                     on.estimate("relative_time").as_ratio()])
    costs = table(["Goal", "Hand-overs", "Time without", "With it, as a multiple"], rows)
    return Section("Recording", f"""
        The lab records the scheduler's decisions, to draw its timelines. This table shows what the
        recording costs. Each goal runs {RUNS} times with it and {RUNS} times without, in turn, on
        two real workers.""", figures=[costs])
