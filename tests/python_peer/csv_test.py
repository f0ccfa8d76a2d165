"""csv_test.py ORRERY: what Python writes as CSV, Orrery reads and writes again, and Python must
then read the same cells."""

import csv
import math
import os
import random
import struct
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from itertools import product

ORRERY = os.path.abspath(sys.argv[1])
CHARACTERS = ',;|\t""\r\n  \'=+-@0123456789.e\\aé\u00a0\u2028\ufeff\U0001f600'
ROWS = 2000
WIDTH = 4


def echoed(rows: Sequence[Sequence[object]], separator: str, quote_all: bool, reading: str,
           writing: str) -> list[list[str]]:
    with open("in.csv", "w", encoding="utf-8-sig", newline="") as file:
        quoting = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
        csv.writer(file, delimiter=separator, quoting=quoting).writerows(rows)
    given = f"separator({ord(separator)})"
    goal = (f"csv_read_file('in.csv', Rows, [{given}, {reading}]),"
            f" csv_write_file('out.csv', Rows, [{given}, {writing}])")
    subprocess.run([ORRERY, "-g", goal], check=True, stdin=subprocess.DEVNULL)
    with open("out.csv", encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def require_equal(found: Sequence[object], expected: Sequence[object]) -> None:
    for one, other in zip(found, expected, strict=True):
        if one != other:
            sys.exit(f"{other!r} came back as {one!r}")


def random_float(draw: random.Random) -> float:
    number: float = struct.unpack("d", draw.randbytes(8))[0]
    return number if math.isfinite(number) else 0.0


def main() -> None:
    draw = random.Random(1)
    texts = [["".join(draw.choices(CHARACTERS, k=draw.randrange(6))) for _ in range(WIDTH)]
             for _ in range(ROWS)]
    numbers = [(draw.getrandbits(draw.randrange(1, 130)) * draw.choice((1, -1)), random_float(draw))
               for _ in range(ROWS)]
    verbatim = "convert(false), strip(false), blank_rows(keep), formulas(keep)"
    for separator, quote_all in product(",;\t", (False, True)):
        require_equal(echoed(texts, separator, quote_all, verbatim, "formulas(keep)"), texts)
        again = echoed(numbers, separator, quote_all, "types([integer, float])", "bom(false)")
        require_equal([(int(whole), float(real)) for whole, real in again], numbers)

    formulas = [["=1+1", "@SUM(A1)", "-2+3", "+cmd", "-5", "a=b", "+46 70-123"]]
    require_equal(echoed(formulas, ",", False, verbatim, "bom(false)"),
                  [["'=1+1", "'@SUM(A1)", "'-2+3", "'+cmd", "-5", "a=b", "+46 70-123"]])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main()
