"""The ordinary game, between people at this keyboard and computers."""

import threading
from functools import partial
from typing import NamedTuple

from ..game import Game
from ..players import (
    HUMAN,
    KINDS,
    LEVELS,
    Computer,
    Person,
    Player,
    Players,
    Turn,
    parse_names,
    parse_player,
    seated,
    with_names,
)
from ..record import Record
from ..round import Kind
from ..rules import GAME_NAMES, GAMES, GOMOKU, Refusal
from ..rules.notation import format_size, is_number, parse_size, side_named
from ..tree import Node
from . import phrases
from .commands import OPPONENTS, Choices, Command
from .context import Context
from .events import Events, Halted, Said
from .game_mode import NEW_MATCH, GameMode
from .worker import Job

WATCHING_PAUSE = 0.5  # seconds before each move when two computers play
PAUSED = Said(tip="Paused: {continue} lets the computer play on; {opponent} seats another.")
OPPONENT_MENU = {
    f"{level:8}{note}": Choices(
        "Which side do you play?",
        {"{p1}, who moves first": f"{level} p2", "{p2}, who moves second": f"{level} p1"},
    )
    for level, note in LEVELS.items()
}
PLAYERS_MENU = {"Another person": "human human", "Watch two computers": "hard expert"}
NAMES_HELP = "name the people, the first mover first: Ann,Ben"
TWO_NAMES = ["The name of the player who moves first?", "And the other player's name?"]
GAME_MENU = {
    f"{game.title}: {meaning}": f"{name} {rule}".strip()
    for name, game in GAMES.items()
    if not game.resizable
    for rule, meaning in game.variants or [("", format_size(game.size))]
}
GAME_MENU["Gomoku: five in a row on 15x15"] = GOMOKU
GAME_MENU["m,n,k: any line on any board"] = "mnk "  # The space leaves the line open for the size.


class Reply(NamedTuple):
    """A computer's move, or else the reason why a program made none."""

    move: str = ""
    failure: str = ""


def _ask(player: Computer, turn: Turn, stop: threading.Event) -> Reply:
    try:
        return Reply(move=player.choose(turn, stop))
    except Refusal as refusal:
        return Reply(failure=str(refusal))


def _player_for(word: str, present: Player) -> Player:
    """Return the player that a word names for a seat. A person who stays keeps their name."""
    return present if word == HUMAN and isinstance(present, Person) else parse_player(word)


