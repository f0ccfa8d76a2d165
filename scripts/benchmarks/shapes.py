"""The rows of the sweep: each shape of search at each grain, with the least that it should gain."""

from dataclasses import dataclass

from .programs import SOURCES, Program

INFERENCES = 10_000_000
LEAST_LEAVES = 1000


@dataclass(frozen=True)
class Shape:
    name: str
    grain: int  # Inferences a leaf.
    on_8: float
    on_64: float
    inferences: int = INFERENCES

    def program(self, scale: int = 1) -> Program:
        leaves = max(LEAST_LEAVES, scale * self.inferences // self.grain)
        return Program(f"{self.name} {self.grain}", SOURCES / "sweep" / "shapes.pl", "correct",
                       arguments=(self.name, str(self.grain), str(leaves)))


SHAPES = [
    *(Shape(name, grain, *((6, 20) if grain == 20 else (7, 30)))
      for name in ("between", "nested") for grain in (20, 300, 1000, 10_000, 100_000)),
    *(Shape(name, 300, 6, 15) for name in ("member", "facts", "atoms", "maplist")),
    Shape("first", 1000, 6, 20),
    *(Shape(name, *row) for name in ("integers", "odometer", "pile")
      for row in ((30, 4, 5), (100, 5.5, 12), (1000, 6.5, 25))),
    Shape("searches", 300, 5, 7, inferences=40 * 300_000),
]
