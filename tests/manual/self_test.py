"""The checker passes true examples, and fails each kind of false one."""

import subprocess
import sys
import tempfile


def block(language: str, *lines: str, mark: str = "") -> str:
    return "\n".join([f"<!-- {mark} -->" if mark else "", f"```{language}", *lines, "```", ""])


PROGRAM = block("prolog", "% p.pl", "p(1).", "p(2).")
TIMED = "$ echo took $RANDOM ms"

TRUE = [
    PROGRAM + block("text", "?- p(X).", "X = 1 ;", "X = 2.", "", "?- p(X),", "|  true.", "X = 1 ."),
    PROGRAM + block("prolog", "% p.pl, continued", "p(3).") + block("text", "?- p(1).", "true."),
    block("text", "?- assertz(q).", "true.") + block("text", "?- q.", "true."),
    block("text", "$ orrery --dialect swi", '?- string("a").', "true.", "", "?- halt."),
    block("text", "?- read(X).", "|: a.", "X = a."),
    block("text", "?- print(_), nl.", "_1", "true."),
    block("csv", "a,b", mark="file: t.csv") + block("console", "$ cat \\", "  t.csv", "a,b"),
    block("console", "$ orrery -g 'halt(3)'", "$ echo $?", "3"),
    block("console", "$ seq 5", "1", "...", "5", "$ echo a b", "a ..."),
    block("console", TIMED, "took 1.5 s", mark="varies"),
    block("console", "$ echo gain $((7 + 0)).2", "gain 7.6", mark="varies: 7.6"),
    block("prolog", "p(X).", mark="faulty"),
    block("cpp", "orrery::Engine", "  engine;"),
    block("", "orrery FILE", mark="not run: synopsis"),
    "Text.\n\n    $ echo a\n    a\n",
    "# The `a_b/3` rule\n## Twice\n## Twice\n[1](#the-a_b3-rule) [2](#twice-1) [3](.)\n",
    "`[X](no.md)` [4](https://example.org/no.md)\n" + block("console", "$ : '[X](no.md)'"),
    "- `atom_length(_, _)` raises\n  `instantiation_error`: it is unbound.",
]
FALSE = [
    "- `atom_length(_, _)` raises `type_error(_, _)`.",
    "- `atom_length(a, _)` raises `instantiation_error`.",
    PROGRAM + block("text", "?- p(X).", "X = 1 ;", "X = 3."),
    PROGRAM + block("text", "?- p(X).", "X = 1."),
    PROGRAM + block("text", "?- p(2).", "true ;", "false."),
    block("text", "?- writeln(a).", "true."),
    block("text", "?- true"),
    block("text", "?- halt.", "", "?- true.", "true."),
    block("prolog", "p(X)."),
    block("prolog", "p(."),
    block("prolog", "?- true."),
    block("prolog", "p(1).", mark="faulty"),
    block("prolog", "% ../p.pl", "p(1)."),
    block("console", "$ echo a >&2"),
    block("console", "$ seq 5", "1", "...", "4"),
    block("console", TIMED, "took 1.5 s"),
    block("console", TIMED, "lost 1.5 s", mark="varies"),
    block("console", "$ echo gain $((1 + 0)).2", "gain 7.6", mark="varies: 7.6"),
    block("console", "$ echo gain 7", "gain 7", mark="varies: 8"),
    block("console", "$ true", mark="needs: nothing"),
    block("console", "$ true", mark="vary"),
    block("cpp", "orrery::Motor motor;"),
    block("sh", "orrery"),
    block("", "orrery", mark="not run: lazy"),
    "Text.\n\n    orrery\n",
    "```console\n$ true\n",
    "A link [over\ntwo lines](no-such-page.md).\n",
    "# Once\n[1](#once-1)\n",
    "[1](#comment)\n" + block("", "# Comment", mark="not run: diagram"),
]


def judged_rightly(page: str, is_true: bool) -> bool:
    with tempfile.NamedTemporaryFile("w", suffix=".md") as file:
        print(page, file=file, flush=True)
        run = subprocess.run([sys.executable, "-m", "manual", "--orrery", sys.argv[1], file.name],
                             capture_output=True, text=True, check=False)
    if run.returncode == (0 if is_true else 1) and not run.stderr:
        return True
    print(f"This should {'pass' if is_true else 'fail'}:\n{page}\n{run.stdout}{run.stderr}")
    return False


if __name__ == "__main__":
    sys.exit(not all([judged_rightly(page, page in TRUE) for page in TRUE + FALSE]))
