"""A record is all that a saved game holds: the game, its players and its place in a match."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from .game import End, Game
from .players import Person, Player, StandIn
from .rules import SIDES, worth

Players = tuple[Player, Player]


def seated(player: Player, opponent: Player, side: int) -> Players:
    """Order two players so that `player` has this side."""
    return (opponent, player) if side else (player, opponent)


def without_stand_ins(players: Players) -> Players:
    """Replace each StandIn by an ordinary person, so that the save stops naming the program."""
    first, second = (Person() if isinstance(each, StandIn) else each for each in players)
    return first, second


def with_names(players: Players, names: Sequence[str]) -> Players:
    """Name the people at this keyboard.

    Two names go to the two sides in order. One name alone goes to the first person.
    """
    people = [side for side, player in enumerate(players) if player.is_here]
    sides = [0, 1] if len(names) > 1 else people
    named = list(players)
    for side, name in zip(sides, names, strict=False):
        if side in people:
            named[side] = Person(name)
    return named[0], named[1]


class MatchResult(NamedTuple):
    winner: int | None  # their side in round two; None for a drawn match
    lengths: tuple[int, ...]  # of the two games, the shorter first, where those decide


class Record:
    """A Record is a game with its players. In a match it has both rounds."""

    def __init__(self, game: Game, players: Players | None = None, match: bool = False) -> None:
        self.game = game
        self._players = players or (Person(), Person())
        self._finished_by: dict[End, Players] = {}  # See `players`.
        self.match = match
        self.first_round: Game | None = None  # This is set once a match is in round two.
        self.preface: tuple[str, ...] = ()  # the comments above a saved game's header
        self.notices: list[str] = []  # what the player must be told on opening it
        self.own_seat: int | None = None  # on two machines, this one's side in round one
        self.identity = object()  # A record that is read back from this one's save shares it.

    @property
    def players(self) -> Players:
        """Give the two players of the present round, the first side first.

        A player may undo a finished game and change the seats. At its final position the game still
        has the players who finished it.
        """
        if self.game.outcome:
            return self._finished_by.get(self.game.end, self._players)
        return self._players

    def replace_players(self, players: Players) -> None:
        """Set the players as if they had had these seats all along. See `change_seats`."""
        self._players = players

    def as_saved(self) -> "Record":
        """Give the record to save and score, with the moves that `undo` has only stepped back over.

        See `Game.end` for when that happens. At any other time the result is this record itself.
        """
        if not self.game.is_looking_back:
            return self
        record = copy(self)
        record.game = self.game.at_end()
        return record

    @property
    def rounds(self) -> list[Game]:
        return [self.first_round, self.game] if self.first_round else [self.game]

    @property
    def length(self) -> int:
        """Count the moves of all the rounds."""
        return sum(game.ply for game in self.rounds)

    @property
    def first_players(self) -> Players:
        """Give the players as they sat in round one."""
        return self.in_present_order(self.players)

    def side_now(self, seat: int) -> int:
        """Give the present side of the player who had this side in round one, or the reverse."""
        return 1 - seat if self.first_round else seat

    def in_present_order(self, players: Players) -> Players:
        """Turn the players of round one into those of the present round, or the reverse."""
        return players[::-1] if self.first_round else players

    @property
    def between_rounds(self) -> bool:
        return self.match and self.first_round is None and self.game.outcome is not None

    @property
    def started(self) -> bool:
        """Tell whether the game has anything that would be lost if it were not saved."""
        game = self.game
        has_moves = game.root.children or self.first_round
        return bool(has_moves or game.start or game.at_end().outcome)

    @property
    def finished(self) -> bool:
        return self.game.outcome is not None and not self.between_rounds

    @property
    def match_result(self) -> MatchResult | None:
        """Give the result of a match whose second round is over."""
        outcome = self.game.outcome
        return self._match_result(outcome.result, self.game.ply) if outcome else None

    @property
    def sure_winner(self) -> int | None:
        """Give the side that will win the match, however the rest of round two is played."""
        game, rules = self.game, self.game.rules
        if game.outcome or not self.first_round:
            return None
        results = [rules.full_board_result()] if rules.is_dead(game.position.cells) else SIDES
        ends = [self._match_result(result, game.ply + 1) for result in results]
        winners = {end.winner for end in ends if end}
        return winners.pop() if len(winners) == 1 else None

    def _match_result(self, result: str, length: int) -> MatchResult | None:
        """Give the result of the match if round two ends with this result after so many moves.

        If each player won as the first mover, the quicker win takes the match. A resignation counts
        with the moves made so far, which is never better for the loser.
        """
        first = self.first_round
        if not (first and first.outcome):
            return None
        lengths: tuple[int, ...] = ()
        # The lead is that of the player who moves first in round two.
        if first.outcome.result == result == "p1":
            lead, lengths = first.ply - length, tuple(sorted((first.ply, length)))
        else:
            lead = worth(result, 0) + worth(first.outcome.result, 1)
        if lead == 0:
            return MatchResult(None, lengths)
        return MatchResult(0 if lead > 0 else 1, lengths)

    def change_seats(self, players: Players) -> None:
        """Seat these players from the present move on.

        A file holds only one pair of players. So once a round of a match is over, a comment keeps
        the pair that played it.
        """
        same = all(
            (old.kind, old.program) == (new.kind, new.program) and old.name in ("", new.name)
            for old, new in zip(self.players, players, strict=True)
        )
        if not same and (self.first_round or self.between_rounds):
            who = " and ".join(each.label or "a person" for each in self.players)
            self.preface += (f"# Until move {self.game.ply} of round {len(self.rounds)}: {who}",)
        if not self.game.is_looking_back:
            self._finished_by.clear()
        elif not same:
            self._finished_by.setdefault(self.game.end, self.players)
        self._players = players

    def note_own_side(self, side: int) -> None:
        """Note the side that this machine's player has now, in a game on two machines."""
        self.own_seat = self.side_now(side)

    def includes(self, other: "Record") -> bool:
        """Tell whether this record has every move and comment of another.

        Both records must be in the same round.
        """
        rounds = zip(self.rounds, other.rounds, strict=True)
        has_trees = all(own.root.includes(theirs.root) for own, theirs in rounds)
        return has_trees and set(self.preface) >= set(other.preface)

    def take_moves_from(self, other: "Record") -> None:
        """Replace this record's moves and comments with those of `other`, and keep its players."""
        self.game, self.first_round, self.preface = other.game, other.first_round, other.preface

    def give_names(self, names: Sequence[str]) -> None:
        self.change_seats(self.in_present_order(with_names(self.first_players, names)))

    def start_second_round(self) -> None:
        self._players = self.players[::-1]
        self.first_round, self.game = self.game, self.game.fresh()
