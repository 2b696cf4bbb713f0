"""A checker of what sentences claim about threes, fours, fives and blocks.

It reads the words that a listener gets, and shares no code with the product.
"""

import re
from collections import Counter
from functools import cached_property, lru_cache

MOVE = r"\d \d [XO]"
LINE = r"row \d|column \d|the diagonal from \d \d to \d \d"
LINES = rf"(?:{LINE})(?:(?:, | and )(?:{LINE}))*"
COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
MARKS = rf"({'|'.join(COUNTS)}) ([XO])"
WHERE = rf"(?:in|on) ({LINES})"
TACTIC = "(an open four|a double threat|a poisoned block|an unblocked four)"
SQUARES = [(x, y) for y in range(6) for x in range(6)]


def track_from(x, y, dx, dy):
    return tuple(each for n in range(6) if (each := (x + n * dx, y + n * dy)) in SQUARES)


TRACKS = {f"row {y}": track_from(0, y, 1, 0) for y in range(6)}
TRACKS |= {f"column {x}": track_from(x, 0, 0, 1) for x in range(6)}
for start in [(0, 0, 1), (1, 0, 1), (0, 1, 1), (5, 0, -1), (4, 0, -1), (5, 1, -1)]:
    diagonal = track_from(*start, 1)
    TRACKS["the diagonal from {} {} to {} {}".format(*diagonal[0], *diagonal[-1])] = diagonal


def tracks_in(names):
    return [TRACKS[name] for name in re.findall(LINE, names)]


def square_of(move):
    return int(move[0]), int(move[2])


class Board:
    """A board of Order and Chaos. With `exact`, six in a row do not count."""

    def __init__(self, cells, exact):
        self.cells, self.exact = cells, exact

    def at(self, square):
        return self.cells[square[0] + 6 * square[1]]

    def after(self, move):
        at = SQUARES.index(square_of(move))
        assert self.cells[at] == "."
        return board(self.cells[:at] + move[4] + self.cells[at + 1 :], self.exact)

    def moves(self, squares=SQUARES):
        return [f"{x} {y} {mark}" for x, y in squares if self.at((x, y)) == "." for mark in "XO"]

    def windows(self, track, mark):
        """Each five squares of the track that this mark can still win on, with its count there."""
        found = {}
        for start in range(len(track) - 4):
            window = track[start : start + 5]
            cells = [self.at(square) for square in window]
            would_be_six = any(self.at(square) == mark for square in track if square not in window)
            if set(cells) <= {mark, "."} and not (self.exact and would_be_six):
                found[window] = cells.count(mark)
        return found

    def most(self, track, mark):
        return max(self.windows(track, mark).values(), default=-1)

    def five_on(self, track):
        return any(self.most(track, mark) == 5 for mark in "XO")

    @cached_property
    def has_five(self):
        return any(map(self.five_on, TRACKS.values()))

    def finishers(self, track):
        return [move for move in self.moves(track) if self.after(move).five_on(track)]

    @cached_property
    def has_four(self):
        return any(self.most(track, mark) == 4 for track in TRACKS.values() for mark in "XO")

    def has_open_four(self, track):
        finishers = self.finishers(track)
        return len(track) == 6 and {square_of(move) for move in finishers} == {track[0], track[-1]}

    def has_open_three(self, track):
        return any(self.after(move).has_open_four(track) for move in self.moves(track))

    @property
    def can_be_held(self):
        """Whether Chaos has a move after which there is neither a five nor a four."""
        return any(not (each.has_five or each.has_four) for each in map(self.after, self.moves()))

    def spoils(self, move, track, least=0):
        """Whether the move shuts a window of this track that holds so many marks."""
        return any(
            count >= least and window not in self.after(move).windows(track, mark)
            for mark in "XO"
            for window, count in self.windows(track, mark).items()
        )


board = lru_cache(maxsize=10_000)(Board)


# Each of these is given the board before a move, that move, and the groups of its pattern.


def makes(before, move, count, mark, lines, room):
    after = before.after(move)
    assert after.has_five == (COUNTS[count] >= 5)
    for track in tracks_in(lines):
        assert square_of(move) in track
        assert move[4] == mark
        if after.has_five:
            assert mark * COUNTS[count] in "".join(map(after.at, track))
        else:
            windows = after.windows(track, mark).items()
            assert max(n for window, n in windows if square_of(move) in window) == COUNTS[count]
        assert not room or after.has_open_three(track)


