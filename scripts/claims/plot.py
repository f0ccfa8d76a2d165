"""Speed-up against workers as SVG, on logarithmic axes."""

from math import ceil, floor, log2
from xml.sax.saxutils import escape

from .lab import Subject

WIDTH, HEIGHT = 440, 260  # Inside the axes.
LEGEND = WIDTH + 24
COLOURS = ("#1f6fb5", "#d1495b", "#2a8c6b", "#e08e0b", "#7d6fd0", "#8c564b", "#d45fb0", "#17a2b8",
           "#7f8c1d", "#222222", "#f26b38")


def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'


def line(colour: str, *points: tuple[float, float], width: float = 1) -> str:
    listed = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{listed}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def speedup_plot(subjects: list[Subject]) -> str:
    powers = [log2(run.speedup) for subject in subjects
              for run in [*subject.simulated.values(), *subject.real.values()]]
    right = ceil(log2(max(subjects[0].simulated)))
    bottom, top = floor(min(powers) + 0.1), max(right, ceil(max(powers)))

    def at(workers: float, speedup: float) -> tuple[float, float]:
        return WIDTH * log2(workers) / right, HEIGHT * (top - log2(speedup)) / (top - bottom)

    parts = []
    for power in range(right + 1):
        x, _ = at(2 ** power, 1)
        parts += [line("#e6eaee", (x, 0), (x, HEIGHT)), text(x, HEIGHT + 16, str(2 ** power))]
    for power in range(bottom, top + 1):
        _, y = at(1, 2 ** power)
        parts += [line("#e6eaee", (0, y), (WIDTH, y)),
                  text(-7, y + 4, f"{'1/' if power < 0 else ''}{2 ** abs(power)}", "end")]
    parts += [line("#9aa5b1", at(1, 1), at(2 ** right, 2 ** right)),
              text(WIDTH / 2, HEIGHT + 36, "workers (lines: simulated; dots: real; grey: ideal)"),
              f'<g transform="rotate(-90)">{text(-HEIGHT / 2, -34, "speed-up")}</g>']
    for index, subject in enumerate(subjects):
        colour = COLOURS[index % len(COLOURS)]
        curve = [at(workers, run.speedup) for workers, run in sorted(subject.simulated.items())]
        x, y = at(2, subject.real[2].speedup)
        row = 8 + 20 * index
        parts += [line(colour, *curve, width=2),
                  f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="{colour}"/>',
                  line(colour, (LEGEND, row), (LEGEND + 18, row), width=3),
                  text(LEGEND + 25, row + 4, subject.name, "start")]
    return "\n".join([
        '<svg xmlns="http://www.w3.org/2000/svg" width="700" height="322" viewBox="-52 -14 700 322"'
        ' font-family="sans-serif" font-size="12" fill="#39434d">',
        '<rect x="-52" y="-14" width="700" height="322" fill="#fff"/>', *parts, "</svg>", ""])
