"""json_test.py ORRERY: what Python writes as JSON, Orrery reads and writes again, and Python must
then read the same values."""

import json
import math
import random
import struct
import subprocess
import sys
from itertools import product

ECHO = ("set_stream(user_output, encoding({encoding})), repeat,"
        " json_read{form}(user_input, Value, [end_of_file(end(file)), value_string_as({strings})]),"
        " ( Value == end(file) -> ! ; json_write{form}(user_output, Value, [width({width})]),"
        " put_char('\\x1e\\'), fail )")
CHARACTERS = [*range(0x180), 0x2028, 0xD7FF, 0xE000, 0xFEFF, 0xFFFD, 0xFFFF, 0x10000, 0x10FFFF]
EDGES: list[object] = [
    [sign * (2 ** bits + step) for sign in (1, -1) for bits in (0, 53, 60, 63, 64, 5000)
     for step in (-1, 0, 1)],
    [0.0, -0.0, 0.1, 1e15, 1e16, 1e22, 1e23, 5e-324, sys.float_info.min, sys.float_info.max],
    [chr(code) for code in CHARACTERS],
    {text: text for text in ("", "[]", "{}", "1", "-1", "null", "true", "</script>", "\r\n")},
    [[], {}, None, True, False],
]


def random_text(draw: random.Random) -> str:
    return "".join(map(chr, draw.choices(CHARACTERS, k=draw.randrange(20))))


def random_value(draw: random.Random, depth: int) -> object:
    match draw.randrange(5 if depth else 3):
        case 0:
            return draw.getrandbits(draw.randrange(1, 130)) * draw.choice((1, -1))
        case 1:
            number: float = struct.unpack("d", draw.randbytes(8))[0]
            return number if math.isfinite(number) else None
        case 2:
            return random_text(draw)
        case 3:
            return [random_value(draw, depth - 1) for _ in range(draw.randrange(6))]
    return {random_text(draw): random_value(draw, depth - 1) for _ in range(draw.randrange(6))}


def exactly(value: object) -> str:
    """Unlike ==, this tells 1 from 1.0 and True, and 0.0 from -0.0."""
    return json.dumps(value, sort_keys=True)


def main() -> int:
    draw = random.Random(1)
    values = EDGES + [random_value(draw, 4) for _ in range(500)]
    faults = 0
    for dialect, (form, strings), (encoding, escapes, width) in product(
            ("iso", "swi"), (("", "atom"), ("_dict", "string")),
            (("utf8", True, 72), ("utf8", False, 0), ("iso_latin_1", False, 20))):
        goal = ECHO.format(encoding=encoding, form=form, strings=strings, width=width)
        given = "\n".join(json.dumps(value, ensure_ascii=escapes) for value in values)
        written = subprocess.run([sys.argv[1], "--dialect", dialect, "-g", goal], check=True,
                                 input=given.encode(), stdout=subprocess.PIPE).stdout
        for value, text in zip(values, written.split(b"\x1e")[:-1], strict=True):
            if exactly(json.loads(text)) != exactly(value):
                print(f"{dialect}: {goal}\n    {exactly(value)}\n    {text!r}")
                faults += 1
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
