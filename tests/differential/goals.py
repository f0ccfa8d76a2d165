"""Finds the call under test in the text of a goal, and cuts it into its arguments."""

import re
from dataclasses import dataclass

ESCAPE = r"\\x[0-9a-fA-F]+\\|\\[0-7]+\\|\\."
QUOTED = "|".join(rf"{quote}(?:{ESCAPE}|{quote}{quote}|[^{quote}\\])*{quote}" for quote in "'\"`")
TOKEN = re.compile(rf"0'(?:{ESCAPE}|''|.)|{QUOTED}|@(?=[a-z'])|\w+|[-+*/\\^<>=~:.?@#&$]+|.")
NESTING = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


@dataclass(frozen=True)
class Goal:
    """`before` prepares the call `name(arguments)`, and `after` looks at what it did."""

    before: str
    name: str
    arguments: tuple[str, ...]
    after: str

    @property
    def text(self) -> str:
        arguments = f"({', '.join(self.arguments)})" if self.arguments else ""
        return f"{self.before}{self.name}{arguments}{self.after}"

    @property
    def indicator(self) -> str:
        """Such as `atom_length/2`, or `function max/2`."""
        name = self.name[1:-1].replace("\\\\", "\\") if self.name[0] == "'" else self.name
        kind = "function " if self.before.endswith(" is ") else ""
        return f"{kind}{name}/{len(self.arguments)}"


def variables(text: str) -> set[str]:
    return {token for token in TOKEN.findall(text) if re.match(r"[A-Z]|_\w", token)}


def depth(text: str) -> int:
    """How many brackets are open at the end of the text."""
    return sum(NESTING.get(token, 0) for token in TOKEN.findall(text))


def parse_goal(text: str) -> Goal:
    """The call under test is the one marked with @, or else the first."""
    tokens: list[str] = TOKEN.findall(text)
    mark = tokens.index("@") if "@" in tokens else -1
    before, name, rest = "".join(tokens[: max(mark, 0)]), tokens[mark + 1], tokens[mark + 2:]
    if not re.match(r"[a-z']", name):
        raise ValueError(f"no call under test in: {text}")
    if rest[:1] != ["("]:
        return Goal(before, name, (), "".join(rest))
    arguments, level = [""], 0
    for place, token in enumerate(rest[1:], 1):
        level += NESTING.get(token, 0)
        if level < 0:
            return Goal(before, name, tuple(map(str.strip, arguments)), "".join(rest[place + 1:]))
        if level == 0 and token == ",":
            arguments.append("")
        else:
            arguments[-1] += token
    raise ValueError(f"unbalanced brackets in: {text}")
