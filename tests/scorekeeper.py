"""A referee that keeps its own count of who finished what, for `stats` to be checked against.

It sees the lines that are sent, the moves and the seats. It never reads a save, and never asks a
record for its kind or its id.
"""

import os
from collections import Counter, defaultdict
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count, product

from occurses.library.stats import count_all
from occurses.players import KINDS
from occurses.rules import worth
from occurses.session.game_mode import GONE_ON

NUMBERS = count()  # They number the games, and order their endings in time.
NO_RESULT = "none"  # for a second round that was not played out


@dataclass
class Sheet:
    """What the referee has written down about one round."""

    seats: list  # for each side, a level or "human", and a name
    counts: bool
    end: tuple  # the moves, who resigned, and whether it was cut short
    result: str | None  # It may be NO_RESULT.
    ended: int = 0  # when its end last changed


@dataclass
class Sitting:
    """A game or match as one board, save or file has it."""

    sheets: list
    spec: tuple
    is_match: bool = False
    number: int = field(default_factory=NUMBERS.__next__)  # All copies of one game have the same.
    own_seat: int | None = None
    has_begun: bool = False  # Until it has, each opening of its file is another game.
    was_left: bool = False  # and has been opened again, with no move since
    is_spent: bool = False  # Its results are in, so it can only go on as other practice.

    def become_other_practice(self):
        self.number, self.is_spent = next(NUMBERS), False
        for sheet in self.sheets:
            sheet.counts = False

    @property
    def results(self):
        return [sheet for sheet in self.sheets if sheet.result]

    @property
    def finishing_order(self):
        return len(self.results) <= self.is_match, self.results[-1].ended

    @property
    def lines(self):
        """Its entries in the statistics."""
        return tuple(
            line
            for index, sheet in enumerate(self.results)
            for line in lines_of(sheet, self.spec, self._own_side(index))
        )

    def _own_side(self, round_index):
        return None if self.own_seat is None else self.own_seat ^ round_index


def sitting_of(record, counts, **facts):
    sheets = [sheet_of(each.played, each.players, counts) for each in record.rounds]
    return Sitting(sheets, record.game.rules.spec, record.match, **facts)


def seats_of(players):
    return [(player.kind, player.name) for player in players]


def sheet_of(game, players, counts):
    result = NO_RESULT if game.is_cut_short else game.outcome and game.outcome.result
    return Sheet(seats_of(players), counts and not game.start, end_of(game), result, next(NUMBERS))


def end_of(game):
    return game.moves, game.resigned, game.is_cut_short


def is_other_player(old, new):
    return old[0] != new[0] or old[1].lower() not in ("", new[1].lower())


def listed_name(kind, name):
    return f"{name} (person)" if name in KINDS else name or kind


def lines_of(sheet, spec, own_side):
    """A finished round's entries in the statistics."""
    names = [listed_name(kind, name.lower()) for kind, name in sheet.seats]
    sides = [own_side] if own_side is not None else [0] if names[0] == names[1] else [0, 1]
    return [
        (spec, names[side], names[1 - side], side, worth(sheet.result, side))
        for side in sides
        if sheet.counts and sheet.result != NO_RESULT and sheet.seats[side][0] == "human"
    ]


