"""A saved game in memory, and the rules for when it stops counting and becomes practice."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from enum import Enum, auto
from typing import NamedTuple

from .match import MatchResult, match_result, sure_winner
from .players import Person, Players, Remote, renamed, swaps_a_name, with_names, without_stand_ins
from .round import Kind, Round, now
from .tree import Cursor, Node


def new_id() -> str:
    return f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(4).hex()}"


class Stage(Enum):
    """Whether a record is being played or was only opened, which decides what a move does.

    To "branch off" is to become practice with a new id, which leaves the old save as it is.

    stage     the round             a new move              undo           a change of seats
    --------  --------------------  ----------------------  -------------  --------------------
    IN_PLAY   is under way          continues it            moves its end  makes practice, if
                                                            back           that seat has moved
    IN_PLAY   has a result          replaces the result;    looks back     waits for a new move
                                    by other players,
                                    branches off
    OPENED    is under way          continues it            looks back     makes practice, if
                                                                           that seat has moved
    OPENED    is a finished         branches off, but       looks back     waits for a new move
              round one             round two continues it
    ARCHIVED  any                   branches off            looks back     saves nothing

    Every new move leads to IN_PLAY, and one that only retraces the saved moves changes nothing. A
    round two that was cut short by `end` is treated as if it had a result, but does not count.
    """

    IN_PLAY = auto()  # It was begun in this run, or has been played on since it was opened.
    OPENED = auto()  # It was read from a file, and a new move continues it.
    ARCHIVED = auto()  # It was read finished or as notes, and a new move starts practice.


class Notes(NamedTuple):
    """A reference from a save of notes to the game file that they annotate."""

    file: str  # its path, or "" if that is unknown or the game was given as text
    fingerprint: str  # of the bytes that it held


class Record:
    """The contents of one saved game: its one or two rounds, their players, and its id.

    Moves and changes of seat go through its methods, which keep each round's date and kind true.
    """

    def __init__(self, game: Cursor, players: Players | None = None, match: bool = False) -> None:
        self.rounds = [Round(game, players or (Person(), Person()))]
        self.match = match
        self.stage = Stage.IN_PLAY
        self.id = new_id()  # Every file of one game has the same.
        self.stated_id: str | None = None  # the one in the file that it was read from
        self.own_seat: int | None = None  # on two machines, this one's side in round one
        self.notes: Notes | None = None  # if it was read from a save of notes
        self.preface: tuple[str, ...] = ()  # the comments above a saved game's header
        self.notices: list[str] = []  # what the player must be told on opening it
        self._newcomers: Players | None = None  # those who took the seats after the round's end

    # The rounds

    @property
    def present(self) -> Round:
        return self.rounds[-1]

    @property
    def first_round(self) -> Round | None:
        """Round one of a match that has gone on to round two."""
        return self.rounds[0] if len(self.rounds) > 1 else None

    @property
    def game(self) -> Cursor:
        """The present round's board, which undo may have taken back from its end."""
        return self.present.game

    @property
    def played(self) -> list[Cursor]:
        """Each round at its end."""
        return [each.played for each in self.rounds]

    @property
    def kind(self) -> Kind:
        return Kind.NOTES if self.notes else self.present.kind

    @property
    def started(self) -> bool:
        """Whether the game has anything that would be lost if it were not saved."""
        played = self.present.played
        return bool(played.root.children or self.first_round or played.start or played.outcome)

    @property
    def rounds_finished(self) -> int:
        return sum(game.is_over for game in self.played)

    @property
    def finished(self) -> bool:
        """Whether the game or match is over, even if undo is looking back from its end."""
        return self.rounds_finished == (2 if self.match else 1)

    @property
    def between_rounds(self) -> bool:
        """Whether the board shows the end of a match's first round."""
        return self.match and self.first_round is None and self.game.outcome is not None

    @property
    def match_result(self) -> MatchResult | None:
        """The result of a match, while the board shows its end."""
        first, outcome = self.first_round, self.game.outcome
        if first and self.game.is_cut_short:
            return MatchResult(sure_winner(first.played, self.game), ())
        if not (first and outcome):
            return None
        return match_result(first.played, outcome.result, self.game.ply)

    @property
    def sure_winner(self) -> int | None:
        """The side that will win the match, however the rest of round two is played."""
        first = self.first_round
        return sure_winner(first.played, self.game) if first and not self.game.is_over else None

    # The players

    @property
    def seated(self) -> Players:
        """The players who would make the next moves, the first side first."""
        return self._newcomers or self.present.players

    @property
    def players(self) -> Players:
        """The players to name beside the board.

        A finished round shows those who played it, even if others have since taken the seats.
        """
        return self.present.players if self.game.is_over else self.seated

    @property
    def first_players(self) -> Players:
        """The players who are seated now, in the order of round one."""
        return self.in_present_order(self.seated)

    def side_now(self, seat: int) -> int:
        """Return the present side of the player who had this side in round one, or the reverse."""
        return 1 - seat if self.first_round else seat

    def in_present_order(self, players: Players) -> Players:
        """Turn the players of round one into those of the present round, or the reverse."""
        return players[::-1] if self.first_round else players

    def note_own_side(self, side: int) -> None:
        """Note the side that this machine's player has now, in a game on two machines."""
        self.own_seat = self.side_now(side)

    def replace_players(self, players: Players) -> None:
        """Set the players as if they had had these seats all along. See `change_seats`."""
        self.rounds, self._newcomers = list(map(copy, self.rounds)), None
        self.rounds[0].players = self.in_present_order(players)
        self.present.players = players

    def change_seats(self, players: Players) -> None:
        """Seat these players from the next move on.

        If a seat that has moved changes hands, the round becomes practice. A finished round keeps
        its players.
        """
        present = self.present
        if present.played.is_over:
            self._newcomers = players
            return
        taken = self._sides_taken_by(players)
        if any(map(present.has_moved, taken)):
            self.make_practice()
        if taken and present.aided:  # Whoever saw the help may have the other seat now.
            present.mark_aided((0, 1))
        self._date_new_players(players)
        present.players = players

    def correct_names(self, names: Sequence[str]) -> None:
        """Give the people at this keyboard these names, in the order of round one.

        They remain the same people, in both rounds. A finished game keeps its names.
        """
        before = self.first_players
        after = with_names(before, names)
        if not self.finished:
            if self.rounds_finished and swaps_a_name(before, after):
                # The names came in the order of round two. A result must not change hands.
                after = with_names(before[::-1], names)[::-1]
            self._date_new_players(self.in_present_order(after))
            first, present = self.rounds[0], self.present
            first.players = renamed(first.players, before, after)
            if present is not first:
                present.players = renamed(present.players, before[::-1], after[::-1])
        self.change_seats(self.in_present_order(after))

    def _date_new_players(self, players: Players) -> None:
        """Set an unfinished round's date to now, if its players are about to change.

        Of two saves with the same moves the later is used, so a backup cannot undo the change.
        """
        present = self.present
        old, new = (
            [(each.kind, each.program, each.name) for each in pair]
            for pair in (present.players, players)
        )
        if old != new and self.started and not present.played.is_over:
            present.date = now()

    def _sides_taken_by(self, players: Players) -> list[int]:
        """List the sides of the present round that these players would take from somebody else."""
        return [side for side in (0, 1) if not self.present.players[side].may_be(players[side])]

    # Playing

    def play(self, line: str) -> None:
        with self._changing(self.game.position.side):
            self.present.advance(line)

    def resign(self, side: int) -> None:
        with self._changing(side):
            self.present.resign(side)

    def end_match(self) -> None:
        """End a match that has a sure winner. Round two gets no result, so it counts for nobody."""
        with self._changing():
            self.present.cut_short()

    def undo(self) -> None:
        """Take a move back. In a round that is finished or only just opened, only look back."""
        if self.present.played.is_over or self.stage is not Stage.IN_PLAY:
            self.present.look_back()
        else:
            self.game.undo()
            self.present.date = now()

    def redo(self) -> bool:
        """Repeat the move, resignation or early end that was undone. Return False if none was."""
        game, end = self.game, self.present.end
        if game.is_over:
            return False
        if game.node is end.node and end.resigned is not None:
            self.resign(end.resigned)
        elif game.node is end.node and end.is_cut_short:
            self.end_match()
        elif game.node.children:
            self.play(game.node.children[0].text)
        else:
            return False
        return True

    def start_second_round(self) -> None:
        self.rounds.append(Round(self.game.fresh(), self.seated[::-1]))
        if self.stage is Stage.ARCHIVED:
            self.branch_off()
        self._mark_played()

    def mark_aided(self, sides: Iterable[int]) -> None:
        """Mark the local players on these sides as aided, so that they set no personal best."""
        if self.kind is Kind.GAME:
            self.present.mark_aided(side for side in sides if self.seated[side].is_here)

    @property
    def is_final(self) -> bool:
        """Whether the round is finished for good, so that a different move would start practice.

        Only its own players may take a result back, and only before they leave the game.
        """
        has_other_players = self._sides_taken_by(self.seated) or self._absent_side() is not None
        was_left = self.stage is not Stage.IN_PLAY
        return bool(self.present.played.is_over and (was_left or has_other_players))

    @contextmanager
    def _changing(self, *acting_sides: int) -> Iterator[None]:
        """Wrap a move, resignation or early end, and then update the kind, players and date.

        Nothing is updated if that only retraces what is saved already.
        """
        present, players = self.present, without_stand_ins(self.seated)
        old_end, must_branch = present.end, self.is_final or self.stage is Stage.ARCHIVED
        taken = self._sides_taken_by(players)
        changes_hands = self._absent_side() in acting_sides or any(map(present.has_moved, taken))
        yield
        if present.end == old_end:
            return
        if must_branch:
            self.branch_off()
        elif changes_hands:
            self.make_practice()
        present.players = players
        self._mark_played()

    def _absent_side(self) -> int | None:
        """Return the side of a friend on another machine, if the link to them has ended."""
        if self.own_seat is None or any(isinstance(player, Remote) for player in self.seated):
            return None
        return 1 - self.side_now(self.own_seat)

    def _mark_played(self) -> None:
        self.present.mark_played()
        self.stage, self._newcomers = Stage.IN_PLAY, None

    # Practice

    def make_practice(self) -> None:
        self.present.stated_kind = Kind.PRACTICE

    def branch_off(self) -> None:
        """Make this practice with a new id, so that it is no longer a state of the old game."""
        for each in self.rounds:
            each.stated_kind = Kind.PRACTICE
        self.id, self.notes, self.present.date = new_id(), None, now()
        if self.stage is Stage.ARCHIVED:
            self.stage = Stage.OPENED

    def keep_side_line(self, last: Node) -> None:
        """Make a line from a study the game's own. Nobody played it, so it is practice."""
        if self.stage is Stage.ARCHIVED or self.present.counts or self.present.end.is_cut_short:
            self.branch_off()
        self.make_practice()
        self.present.end_at(last)
        self.present.players, self.present.date, self._newcomers = self.seated, now(), None

    # Other records of the same game

    def mark_as_opened(self) -> None:
        """Note that this record was read from a file, so that undo only looks back in it."""
        self.stage = Stage.ARCHIVED if self.finished or self.notes else Stage.OPENED

    def take_notes(self, notes: "Record") -> None:
        """Replace this record's trees with those of the notes on it, and keep its header.

        If the notes have made another line the game's own, the result is practice with a new id.
        """
        has_other_line = not self.game.agrees_with(notes.present.played)
        for own, theirs in zip(self.rounds, notes.rounds, strict=False):
            own.game = theirs.played
            own.mark_aided(theirs.aided)
        if has_other_line:
            self.branch_off()

    def catch_up(self, other: "Record") -> None:
        """Play the moves of `other`, a later copy of this game, into this record.

        Moves that only this record has are kept as side lines.
        """
        for index, theirs in enumerate(other.rounds):
            if index == len(self.rounds):
                self.start_second_round()
            game = self.rounds[index].game
            if not game.agrees_with(theirs.game):
                game.replay_to(theirs.game.node)
                if theirs.game.resigned is not None:
                    game.resign(theirs.game.resigned)
                self._mark_played()
