"""The search for Order and Chaos puzzles in random games.

It is limited by nodes and not by time, so a recipe always gives the same puzzle.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ..coach.endings import ending_after, pattern_faced, threat_ending
from ..coach.tactics import Tactic
from ..engine import AnalysisScope, Cancelled, Clock, Engine
from ..rules import CHAOS, EMPTY, ORDER, SIDES, Move, Position, Rules, find_rules
from ..rules.notation import format_board
from ..tree import Node
from .puzzle import GRADES, Puzzle

FEWEST_MARKS, MOST_MARKS = 17, 25  # On an emptier board, Order seldom has just one winning move.
GAPS = {"easy": (1, 1), "medium": (1, 2), "hard": (2, 2)}  # in each of two planted lines
# The marks of the two planted lines that most often lead to each tactic.
LINE_MARKS = {Tactic.DOUBLE_THREAT.value: ("XX", "OO"), Tactic.POISONED_BLOCK.value: ("XO", "OX")}
ANY_MARKS = ("XX", "OO", "XO", "OX")
PLANTINGS = 6  # on each position of a game
NODES_FOR_A_GLANCE, NODES_FOR_A_TRY, NODES_FOR_A_LINE = 40, 500, 3000

# For each side and tactic, the grades in which the search finds a puzzle quickly.
GRADES_WITH = {
    (ORDER, Tactic.OPEN_FOUR.value): ("easy", "medium"),
    (ORDER, Tactic.DOUBLE_THREAT.value): ("easy",),
    (ORDER, Tactic.POISONED_BLOCK.value): ("medium", "hard"),  # A win in two has two answers.
    (CHAOS, Tactic.OPEN_FOUR.value): ("easy", "medium"),
    (CHAOS, Tactic.DOUBLE_THREAT.value): ("easy", "medium"),
    (CHAOS, Tactic.POISONED_BLOCK.value): ("easy", "medium", "hard"),
    (CHAOS, Tactic.BLOCK_A_FOUR.value): ("easy",),
}


class Recipe(NamedTuple):
    """All that a puzzle is made from."""

    seed: str
    grade: str
    side: int  # the one that the player takes
    tactic: str = ""  # If there is one, GRADES_WITH must list the grade for it.


def search_game(recipe: Recipe, number: int, cancelled: Cancelled = lambda: False) -> Puzzle | None:
    """Look for the recipe's puzzle in one random game. Each `number` gives another game."""
    engine, random = Engine(find_rules()), Random(f"puzzle {' '.join(map(str, recipe))} {number}")
    for position in _careless_game(engine, random):
        if recipe.tactic == Tactic.BLOCK_A_FOUR:
            if puzzle := _four_to_block(engine, position, cancelled):
                return puzzle
            continue
        for _ in range(PLANTINGS):
            planted = _plant(engine.rules, position, recipe, random)
            if puzzle := _attack(engine, planted, recipe, cancelled):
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


def _plant(rules: Rules, position: Position, recipe: Recipe, random: Random) -> Position:
    """Write two unfinished lines over a board, which cross on an empty square.

    Left to themselves, nearly all games with a single winning move hold an open four.
    """
    lines = list(rules.grid.lines)
    first = random.choice(lines)
    second = random.choice([each for each in lines if len({*each} & {*first}) == 1])
    (crossing,) = {*first} & {*second}
    cells = list(position.cells)
    marks = random.choice(LINE_MARKS.get(recipe.tactic, ANY_MARKS))
    for line, gap_count, mark in zip((first, second), GAPS[recipe.grade], marks, strict=True):
        others = [square for square in line if square != crossing]
        empty = [crossing, *random.sample(others, gap_count)]
        for square in line:
            cells[square] = EMPTY if square in empty else mark
    return rules.position_from("".join(cells), None)


def _attack(
    engine: Engine, position: Position, recipe: Recipe, cancelled: Cancelled
) -> Puzzle | None:
    """Turn a position into a puzzle, or return None if it does not fit the recipe.

    Order must have or threaten a win of the recipe's length and tactic, and the side to move must
    have exactly one move that works.
    """
    rules, lengths = engine.rules, GRADES[recipe.grade]
    attack = Position(position.cells, ORDER)  # With Chaos to move, this is what a pass would allow.

    def wins_within(moves: int) -> bool:
        clock = Clock(cancelled=cancelled, nodes=NODES_FOR_A_GLANCE)
        return engine.settle(attack, SIDES[ORDER], moves, clock, frozenset()).at_most is not None

    if position.side != recipe.side or rules.outcome(position):
        return None
    if wins_within(min(lengths) - 1) or not wins_within(max(lengths)):
        return None
    clock = Clock(cancelled=cancelled, nodes=NODES_FOR_A_LINE)
    win = engine.analyse(attack, clock, AnalysisScope.LINE)
    ending = ending_after(rules, Node(attack, None), win.line)
    if not (ending and win.is_exact and win.at_most in lengths):
        return None
    if recipe.tactic not in ("", ending.tactic):
        return None
    answer = _only_answer(engine, position, cancelled)
    if answer is None:
        return None
    if position.side == CHAOS and _tactic_stopped(position, answer, cancelled) != ending.tactic:
        return None
    moves = win.at_most if position.side == ORDER else None
    board = format_board(rules, position)
    return Puzzle(board, SIDES[position.side], moves, recipe.grade, ending.tactic.value)


def _tactic_stopped(position: Position, defence: Move, cancelled: Cancelled) -> Tactic | None:
    """Return the tactic of the attack that the player will be shown to explain this defence."""
    rules = find_rules()
    threat, _ = Engine(rules).defence(position, defence, cancelled)
    ending = threat_ending(rules, position, threat) if threat else None
    return ending.tactic if ending else None


def _four_to_block(engine: Engine, position: Position, cancelled: Cancelled) -> Puzzle | None:
    """Make a puzzle of a position where Chaos wins by blocking a four."""
    faces_four = position.side == CHAOS and pattern_faced(engine.rules, position)
    if not (faces_four and _only_answer(engine, position, cancelled)):
        return None
    board = format_board(engine.rules, position)
    return Puzzle(board, SIDES[CHAOS], None, "easy", Tactic.BLOCK_A_FOUR.value)


def _only_answer(engine: Engine, position: Position, cancelled: Cancelled) -> Move | None:
    """Return the move that is proven to win, if all others are proven to lose."""
    rules, mover = engine.rules, SIDES[position.side]
    clock = Clock(cancelled=cancelled, nodes=NODES_FOR_A_TRY)
    if engine.analyse(position, clock, AnalysisScope.RESULT).result != mover:
        return None
    winners = []
    moves = rules.moves(position)
    moves.sort(key=lambda move: rules.grid.distance_from_centre(move.square))
    for move in moves:
        result = engine.analyse(rules.play(position, move), clock, AnalysisScope.RESULT).result
        if result == mover:
            winners.append(move)
        if result is None or len(winners) > 1:
            return None
    return winners[0]
