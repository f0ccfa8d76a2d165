"""Plots with error bars, drawn by gnuplot as SVG."""

import subprocess
from pathlib import Path

from .estimates import Estimate

Series = dict[str, list[tuple[float, Estimate]]]  # By name, points with their place across.

# Okabe and Ito's colours, which those who confuse red and green can tell apart.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]
MARKS = [7, 5, 9, 13, 11, 6, 4]


def plot(file: Path, series: Series, across: str, up: str, settings: str,
         joined: bool = True) -> str:
    """Writes the file, and gives the Markdown that shows it from the folder above."""
    curves = ", ".join(
        f"'-' with yerrorlines title '{name}' linecolor '{COLOURS[index]}' linewidth 1.4 "
        f"pointtype {MARKS[index]} pointsize 0.45" for index, name in enumerate(series))
    gap = "\n" if joined else "\n\n"  # A blank line breaks a curve.
    rows = "".join(
        gap.join(f"{place} {each.value} {each.low} {each.high}" for place, each in points)
        + "\ne\n" for points in series.values())
    script = f"""set terminal svg size 820,420 noenhanced font 'sans-serif,13' background '#ffffff'
        set key outside right top Left reverse title 'Bars: 95% intervals' spacing 1.2
        set grid ytics linecolor '#d9dee3' dashtype solid
        set xlabel '{across}'
        set ylabel '{up}'
        {settings}
        plot {curves}\n{rows}"""
    file.write_bytes(subprocess.run(["gnuplot"], input=script.encode(), stdout=subprocess.PIPE,
                                    check=True).stdout)
    return f"![{up[0].upper()}{up[1:]}, against {across}]({file.parent.name}/{file.name})"
