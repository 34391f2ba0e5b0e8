"""Whether a side could still give mate."""

from rules.board import Board
from rules.material import lacks_mating_material, material_of


def can_mate(board: Board, color: int) -> bool:
    return not lacks_mating_material(material_of(board.squares), color)


def is_dead(board: Board, material: int) -> bool:
    return False