def makes_five(before, move):
    assert before.after(move).has_five


def makes_open_four(before, move, lines):
    (track,) = tracks_in(lines)
    assert not before.has_open_four(track)
    assert before.after(move).has_open_four(track)
    assert not before.after(move).can_be_held


def makes_double_threat(before, move, lines):
    after, tracks = before.after(move), tracks_in(lines)
    assert len(tracks) > 1
    assert all(map(after.finishers, tracks))
    assert any(square_of(move) in track for track in tracks)
    assert not after.can_be_held


def forces_poisoned_block(before, move, lines):
    after, (four, helped) = before.after(move), tracks_in(lines)
    assert after.finishers(four)
    crossing = set(four) & set(helped)
    assert any(not after.after(block).finishers(four) for block in after.moves(crossing))
    assert not after.can_be_held


def must_block(before, move):
    assert before.after(move).has_four


def blocks(before, move, verb, count, mark, lines, in_time):
    after = before.after(move)
    assert not after.has_five
    for track in tracks_in(lines):
        assert before.spoils(move, track, COUNTS[count])
        assert COUNTS[count] in before.windows(track, mark).values()
        assert (after.most(track, mark) < COUNTS[count]) == (verb == "blocks")
        assert not in_time or (before.has_open_three(track) and not after.has_open_three(track))


def blocks_the_four(before, move, lines):
    (track,) = tracks_in(lines)
    assert before.finishers(track)
    assert not before.after(move).finishers(track)


def leaves_the_four(before, move, lines):
    (track,) = tracks_in(lines)
    assert set(before.finishers(track)) & set(before.after(move).finishers(track))


def spoils(before, move, lines, mark=None):
    for track in tracks_in(lines):
        assert before.spoils(move, track)
        assert not mark or not before.after(move).windows(track, mark)


def blocks_with(before, move):
    """A reply that is called a block stops a four if there is one, and else any line."""
    least = 4 if before.has_four else 2
    assert any(before.spoils(move, track, least) for track in TRACKS.values())


def puts_unlike_ends(before, move, lines):
    (track,) = tracks_in(lines)
    cells = list(map(before.after(move).at, track))
    assert {cells[0], cells[5]} == {"X", "O"}
    assert not {"X", "O"} <= set(cells[1:5])


def leads_to(before, move, tactic):
    """No move leads to a four that is left open, since the opponent may block it."""
    assert not before.after(move).has_five
    assert tactic != "an unblocked four"


# A claim is about the last move that is named before its end.
CLAIMS = {
    rf"blocks with {MOVE}": blocks_with,
    rf"blocks ({LINES}) with {MOVE}": spoils,
    rf"(?:makes|completes) {MARKS} {WHERE}(, with room for an open four)?": makes,
    r"makes five": makes_five,
    rf"makes an open four {WHERE}(?:, and Chaos cannot block both ends)?": makes_open_four,
    rf"makes a double threat, {WHERE}": makes_double_threat,
    rf"forces a poisoned block, where ({LINES}) meet": forces_poisoned_block,
    r"so Chaos must block": must_block,
    rf"(blocks|shuts one end of) the {MARKS} {WHERE}( before they make an open four)?": blocks,
    rf"blocks the four {WHERE}": blocks_the_four,
    rf"leaves the four {WHERE}": leaves_the_four,
    rf"spoils ({LINES})(?: for ([XO]))?": spoils,
    rf"puts X and O at the ends of ({LINES})(?:, so any four between them wins)?": puts_unlike_ends,
    rf"(?:leads to|wins? with) {TACTIC}": leads_to,
}


def check(text, board_before):
    """Check every claim of a text, and count them by kind.

    `board_before` gives the board on which a move of the text is made. No word of a three, a four,
    a five or a block may be left unchecked.
    """
    checked, rest = Counter(), text
    for pattern, test in CLAIMS.items():
        for claim in re.finditer(pattern, text):
            move = re.findall(MOVE, text[: claim.end()])[-1]
            try:
                test(board_before(move), move, *claim.groups())
            except AssertionError as error:
                raise AssertionError(f"{board_before(move).cells}: {text}") from error
            checked[test.__name__] += 1
        rest = re.sub(pattern, "", rest)
    assert not re.search("three|four|five|block", rest), text
    return checked
