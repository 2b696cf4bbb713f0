"""The moves of a saved game or of one pasted line, however they are numbered and spaced."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from ..game import Game, Node
from ..rules import DRAW, SIDES, Refusal, Rules, UnreadableMove
from ..rules.notation import BOARD_LIKE, parse_move, side_named, tidy_move
from .lines import BadLine, FileLine, fold
from .writer import MAX_MOVES, MAX_NESTING

MOVE_NUMBER = r"(?:^|(?<=[ ,;]))([0-9]{1,6})(?:[.:] |\) ?)"
# What the move panel, lists and spreadsheets put around a move. After "3" alone, a full stop
# makes a move number.
BEFORE_A_MOVE, AFTER_A_MOVE = ' ,;"*>▶►', " ?!+"
FULL_STOP = r"([a-z]|\d \d+ \d)\.$"
RESIGNATION = r"(\w+) resign(?:s|ed)"
RESULT = r"(?:result:? )?(?:(\w+) (?:wins|won)|(?:it is a |a )?drawn?)[.!]?"


class Group(NamedTuple):
    """A bracket, or the moves that follow one move number."""

    line: FileLine
    number: int | None
    text: str


def groups_in(line: FileLine, text: str) -> Iterator[Group]:
    for part in re.split(r"([\[\]])", text) if "[" in text or "]" in text else [text]:
        first, *rest = re.split(MOVE_NUMBER, part.lstrip(BEFORE_A_MOVE))
        for number, moves in zip([None, *rest[::2]], [first, *rest[1::2]], strict=True):
            if moves := moves.strip(' ,;"'):
                bare = re.sub(FULL_STOP, r"\1", moves).rstrip(AFTER_A_MOVE)
                yield Group(line, int(number) if number else None, bare or moves)


def play_moves(game: Game, text: str) -> None:
    """One move or several. Commas may part the moves, or the parts of a move."""
    if not re.search(r"[,;]|[xo].*[xo]", text):
        game.explore(tidy_move(game.rules, game.position, text))
        return
    marked = re.sub(r"([xo])", r",\1" if text[0] in "xo" else r"\1,", text)
    pieces = [piece for each in re.split("[,;]", marked) if (piece := each.strip(" ?!"))]
    at = 0
    while at < len(pieces):
        move, used = _longest_move(game, pieces[at : at + 4])
        game.explore(move)
        at += used


def _longest_move(game: Game, pieces: list[str]) -> tuple[str, int]:
    rules, position = game.rules, game.position
    placing = rules.in_hand(position.cells, position.side) != 0
    bare = next((at for at, piece in enumerate(pieces) if " " in piece), len(pieces))
    if not pieces[0][-1].isalpha() and " " in pieces[0] and pieces[1:2] in (["x"], ["o"]):
        bare = 2  # "2 2, x"
    elif bare < len(pieces) and re.fullmatch(r"\d+ [xo]", pieces[bare]) and not rules.numbered:
        bare += 1  # "2, 2 x"
    for used in range(bare, 1, -1):
        try:
            move = tidy_move(rules, position, " ".join(pieces[:used]))
        except UnreadableMove:
            continue
        if placing == (parse_move(rules, position, move).origin is None):
            return move, used
    return tidy_move(rules, position, pieces[0]), 1


class Replay:
    """Plays groups into a game. A side line in brackets starts from where it stands."""

    def __init__(self, game: Game, version: int) -> None:
        self.game, self._version = game, version
        self.last_nodes: dict[int, Node] = {}  # by line number
        self._forks: list[tuple[Node, FileLine]] = []
        self._numbered: list[tuple[Group, int]] = []  # each with the moves made before it
        self._has_ended, self._moves_read = False, 0

    def play(self, groups: Iterable[Group], commented_out: list[Group]) -> None:
        most = 3 * MAX_MOVES  # each may have its two brackets
        for count, group in enumerate(_in_order(list(islice(groups, most + 1)))):
            with group.line.blamed():
                self._take(group)
                if count == most or self._moves_read > MAX_MOVES:
                    raise Refusal(f"a file holds at most {MAX_MOVES:,} moves")
        if self._forks:
            raise self._forks[-1][1].refusal("this side line is never closed by ]")
        self._check_numbers(commented_out)

    def _take(self, group: Group) -> None:
        game, text = self.game, group.text
        if result := text[-1] in "nsw" and re.fullmatch(RESULT, text):
            self._check_result(result[1])
        elif self._has_ended:
            raise Refusal("the game has ended, and a file holds one")
        elif text in "[]":
            self._bracket(group)
        elif resignation := re.fullmatch(rf"(?:(.*)[,;] ?)?{RESIGNATION}", text):
            self._need_format_2("a resignation")
            if resignation[1]:
                self._take(group._replace(text=resignation[1]))
            if self._forks or (side := side_named(game.rules, resignation[2])) is None:
                raise Refusal("the game's own line may end with p1 resigns or p2 resigns")
            game.resign(side)
        else:
            before = game.node
            if group.number is not None:
                self._numbered.append((group, game.ply))
            play_moves(game, text)
            self.last_nodes[group.line.number] = node = game.node
            self._moves_read += node.ply - before.ply
            fork = self._forks[-1][0] if self._forks else None
            while node is not before and node.parent and node.parent is not fork:
                node.promote()  # over any side lines that came before it
                node = node.parent

    def _need_format_2(self, what: str) -> None:
        if self._version < 2:
            raise Refusal(f"{what} needs '# format: 2' at the top")

    def _bracket(self, group: Group) -> None:
        self._need_format_2("a side line")
        if self.game.resigned is not None:
            raise Refusal("side lines go above a resignation")
        if group.text == "[":
            if len(self._forks) == MAX_NESTING:
                raise Refusal(f"side lines nest at most {MAX_NESTING} deep")
            self._forks.append((self.game.node, group.line))
        elif not self._forks:
            raise Refusal("there is no side line to close")
        else:
            fork, _ = self._forks.pop()
            while self.game.node is not fork:
                self.game.undo()
            self.game.undone = []

    def _check_result(self, winner: str | None) -> None:
        game, self._has_ended = self.game, True
        side = side_named(game.rules, winner) if winner else None
        if winner and side is None:
            raise Refusal("a result is P1 WINS, P2 WINS or DRAW")
        if game.outcome is None:
            raise Refusal("the moves above do not finish the game")
        if game.outcome.result != (DRAW if side is None else SIDES[side]):
            raise Refusal(f"the moves above end otherwise: {game.outcome.reason}")

    def _check_numbers(self, commented_out: list[Group]) -> None:
        """One scheme must explain them all, with or without the moves that are commented out."""
        worst: Group | None = None
        for skipped in ([], [group.line.number for group in commented_out[:99]]):
            for first, moves_each in ((1, 1), (1, 2), (0, 1), (0, 2), (1, MAX_MOVES)):
                for group, before in self._numbered:
                    before += sum(number < group.line.number for number in skipped)
                    if group.number != first + before // moves_each:
                        worst = max(worst or group, group, key=lambda each: each.line.number)
                        break
                else:
                    return
        assert worst
        raise worst.line.refusal(f"move number {worst.number} is out of turn; is a move missing?")


def _in_order(groups: list[Group]) -> list[Group]:
    """Numbers that run down two columns, or backwards, give the order."""
    ending = [group for group in groups[-1:] if group.number is None]
    moves = groups[: len(groups) - len(ending)]
    numbers = [group.number for group in moves if group.number is not None]
    if len(set(numbers)) == len(moves) and any(a > b for a, b in pairwise(numbers)):
        return sorted(moves, key=lambda group: group.number or 0) + ending
    return groups


def game_from_line(rules: Rules, text: str) -> Game:
    """A board, moves with commas between them, or a board and then such moves."""
    board, _, moves = text.partition(",")
    if not re.search(BOARD_LIKE, board):
        board, moves = "", text
    game = Game(*rules.spec, board or None)
    line = FileLine(1, text, fold(moves), "")
    groups = list(groups_in(line, line.content))
    if not (board or groups):
        raise Refusal("a position is a board's rows joined by /, or moves joined by commas")
    try:
        Replay(game, version=2).play(groups, [])
    except BadLine as refusal:
        raise Refusal(f"move {game.ply + 1}: {refusal.cause}") from None
    return game
