"""Three Men's Morris, in which each side places three pieces and then moves them."""

from .base import Rules
from .grid import Symmetry
from .values import EMPTY, MARKS, IllegalMove, Move, Position, Refusal

PIECES = 3


class Morris(Rules):
    name = "morris"
    title = "Three Men's Morris"
    variants = (
        ("anywhere", "a piece moves to any empty square"),
        ("adjacent", "a piece moves one step along a line"),
    )
    summary = (
        "X moves first. Take turns to place your three pieces, then to move one of them. "
        "Three of yours in a row, column or diagonal win. "
        "The third occurrence of a position is a draw."
    )
    numbered = True
    moves_pieces = True
    symmetry = Symmetry.FULL

    def in_hand(self, cells: str, side: int) -> int:
        return PIECES - cells.count(MARKS[side])

    def _reaches(self, origin: int, square: int) -> bool:
        """Tell whether the rule lets a piece move from one square to the other."""
        if self.rule == "anywhere":
            return True
        return any(
            origin in line and square in line and abs(origin - square) == line.step
            for line in self.grid.lines
        )

    def moves(self, position: Position) -> list[Move]:
        placements = super().moves(position)
        if not self.must_move_a_piece(position):
            return placements
        mark = MARKS[position.side]
        return [
            Move(placement.square, mark, origin)
            for origin, cell in enumerate(position.cells)
            if cell == mark
            for placement in placements
            if self._reaches(origin, placement.square)
        ]

    def check(self, position: Position, move: Move) -> None:
        mark = MARKS[position.side]
        if move.origin is None:
            if self.must_move_a_piece(position):
                raise IllegalMove(f"{mark} has placed all three pieces, and must move one")
        elif not self.must_move_a_piece(position):
            raise IllegalMove(f"{mark} must place all three pieces before moving one")
        elif position.cells[move.origin] != mark:
            raise IllegalMove(f"square {self.square_name(move.origin)} holds no piece of {mark}'s")
        super().check(position, move)
        if move.origin is not None and not self._reaches(move.origin, move.square):
            raise IllegalMove(self.subtitle)

    def position_from(self, cells: str, side: int | None = None) -> Position:
        if max(map(cells.count, MARKS)) > PIECES:
            raise Refusal("each side has only three pieces")
        if len(cells) - cells.count(EMPTY) < 2 * PIECES:
            return super().position_from(cells, side)
        if len(self.runs(cells)) > 1:
            raise Refusal("both sides have a line")
        return Position(cells, side or 0)
