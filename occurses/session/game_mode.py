"""The moves, results and rematches that local games and network games have in common."""

import os
from collections.abc import Container, Iterator

from ..game import Game
from ..players import Players, StandIn, without_stand_ins
from ..record import Record, Stage
from ..round import Kind
from ..rules import DRAW, SIDES, Refusal
from ..saves import read_game
from ..tree import Node
from . import phrases
from .commands import FILES, Command
from .context import Context
from .early_ends import EarlyEnds
from .events import Alert, Events, Said, Shown, for_listeners, together
from .scene import MENU, MOVING, NUMBERS, Scene, Seat

NEW_MATCH = Said("A match of two rounds, with the roles swapped for the second.")
NOW_PRACTICE = Said("This is practice, and does not count.")
ROUND_TWO_IS_PRACTICE = Said("Round 2 is practice, so only round 1 counts.")
GONE_ON = "The game is open in another terminal, or has a result in another save."


class GameMode(EarlyEnds):
    """The base class of a game between two players, at one keyboard or on two machines."""

    def __init__(self, context: Context, record: Record) -> None:
        super().__init__(context, record)
        self._knows_of_practice = False  # whether the player has been told that this is practice
        self._was_shown = False
        self._made_here: set[Node] = set()  # the moves of this record that came from the keyboard
        self.next_players: Players | None = None  # the seats for the next game, if those differ

    def scene(self) -> Scene:
        scene = super().scene()
        record = self.record
        if not self.game.is_over:
            return scene._replace(
                commands=["end", "continue", MOVING, "undo", "leave", "hint", MENU]
            )
        if match := record.match_result:  # The match's winner takes the place of the round's.
            banner = phrases.match_banner(record)
            result = DRAW if match.winner is None else SIDES[match.winner]
            scene = scene._replace(ending_style=phrases.ending_style(self._players, result))
        else:
            title = phrases.who_won(self.game, self._players)
            title = f"Round 1: {title}" if record.between_rounds else title
            banner = [title, phrases.sentence(phrases.reason(self.game).text)]
        commands = ["new", "study", NUMBERS, "undo", "leave", MENU]
        return scene._replace(banner=banner, commands=commands)

    def _seat(self, side: int) -> Seat:
        return super()._seat(side)._replace(goal=self.game.rules.goal(side))

    def panel_lines(self) -> list[str]:
        """Say how the game is going, and the score."""
        game, lines = self.game, []
        if not game.is_over and (progress := phrases.progress(game.rules, game.position)):
            lines += [progress, ""]
        if self.record.kind is not Kind.GAME:
            lines.append(self.record.kind.value.capitalize())
        if self.record.match:
            # The quicker win can take a match, so a count of games would mislead.
            return lines + phrases.rounds(self.record)
        return lines + self._score_lines()

    def _score_lines(self) -> list[str]:
        record = self.record
        if self.next_players and self.game.outcome:
            record = Record(self.game, self.next_players)
        wins, draws = self.context.score.between(record.players, self.game.rules.spec)
        lines = []
        if any(wins):
            for side, count in enumerate(wins):
                lines.append(
                    f"{phrases.entrant_name(record, side)}: {phrases.counted(count, 'win')}"
                )
        if draws:
            lines.append(phrases.counted(draws, "draw"))
        return lines

    def enter(self) -> Events:
        if self._was_shown:
            return self._report(Said("Back at the game."))
        return self.begin(self.record)

    def begin(self, record: Record, news: Said | None = None) -> Events:
        """Put this game on the board. Without other news, say where it stands."""
        self.context.game_number += 1
        if record is not self.record:
            self.next_players, self._made_here = None, set()
        self.record, self._was_shown, self._knows_of_practice = record, True, False
        self._announced = []
        self._branch_off_if_continued_elsewhere()
        events = self._report(news or self._opening())
        if self.game.position != self.game.rules.start:
            events.append(for_listeners("'board' says where the marks are."))
        for player in self._players:
            if isinstance(player, StandIn):
                whose = f"the seat of the program {player.program}"
                events.append(Alert(f"A person has {whose}: a file never starts one."))
        return events

    def _opening(self) -> Said:
        game, rules = self.game, self.game.rules
        if game.ply:
            made = phrases.move_made(rules, self._players, game.node)
            return together(Said(f"Move {game.ply}:"), made)
        return for_listeners(f"{rules.title}: {rules.subtitle}.")

    def _report(self, news: Said) -> Events:
        """Return the events that show the board, tell the news, and say how the game stands."""
        game, record = self.game, self.record
        if record.kind is Kind.PRACTICE and not self._knows_of_practice:
            told = ROUND_TWO_IS_PRACTICE if record.rounds[0].kind is Kind.GAME else NOW_PRACTICE
            news, self._knows_of_practice = together(news, told), True
        news = together(news, *self._new_announcements())
        if not game.is_over:
            return [Shown(), together(news, *self._what_comes_next())]
        again = "plays again from the empty board" if game.start else "plays again"
        if record.between_rounds:
            again = "starts round 2"
        next_game = "" if self.opponent_has_left else f"{{new}} {again}; "
        tip = Said(tip=f"{next_game}{{study}} shows where the game turned.")
        return [Shown(), news, *self._endings(), tip]

    def _endings(self) -> Iterator[Said]:
        """Yield the messages that say how the game or match has ended.

        The screen names the winner in a banner, so that message is only for the text modes.
        """
        game, record = self.game, self.record
        if not record.match_result:
            yield for_listeners(phrases.ending(game, self._players).aloud())
            return
        if game.outcome:
            yield phrases.why_it_ended(game, "Round 2 is over")
        yield for_listeners(phrases.match_ending(record))

    def _what_comes_next(self) -> Iterator[Said]:
        """Say whose turn it is."""
        game = self.game
        if not (self.is_waiting and self._players[game.position.side].is_here):
            yield Said(phrases.turn(game, self._players))

    def _report_move(self) -> Events:
        """Report the last move or, if the game was resigned or ended early, only its result."""
        game = self.game
        if game.was_ended_early:
            return self._report(Said())
        return self._report(phrases.move_made(game.rules, self._players, game.node))

    @property
    def _shows_the_end(self) -> bool:
        """Whether the game or match is over, and undo has not stepped back from its end."""
        return self.record.finished and self.game.is_over

    # Moves

    def move(self, line: str) -> Events:
        if self.is_waiting:
            raise Refusal("it is not your turn")
        events = self._play(line)
        self._made_here.add(self.game.node)
        return events

    def was_made_here(self, node: Node) -> bool:
        """Tell whether a move has come from the keyboard since this game was opened."""
        return node in self._made_here

    def _play(self, line: str) -> Events:
        self.record.play(line)
        return self._played()

    def _played(self) -> Events:
        self._branch_off_if_continued_elsewhere()
        self._update_score()
        return self._report_move()

    def _branch_off_if_continued_elsewhere(self) -> None:
        """Turn the game into practice if another copy of it is finished or open, and say why."""
        if self.context.saver.is_continued_elsewhere(self.record):
            self.record.branch_off()
            self.record.notices.append(GONE_ON)

    def _update_score(self) -> None:
        if self.record.stage is Stage.IN_PLAY:  # Retracing an old game does not finish it again.
            self.context.score.update(self.record)

    def _can_take_back(self, sides: Container[int]) -> bool:
        earlier = self.game.line[:-1]
        return self.game.was_ended_early or any(n.position.side in sides for n in earlier)

    def _take_back(self, sides: Container[int]) -> Events:
        """Undo a `resign` or `end`, or else take moves back until one of these sides is to move.

        The caller has checked `_can_take_back`.
        """
        game = self.game
        taken: list[str] = []
        if game.was_ended_early:
            has_resigned = not (game.is_cut_short or self._is_round_decided())
            taken.append("the resignation" if has_resigned else "the early end")
            self.record.undo()
        else:
            while move := game.node.move:
                taken.insert(0, phrases.move_name(game.rules, move))
                self.record.undo()
                if game.position.side in sides:
                    break
        events = self._report(Said(f"Took back {phrases.listed(taken)}."))
        if self.record.is_final:
            events.append(Said("The result stands. A different move starts practice."))
        elif self.record.present.played.is_over:
            events.append(Said("Only a different move changes the result."))
        return events

    # The next game

    def _warn_if_unfinished(self) -> str:
        """Return the question to ask before a key starts another game, if this one is open."""
        at_stake = self.record.started and not self.record.finished
        return "Leave this game unfinished?" if at_stake else ""

    def seat_next_game(self, players: Players) -> None:
        self.next_players = players

    def next_record(self) -> Record:
        """Make the next game or match, with its players and no moves."""
        players = without_stand_ins(self.next_players or self.record.first_players)
        return Record(Game(*self.game.rules.spec), players, self.record.match)

    def _is_between_rounds(self) -> bool:
        return self.record.between_rounds

    def _why_no_request(self) -> str:
        """Return why the opponent cannot be asked to agree to anything now, or an empty string."""
        return ""

    @Command(
        "new",
        "the next game",
        keys="n",
        label="new game",
        menu="New game",
        refusal_reason=lambda mode: mode._why_no_request(),
        warning=_warn_if_unfinished,
        returns_to_game=True,
    )
    @Command(
        "new",
        "round 2",
        keys="n",
        label="next round",
        menu="Next round",
        when=_is_between_rounds,
        refusal_reason=lambda mode: mode._why_no_request(),
        returns_to_game=True,
    )
    def _next_game(self) -> Events:
        record = self.record
        if record.between_rounds:
            record.start_second_round()
            stake = phrases.at_stake(record)
            news = Said("Round 2: the roles are swapped."), Said(stake and phrases.sentence(stake))
            return self.begin(record, together(*news))
        return self.begin(self.next_record(), NEW_MATCH if record.match else Said("New game."))

    # Another game on this board

    def _why_no_set_up(self) -> str:
        if self.is_shared:
            return "no other game can be set up while this one is shared; :leave ends it"
        return ""

    @Command(
        "position TEXT",
        "play from a board, or from moves with commas between them",
        menu="Set up a position",
        submenu=FILES,
        refusal_reason=_why_no_set_up,
        returns_to_game=True,
    )
    def _set_up(self, text: str) -> Events:
        record = read_game(text, default=self.game.rules.spec)
        if "\n" not in text:  # A pasted save has players of its own.
            record.replace_players(self.next_record().players)
        what = "game" if record.game.ply else "position"
        return self.begin(record, Said(f"The {what} is set up."))

    @Command(
        "load FILE",
        "open a saved game",
        menu="Load",
        submenu=FILES,
        refusal_reason=_why_no_set_up,
        returns_to_game=True,
    )
    def _load(self, name: str) -> Events:
        saver = self.context.saver
        path = saver.files.typed(name)
        record = saver.open(path, default=self.game.rules.spec)
        return self.begin(record, Said(f"Loaded {os.path.basename(path)}."))
