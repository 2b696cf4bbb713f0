"""Drawing the board. Every state has characters of its own, so none rests on colour."""

from ..rules import EMPTY, Move
from ..rules.grid import Grid
from ..session.words import value_sign
from ..tuples import NamedTuple
from .frame import Area, Frame, Style, window
from .view import View

CURSOR, LAST_MOVE, WINNING, HELD = "[]", "()", "**", "<>"
# Where a square has room for one pair of brackets, the cursor takes on what it covers.
CURSOR_OVER = {LAST_MOVE: "{}", WINNING: "##", HELD: HELD}
MARK_STYLES: dict[str, Style] = {EMPTY: "dim", "X": "cross", "O": "nought"}
SIGN_STYLES: dict[str, Style] = {"+": "good", "=": "bold", "?": "dim", "-": "bad"}  # best first

Glyph = tuple[str, Style]  # one character


class Shape(NamedTuple):
    """The room that one square takes."""

    height: int
    width: int

    def box(self, grid: Grid, rows: int, columns: int) -> tuple[int, int]:
        """The height and width of so many squares, with their border and coordinates."""
        return (rows - 1) * self.height + 4, columns * self.width + len(str(grid.rows - 1)) + 3


SHAPES = (Shape(2, 5), Shape(1, 5), Shape(1, 3))


def draw_board(frame: Frame, view: View, room: Area, shape: Shape) -> Area:
    """Centre the board in the room, scrolled to the cursor if need be. Gives the part used."""
    game = view.session.game
    grid = game.rules.grid
    reviewing = view.session.review
    focus = game.last_move.square if reviewing and game.last_move else view.cursor
    focus_x, focus_y = grid.point(focus)
    least_height, margin = shape.box(grid, 1, 0)
    rows = window(grid.rows, max(1, (room.height - least_height) // shape.height + 1), focus_y)
    columns = window(grid.columns, max(1, (room.width - margin) // shape.width), focus_x)
    height, width = shape.box(grid, len(rows), len(columns))
    top = room.top + max(0, room.height - height + 1) // 2
    left = room.left + max(0, room.width - width - margin + 2) // 2
    inside = Area(top + 2, left + margin - 1, height - 3, width - margin)
    _draw_border(frame, inside, grid, rows, columns)

    squares = _Squares(view, None if reviewing else view.cursor, shape.width)
    for column, x in enumerate(columns):
        label_x = inside.left + column * shape.width + shape.width // 2 + 1 - len(str(x))
        frame.put(top, label_x, str(x), "bold" if x == focus_x else "dim")
    for row, y in enumerate(rows):
        screen_y = inside.top + row * shape.height
        frame.put(screen_y, left, f"{y:>{margin - 3}}", "bold" if y == focus_y else "dim")
        for column, x in enumerate(columns):
            square, screen_x = grid.square(x, y), inside.left + column * shape.width
            glyphs = squares.glyphs(square)
            for at, glyph in enumerate(glyphs, screen_x + (shape.width - len(glyphs)) // 2):
                frame.put(screen_y, at, *glyph)
            frame.mark_target(Area(screen_y, screen_x, *shape), square)
            if square == focus:
                frame.place_caret(screen_y, screen_x + shape.width // 2)
    return Area(top, left, height, width)


def _draw_border(frame: Frame, inside: Area, grid: Grid, rows: range, columns: range) -> None:
    left, right = inside.left - 1, inside.left + inside.width
    frame.put(inside.top - 1, left, f"┌{'─' * inside.width}┐", "dim")
    frame.put(inside.bottom, left, f"└{'─' * inside.width}┘", "dim")
    for y in range(inside.top, inside.bottom):
        frame.put(y, left, "│", "dim")
        frame.put(y, right, "│", "dim")
    middle_y, middle_x = inside.top + inside.height // 2, inside.left + inside.width // 2
    for hidden, y, x, arrow in (
        (rows.start > 0, inside.top - 1, middle_x, "▲"),
        (rows.stop < grid.rows, inside.bottom, middle_x, "▼"),
        (columns.start > 0, middle_y, left, "◀"),
        (columns.stop < grid.columns, middle_y, right, "▶"),
    ):
        if hidden:
            frame.put(y, x, arrow, "bold")


class _Squares:
    """What each square shows."""

    def __init__(self, view: View, cursor: int | None, width: int) -> None:
        session = view.session
        game = session.game
        self._rules, self._position = game.rules, game.position
        self._cursor, self._width = cursor, width
        self._hint, self._ratings = session.hint, session.ratings
        runs = game.outcome.runs if game.outcome else ()
        self._states: dict[str, set[int | None]] = {
            WINNING: {game.rules.grid.square(*point) for run in runs for point in run},
            HELD: {view.held},
            LAST_MOVE: {game.last_move.square if game.last_move else None},
        }
        # The moves that selecting each square would lead to.
        self._moves: dict[int, list[Move]] = {}
        if view.held is not None or self._ratings is not None:
            for move in game.rules.moves(game.position):
                if move.origin == view.held:
                    self._moves.setdefault(move.square, []).append(move)
                elif view.held is None and move.origin is not None:
                    self._moves.setdefault(move.origin, []).append(move)

    def glyphs(self, square: int) -> list[Glyph]:
        glyphs = self._content(square)
        pairs = [pair for pair, squares in self._states.items() if square in squares]
        if WINNING in pairs:
            glyphs = [(glyphs[0][0], "win")]
        room = (self._width - len(glyphs)) // 2
        selected = square == self._cursor
        if selected and room == 0:
            return [(text, "cursor") for text, _ in glyphs]
        if selected:
            covered = CURSOR_OVER[pairs[0]] if pairs and room == 1 else CURSOR
            pairs = [*pairs[: room - 1], covered]
        for pair in pairs[:room]:
            style: Style = "win" if pair == WINNING else "bold"
            glyphs = [(pair[0], style), *glyphs, (pair[1], style)]
        return glyphs

    def _content(self, square: int) -> list[Glyph]:
        cell = self._position.cells[square]
        mark: Glyph = (self._rules.show(cell), MARK_STYLES[cell])
        if self._hint and self._hint[0].square == square:
            move, proven = self._hint
            flag: Glyph = ("!", "good") if proven else ("?", "dim")
            return [flag, (self._rules.show(move.mark).lower(), "bold"), flag]
        moves = self._moves.get(square)
        if not moves:
            return [mark]
        if self._ratings is None:
            return [("+", "good")]
        signs = [value_sign(self._ratings.get(move), self._position.side) for move in moves]
        if cell != EMPTY:  # a piece is as good as its best move
            best = min(signs, key=list(SIGN_STYLES).index)
            return [(" ", "plain"), mark, (best, SIGN_STYLES[best])]
        glyphs = [(sign, SIGN_STYLES[sign]) for sign in signs]
        return glyphs if len(glyphs) == 1 else [glyphs[0], (EMPTY, "dim"), glyphs[1]]
