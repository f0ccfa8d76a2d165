"""What the lab's own recording costs."""

from . import lab
from .page import Claim, Evidence, Section, milliseconds

RUNS = 11


def recording() -> Section:
    section = Section("Recording", f"""\
Each goal runs {RUNS} times with recording and {RUNS} times without, in turn, on two real workers.
The fastest runs are compared, since other load on the machine only adds time.""")
    evidence = []
    for goal in ("magic(intertwined, 4)", "mastermind(explicit_space)", "long_games(peg_by_peg)"):
        subjects = lab.measure(["recorded", "plain"], [str(lab.SOLVERS), "-g", goal],
                               f"--workers 2 --record on,off --runs {RUNS}")
        on, off = (subject.real[2] for subject in subjects.values())
        cost = on.fastest / off.fastest - 1
        evidence.append(Evidence(
            f"`{goal}`, {on.hand_overs:,} hand-overs",
            f"{milliseconds(on.fastest)} on, {milliseconds(off.fastest)} off: {cost:+.1%} "
            f"(medians: {on.seconds / off.seconds - 1:+.1%})", cost < 0.05))
    section.claims = [Claim("Recording costs under 5%", "on over off is below 1.05.", evidence)]
    return section
