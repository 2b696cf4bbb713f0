"""The moves that win at once, and their blocks, so that hints can name them."""

from functools import lru_cache

from ..engine import Five
from ..rules import EMPTY, SIDES, Move, Position, Rules
from ..rules.grid import read

Threats = dict[Move, Five]  # the moves that win at once, and the run that each makes


def threats_in(rules: Rules, position: Position, among: Threats | None = None) -> Threats:
    """Find the moves with which the side to move wins at once.

    If `among` is given, only its moves are checked, to see which earlier threats remain.
    """
    found = {}
    for move in among or rules.moves(position):
        after = rules.play(position, move)
        runs = position.cells[move.square] == EMPTY and rules.runs(after.cells, move.square)
        if runs and rules.run_result(after, move.mark) == SIDES[position.side]:
            found[move] = Five(runs[0], move.mark)
    return found


@lru_cache(maxsize=1000)
def threats_against(rules: Rules, position: Position) -> Threats:
    """Find the moves with which the opponent would win at once if the side to move passed."""
    return threats_in(rules, Position(position.cells, 1 - position.side))


def blocks_of(rules: Rules, position: Position, threats: Threats) -> list[Move]:
    """List the moves that stop all these threats of the opponent's. They may allow others."""
    return [move for move in rules.moves(position) if stops_all(rules, position, move, threats)]


def stops_all(rules: Rules, position: Position, move: Move, threats: Threats) -> bool:
    return move not in threats and not threats_in(rules, rules.play(position, move), threats)


def threat_blocked(rules: Rules, position: Position, move: Move) -> tuple[Move, Five] | None:
    """Return a winning move of the opponent's and its run, if `move` stops all such moves."""
    threats = threats_against(rules, position)
    if threats and stops_all(rules, position, move, threats):
        return next(iter(threats.items()))
    return None


def run_allowed(rules: Rules, position: Position, move: Move) -> Five | None:
    """Return a run that this move makes, or lets the opponent make at once."""
    after = rules.play(position, move)
    if runs := rules.runs(after.cells, move.square):
        return Five(runs[0], move.mark)
    return next(iter(threats_in(rules, after).values()), None)


def has_open_three(rules: Rules, cells: str, track: range, mark: str) -> bool:
    """Tell whether one more mark on this row, column or diagonal would make an open four.

    An open four has an empty square at each end, so that one block cannot stop it. In a game of
    another length, "four" is one mark short of a win, and "three" is two short.
    """
    length, text = rules.grid.length, read(cells, track)
    for start in range(len(text) - length):
        first, *middle, last = list(text[start : start + length + 1])
        has_three = middle.count(mark) == length - 2 and EMPTY in middle
        if has_three and first == last == EMPTY:
            return True
    return False
