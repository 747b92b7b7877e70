"""What the generator is asked for. The defaults are the paper's stage."""

from typing import Annotated

from game.errors import InputError
from game.settings import Settings, about

MARGIN = 10  # level columns at each end
SPACING = 7  # least distance between the starts of two steps or pits
FIRST_ENEMY = 20  # column


class Shape(Settings, frozen=True, kw_only=True):
    length: Annotated[int, about("Stage length", "Tiles in a generated stage.", 40, 3000)] = 150
    steps: Annotated[int, about("Steps", "Changes of ground level in a stage.", 0, 400)] = 9
    pits: Annotated[int, about("Pits", "Pits in a generated stage.", 0, 400)] = 2
    enemies: Annotated[int, about("Enemies", "Enemies in a generated stage.", 0, 400)] = 1

    def __post_init__(self) -> None:
        features = (self.length - 2 * MARGIN - 1) // SPACING + 1
        if self.steps + self.pits > features:
            raise InputError(
                f"A stage of length {self.length} has room for {features} steps and pits, "
                f"not {self.steps + self.pits}."
            )
        # An enemy needs three level tiles to its left: a step spoils 3 columns, a pit up to 7.
        room = max(self.length - MARGIN - FIRST_ENEMY - 3 * self.steps - 7 * self.pits, 0)
        if self.enemies > room:
            raise InputError(
                f"A stage of length {self.length} with {self.steps} steps and {self.pits} pits "
                f"has room for {room} enemies, not {self.enemies}."
            )