class Play(GameMode):
    """The mode of a game at this keyboard, with the commands that set up another."""

    def __init__(self, context: Context, record: Record) -> None:
        super().__init__(context, record)
        self._paused = False  # The computer waits after an undo to its turn, or after a failure.
        self._chosen_by: dict[Node, Player] = {}  # the moves that computers have made in this game

    def begin(self, record: Record, news: Said | None = None) -> Events:
        self._paused, self._chosen_by = False, {}
        events = super().begin(record, news)
        if self.game.undone and not self.game.is_over:
            events.append(Said(tip="{redo} plays the moves that followed."))
        return events

    def _report(self, news: Said) -> Events:
        events = super()._report(news)
        return [*events, PAUSED] if self._is_paused() else events

    # The computer's moves

    def job(self) -> Job[Reply] | None:
        game, context = self.game, self.context
        player = self._players[game.position.side]
        if game.is_over or self._paused or not isinstance(player, Computer):
            return None
        seed = f"{context.seed} {context.game_number} {game.ply} {game.position.cells}"
        turn = Turn(game.rules, game.node, context.seconds, seed, context.engine)
        pause = 0 if self._sides_here() else WATCHING_PAUSE
        label = f"{phrases.player_name(game.rules, self._players, game.position.side)} is thinking"
        return Job(label, (player, turn), partial(_ask, player, turn), self._take_reply, pause)

    def _take_reply(self, reply: Reply) -> Events:
        if reply.move:
            player = self._players[self.game.position.side]
            events = self._play(reply.move)
            self._chosen_by[self.game.node] = player
            return events
        self._paused = True
        name = self._players[self.game.position.side].label
        return [Halted(f"The program {name} {reply.failure}."), PAUSED]

    def _is_paused(self) -> bool:
        return self._paused and not self.game.is_over

    @Command("continue", "let the computer play", keys="c", label="continue", when=_is_paused)
    def _carry_on(self) -> Events:
        self._paused = False
        return []

    @Command("undo", "take a move back", keys="u", label="undo", aliases="back")
    def _undo(self) -> Events:
        sides_here = self._sides_here()
        sides = sides_here or (0, 1)
        if not self._can_take_back(sides):
            raise Refusal("there is nothing to undo")
        # If undo leaves a computer to move, it waits, or it would play over what is looked at.
        is_own_turn = self.game.position.side in sides_here
        self._paused = not sides_here or (self.game.was_ended_early and not is_own_turn)
        return self._take_back(sides)

    @Command("redo", "play it again", keys="r", aliases="next")
    def _redo(self) -> Events:
        if not (self._may_redo() and self.record.redo()):
            raise Refusal("there is nothing to redo")
        if self._sides_here() and self.is_waiting and self._may_redo():
            self.record.redo()
        return self._played()

    def _may_redo(self) -> bool:
        """Tell whether the next move may be replayed.

        In a game that counts, a computer must not be made to play what was only tried in a study.
        """
        game, record = self.game, self.record
        if not self.is_waiting or record.kind is not Kind.GAME or not self._sides_here():
            return True
        if record.present.is_looking_back or not game.undone:
            return True
        return self._chosen_by.get(game.undone[0]) is self._players[game.position.side]

    # The commands below choose other players and games. The menu has them in this order.

    @property
    def _seats_are_fixed(self) -> bool:
        """Whether these players have a result on record, so that they must keep their seats.

        In round two of a match, a program can still be replaced.
        """
        has_program = any(player.program for player in self._players)
        return bool(self.game.is_over or (self.record.first_round and not has_program))

    @property
    def _open_seats(self) -> Players:
        """The players that a command would change: this game's, or else the next one's."""
        return self.next_record().players if self._seats_are_fixed else self._players

    @Command(
        "opponent WHO [SIDE]",
        f"give that side, or else the second, to one of {', '.join(KINDS)}",
        menu=OPPONENT_MENU,
        submenu=OPPONENTS,
        returns_to_game=True,
    )
    def _opponent(self, word: str, side_word: str = "") -> Events:
        """Give one side to an opponent, and the other to the person at the keyboard.

        If no side is named, the opponent takes the second. It takes the first only if a person has
        the second seat and a computer the first.
        """
        parse_player(word)  # If both words are wrong, this one is the cause to name.
        seats = self._open_seats
        side = 0 if seats[1].is_here and not seats[0].is_here else 1
        if side_word:
            side = self._side_named(side_word)
        if word != HUMAN and seats[side].name and not seats[1 - side].name:
            seats = seats[::-1]  # The only person with a name changes sides, and keeps the name.
        opponent, person = _player_for(word, seats[side]), _player_for(HUMAN, seats[1 - side])
        return self._reseat(seated(opponent, person, side))

    def _side_named(self, word: str) -> int:
        rules = self.game.rules
        side = side_named(rules, word)
        if side is None:
            raise Refusal(f"a side is {' or '.join(rules.side_names)}")
        return side

    @Command(
        "players WHO WHO",
        "choose both sides",
        menu=PLAYERS_MENU,
        submenu=OPPONENTS,
        returns_to_game=True,
    )
    def _fill_seats(self, first: str, second: str) -> Events:
        seats = self._open_seats
        return self._reseat((_player_for(first, seats[0]), _player_for(second, seats[1])))

    @Command("swap", "change sides", menu="Change sides", submenu=OPPONENTS, returns_to_game=True)
    def _swap(self) -> Events:
        return self._reseat(self._open_seats[::-1])

    def _reseat(self, players: Players) -> Events:
        if not self._seats_are_fixed:
            self.record.change_seats(players)
            self.next_players, self._paused = None, False
            return self._report(Said(phrases.seating(self.game.rules, players)))
        self.next_players = players
        when = "From the next match" if self.record.match else "From the next game"
        return self._report(Said(f"{when}, {phrases.seating(self.game.rules, players)}"))

    @Command(
        "game NAME [RULE]",
        f"{', '.join(GAME_NAMES)}; for mnk the rule is columns, rows and line, like 7,6,4",
        menu=GAME_MENU,
        submenu="Choose a game",
        warning=GameMode._warn_if_unfinished,
        returns_to_game=True,
    )
    def _choose_game(self, name: str, detail: str = "") -> Events:
        if is_number(detail[:1]):
            game = Game(name, size=parse_size(detail))
        else:
            game = Game(name, rule=detail or None)
        return self.begin(Record(game, self.next_record().players))

    @Command(
        "match",
        "two rounds, with the roles swapped",
        menu="Match of two rounds",
        warning=GameMode._warn_if_unfinished,
        returns_to_game=True,
    )
    def _match(self) -> Events:
        record = Record(Game(*self.game.rules.spec), self.next_record().players, match=True)
        return self.begin(record, NEW_MATCH)

    def _has_two_people(self) -> bool:
        return len(self._sides_here()) == 2

    @Command(
        "names NAMES",
        NAMES_HELP,
        menu="Name the players",
        prompts=["Your name?"],
        returns_to_game=True,
    )
    @Command(
        "names NAMES",
        NAMES_HELP,
        menu="Name the players",
        prompts=TWO_NAMES,
        when=_has_two_people,
        returns_to_game=True,
    )
    def _name(self, text: str) -> Events:
        """Correct the people's names or, after the end, name the next game's players."""
        names, record = parse_names(text), self.record
        if record.finished and self._seats_are_fixed:
            seats = self._open_seats
            named = with_names(seats, names)
            self.context.score.rename(seats, named)
            return self._reseat(named)
        before = record.first_players
        record.correct_names(names)
        self.context.score.rename(before, record.first_players)
        if self.next_players:
            renamed = dict(zip(before, record.first_players, strict=True))
            first, second = (renamed.get(player, player) for player in self.next_players)
            self.next_players = first, second
        if record.between_rounds:
            seating = phrases.seating(self.game.rules, record.seated[::-1])
            return self._report(Said(f"In round 2, {seating}"))
        return self._report(Said(phrases.seating(self.game.rules, record.players)))

    @Command("resume", "open the last unfinished game", returns_to_game=True)
    def _resume(self) -> Events:
        return self.begin(self.context.saver.resume(besides=self.record))
