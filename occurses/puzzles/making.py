"""The search for Order and Chaos puzzles in random games.

It is limited by nodes and not by time, so a recipe always gives the same puzzle.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ..coach.endings import ending_after, pattern_faced
from ..coach.tactics import Tactic
from ..engine import Cancelled, Clock, Engine, Scope
from ..rules import CHAOS, EMPTY, MARKS, ORDER, SIDES, Position, Rules, find_rules
from ..rules.notation import format_board
from ..tree import Node
from .puzzle import GRADES, Puzzle

FEWEST_MARKS, MOST_MARKS = 13, 25
GAPS = {"easy": (1, 1), "medium": (1, 2), "hard": (2, 2)}  # in each of two planted lines
GAMES_FOR_A_TACTIC = 40  # After so many games without the wanted tactic, any will do.
NODES_FOR_A_GLANCE, NODES_FOR_A_TRY, NODES_FOR_A_LINE = 40, 500, 3000


class Recipe(NamedTuple):
    """All that a puzzle is made from."""

    seed: str
    grade: str
    tactic: str = ""  # the one to prefer, if any


def search_game(recipe: Recipe, number: int, cancelled: Cancelled = lambda: False) -> Puzzle | None:
    engine, random = Engine(find_rules()), Random(f"puzzle {recipe.seed} {recipe.grade} {number}")
    wanted = recipe.tactic if number < GAMES_FOR_A_TACTIC else ""
    for position in _careless_game(engine, random):
        if wanted == Tactic.BLOCK_A_FOUR and recipe.grade == "easy":
            puzzle = _four_to_block(engine, position, cancelled)
        else:
            planted = _plant(engine.rules, position, GAPS[recipe.grade], random)
            puzzle = _attack(engine, planted, recipe.grade, cancelled)
        if puzzle and wanted in ("", puzzle.tactic):
            return puzzle
    return None


def _careless_game(engine: Engine, random: Random) -> Iterator[Position]:
    """Yield the middle positions of a game between two medium players."""
    position = engine.rules.start
    for marks in range(1, MOST_MARKS + 1):
        move = engine.choose("medium", position, Clock(), random)
        position = engine.rules.play(position, move)
        if engine.rules.outcome(position, move):
            return
        if marks >= FEWEST_MARKS:
            yield position


def _plant(rules: Rules, position: Position, gaps: tuple[int, int], random: Random) -> Position:
    """Write two unfinished lines over a board, which cross on an empty square.

    Left to themselves, nearly all games with a single winning move hold an open four.
    """
    lines = list(rules.grid.lines)
    first = random.choice(lines)
    second = random.choice([each for each in lines if len({*each} & {*first}) == 1])
    (crossing,) = {*first} & {*second}
    cells = list(position.cells)
    for line, gap_count in zip((first, second), gaps, strict=True):
        others = [square for square in line if square != crossing]
        empty, mark = [crossing, *random.sample(others, gap_count)], random.choice(MARKS)
        for square in line:
            cells[square] = EMPTY if square in empty else mark
    return rules.position_from("".join(cells), None)


def _attack(engine: Engine, position: Position, grade: str, cancelled: Cancelled) -> Puzzle | None:
    """Make a puzzle of a position where just one move makes or stops a win of this grade."""
    rules, lengths = engine.rules, GRADES[grade]
    attack = Position(position.cells, ORDER)  # With Chaos to move, this is what a pass would allow.

    def wins_within(moves: int) -> bool:
        clock = Clock(cancelled=cancelled, nodes=NODES_FOR_A_GLANCE)
        return engine.settle(attack, SIDES[ORDER], moves, clock, frozenset()).at_most is not None

    if rules.outcome(position) or wins_within(min(lengths) - 1) or not wins_within(max(lengths)):
        return None
    if not _has_one_answer(engine, position, cancelled):
        return None
    win = engine.analyse(attack, Clock(cancelled=cancelled, nodes=NODES_FOR_A_LINE), Scope.LINE)
    ending = ending_after(rules, Node(attack, None), win.line)
    if not (ending and win.is_exact and win.at_most in lengths):
        return None
    moves = win.at_most if position.side == ORDER else None
    board = format_board(rules, position)
    return Puzzle(board, SIDES[position.side], moves, grade, ending.tactic.value)


def _four_to_block(engine: Engine, position: Position, cancelled: Cancelled) -> Puzzle | None:
    """Make a puzzle of a position where Chaos wins by blocking a four."""
    faces_four = position.side == CHAOS and pattern_faced(engine.rules, position)
    if not (faces_four and _has_one_answer(engine, position, cancelled)):
        return None
    board = format_board(engine.rules, position)
    return Puzzle(board, SIDES[CHAOS], None, "easy", Tactic.BLOCK_A_FOUR.value)


def _has_one_answer(engine: Engine, position: Position, cancelled: Cancelled) -> bool:
    """Tell whether exactly one move is proven to win, and all others to lose."""
    rules, mover = engine.rules, SIDES[position.side]
    clock = Clock(cancelled=cancelled, nodes=NODES_FOR_A_TRY)
    if engine.analyse(position, clock, Scope.RESULT).result != mover:
        return False
    winners = 0
    moves = rules.moves(position)
    moves.sort(key=lambda move: rules.grid.distance_from_centre(move.square))
    for move in moves:
        result = engine.analyse(rules.play(position, move), clock, Scope.RESULT).result
        winners += result == mover
        if result is None or winners > 1:
            return False
    return True