class Referee:
    def __init__(self):
        self._boards = {}  # by record
        self.saves = {}  # by the path of the automatic save; whoever copies one, copies this too
        self._paths = {}  # of each record's last automatic save
        self._files = {}  # by the name that was typed

    def watch(self, session, word, argument, events):
        """Take note of a step that was not refused."""
        play, record = session.play, session.play.record
        if record not in self._boards:
            self._boards[record] = self._begin(session, word, argument)
        sitting = self._boards[record]
        number = sitting.number
        sitting.has_begun |= record.started
        self._follow(sitting, play, word)
        if any(getattr(event, "text", "") == GONE_ON for event in events):
            sitting.become_other_practice()
        old_path, path = self._paths.get(record), session.context.saver.path_of(record)
        if path != old_path and not session.context.saver.keeps_only_notes(record):
            self._paths[record] = path
            if old_path and not os.path.exists(old_path) and sitting.number == number:
                self.saves.pop(old_path, None)  # A game may replace its own last save.
            if path:
                self.saves.setdefault(path, deepcopy(sitting))
        if word in ("save", "overwrite") and not session.question:
            self._files[argument] = self._copy_for_file(session, sitting)

    def _copy_for_file(self, session, sitting):
        shown = session.mode.record
        if shown is session.play.record:
            return deepcopy(sitting)
        if session.mode.has_board or not shown.started:  # a lesson, puzzle, retry or empty list
            return sitting_of(shown, counts=False)
        return self._opened(session.mode._games[session.mode._selected].path, shown)

    def _opened(self, path, record):
        if saved := self.saves.get(path):
            return deepcopy(saved)
        return sitting_of(record, counts=False, is_spent=True)  # These are notes.

    def _begin(self, session, word, argument):
        record = session.play.record
        if word in ("resume", "open"):
            sitting = self._opened(session.context.saver.path_of(record), record)
        elif word == "load":
            sitting = deepcopy(self._files[argument])
            if not sitting.has_begun:
                sitting.number = next(NUMBERS)
            if sitting.sheets[-1].end != end_of(record.game):
                sitting = self._opened("", record)  # Its notes have a promoted line.
        else:
            counts = word not in ("position", "continue") and not (word and record.game.ply)
            return sitting_of(record, counts, own_seat=None if word else record.own_seat)
        sitting.is_spent |= record.finished
        sitting.was_left = True
        return sitting

    def _follow(self, sitting, play, word):
        """Apply the manual's rules to what has happened on the board."""
        record = play.record
        if word == "names" and not record.finished:
            for sheet, round_ in zip(sitting.sheets, record.rounds, strict=True):
                sheet.seats = seats_of(round_.players)
        if len(record.rounds) > len(sitting.sheets):
            sitting.sheets.append(sheet_of(record.game, record.seated, counts=True))
            if sitting.is_spent or self._is_overtaken(sitting):
                sitting.become_other_practice()
            sitting.was_left = False
        old, now = sitting.sheets[-1], sheet_of(record.present.played, record.seated, counts=True)
        taken = [side for side in (0, 1) if is_other_player(old.seats[side], now.seats[side])]
        if old.result and now.end == old.end:
            return
        if any(side < len(old.end[0]) for side in taken) and not old.result:
            old.counts = False
        if now.end != old.end:
            self._follow_move(sitting, play, word, now, taken)
            old.ended = now.ended
        old.seats, old.end, old.result = now.seats, now.end, now.result

    def _is_overtaken(self, sitting):
        """Whether a game that was opened again has more results in another save."""
        copies = (each for each in self.saves.values() if each.number == sitting.number)
        return sitting.was_left and any(len(it.results) > len(sitting.results) for it in copies)

    def _follow_move(self, sitting, play, word, now, taken):
        old, is_promotion = sitting.sheets[-1], word in ("promote", "keep")
        is_unlinked = sitting.own_seat is not None and not play.is_shared
        is_final = sitting.was_left or taken or is_unlinked
        is_spent = sitting.is_spent or (self._is_overtaken(sitting) and not is_promotion)
        is_kept = old.counts or old.result == NO_RESULT
        if is_spent or (old.result and (is_kept if is_promotion else is_final)):
            sitting.become_other_practice()
        moves, resigned, _ = now.end
        new_plies = [ply for ply in range(len(moves)) if moves[: ply + 1] != old.end[0][: ply + 1]]
        movers = {ply % 2 for ply in new_plies} | {resigned}
        own_side = play.record.side_now(sitting.own_seat or 0)
        if is_promotion or (is_unlinked and 1 - own_side in movers):
            old.counts = False
        sitting.was_left &= is_promotion
        if play.is_shared:
            here = [player.is_here for player in play.record.seated].index(True)
            sitting.own_seat = play.record.side_now(here)

    def forget_missing_saves(self):
        self.saves = {path: each for path, each in self.saves.items() if os.path.exists(path)}

    def _possible_counts(self):
        """Each game counts by its first ending, whose copies may differ in a corrected name."""
        ended = defaultdict(list)
        for sitting in self.saves.values():
            if any(sheet.counts and sheet.result != NO_RESULT for sheet in sitting.results):
                ended[sitting.number].append(sitting)
        choices = []
        for copies in ended.values():
            first = min(copies, key=lambda each: each.finishing_order)
            ends = [sheet.end for sheet in first.results]
            choices.append({it.lines for it in copies if [s.end for s in it.results] == ends})
        return [Counter(line for lines in choice for line in lines) for choice in product(*choices)]

    def check(self):
        counted = Counter()
        for (spec, person, opponent), tally in count_all().tallies.items():
            for side in (0, 1):
                for value, number in zip((1, 0, -1), tally.on(side), strict=True):
                    counted[spec, person.lower(), opponent.lower(), side, value] += number
        assert +counted in self._possible_counts()
