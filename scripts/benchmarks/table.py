"""Markdown tables, printed a row at a time as the figures come in."""

from collections.abc import Sequence


class Table:
    def __init__(self, caption: str, names: Sequence[str], least_width: int = 7,
                 first_width: int = 22) -> None:
        self.caption = caption
        self.names = names
        self.widths = [max(len(name), least_width if index else first_width)
                       for index, name in enumerate(names)]
        self.started = False

    def row(self, *cells: str) -> None:
        """The first row brings the caption and the heading, so an empty table prints nothing."""
        if not self.started:
            self.started = True
            print(f"\n{self.caption}\n")
            self.row(*self.names)
            self.row("-" * self.widths[0], *("-" * (width - 1) + ":" for width in self.widths[1:]))
        padded = [cell.rjust(width) if index else cell.ljust(width)
                  for index, (cell, width) in enumerate(zip(cells, self.widths, strict=True))]
        print("| " + " | ".join(padded) + " |", flush=True)


def seconds(value: float) -> str:
    return f"{value:.3f}"


def ratio(value: float) -> str:
    return f"{value:.2f}"


def percent(share: float) -> str:
    return f"{share:.0%}"


def change(new: float, old: float) -> str:
    return f"{new / old - 1:+.1%}"


def target(value: float | None) -> str:
    return "" if value is None else f"{value:.3g}"


def marked(cell: str, **marks: bool) -> str:
    """The cell, after the names of the marks that hold."""
    return " ".join([*(name for name, holds in marks.items() if holds), cell])
