"""What every game between two players needs: moves, endings and the next game."""

import os
from collections.abc import Container, Iterator

from ..game import Game
from ..players import Players, StandIn, without_stand_ins
from ..record import Record, Stage
from ..round import Kind
from ..rules import DRAW, SIDES, Refusal
from ..rules.notation import side_named
from ..saves import read_game
from ..tree import Node
from . import phrases
from .commands import FILES, Command
from .context import Context
from .events import Alert, Events, Said, Shown, for_listeners, together
from .mode import Mode
from .scene import MENU, MOVING, NUMBERS, Scene, Seat

NEW_MATCH = Said("A match of two rounds, with the roles swapped for the second.")
NOW_PRACTICE = Said("This is practice, and does not count.")
ROUND_TWO_IS_PRACTICE = Said("Round 2 is practice, so only round 1 counts.")
GONE_ON = "The game is open in another terminal, or has a result in another save."


class GameMode(Mode):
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
        if not self.game.outcome:
            return scene._replace(
                commands=["end", "continue", MOVING, "undo", "leave", "hint", MENU]
            )
        title = phrases.who_won(self.game, self._players)
        banner = [title, phrases.sentence(phrases.reason(self.game).text)]
        if record.between_rounds:
            banner[0] = f"Round 1: {title}"
        if match := record.match_result:  # The match's winner takes the place of the round's.
            banner = [phrases.match_ending(record)]
            result = DRAW if match.winner is None else SIDES[match.winner]
            scene = scene._replace(ending_style=phrases.ending_style(self._players, result))
        commands = ["new", "study", NUMBERS, "undo", "leave", MENU]
        return scene._replace(banner=banner, commands=commands)

    def _seat(self, side: int) -> Seat:
        return super()._seat(side)._replace(goal=self.game.rules.goal(side))

    def notes(self) -> list[str]:
        """Say how the game is going, and the score."""
        game, lines = self.game, []
        if not game.outcome and (progress := phrases.progress(game.rules, game.position)):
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
        if not game.outcome:
            return [Shown(), together(news, *self._what_comes_next())]
        # These are for a listener, since the screen has a banner for the winner.
        endings = [for_listeners(phrases.ending(game, self._players).aloud())]
        if record.match_result:
            last_round = phrases.why_it_ended(game, "Round 2 is over")
            endings = [last_round, for_listeners(phrases.match_ending(record))]
        again = "plays again from the empty board" if game.start else "plays again"
        if record.between_rounds:
            again = "starts round 2"
        next_game = "" if self.opponent_has_left else f"{{new}} {again}; "
        tip = Said(tip=f"{next_game}{{study}} shows where the game turned.")
        return [Shown(), news, *endings, tip]

    def _what_comes_next(self) -> Iterator[Said]:
        """Say whose turn it is, and whether the result is already certain."""
        game, rules, record = self.game, self.game.rules, self.record
        if rules.is_dead(game.position.cells):
            dead = phrases.sentence(phrases.progress(rules, game.position))
            yield Said(dead) if self._may_end() else for_listeners(dead)
        if (side := record.sure_winner) is not None:
            yield Said(f"The match is decided: {phrases.wins(record, side)} it.")
        if not (self.is_waiting and self._players[game.position.side].is_here):
            yield Said(phrases.turn(game, self._players))
        if self._may_end():
            winner = phrases.side_name(rules, 1 - (self._hopeless_side() or 0))
            what = "match" if record.first_round else f"game as {winner}'s win"
            yield Said(tip=f"{{end}} ends the {what}.")

    def _report_move(self) -> Events:
        """Report the last move, or the resignation that followed it."""
        game = self.game
        if game.resigned is not None:
            return self._report(Said())
        return self._report(phrases.move_made(game.rules, self._players, game.node))

    @property
    def _shows_the_end(self) -> bool:
        """Whether the game or match is over, and undo has not stepped back from its end."""
        return self.record.finished and self.game.outcome is not None

    def _sides_here(self) -> list[int]:
        return [side for side, player in enumerate(self._players) if player.is_here]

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
        """Score and report a move or a resignation."""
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
        return self.game.resigned is not None or any(n.position.side in sides for n in earlier)

    def _take_back(self, sides: Container[int]) -> Events:
        """Undo a resignation, or else go back to the turn of one of these sides.

        The caller has checked `_can_take_back`.
        """
        game = self.game
        taken: list[str] = []
        if game.resigned is not None:
            taken.append("the resignation")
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
        elif self.record.present.played.outcome:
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

    def _why_no_next_game(self) -> str:
        return ""

    @Command(
        "new",
        "the next game",
        keys="n",
        label="new game",
        menu="New game",
        refusal_reason=lambda mode: mode._why_no_next_game(),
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
        refusal_reason=lambda mode: mode._why_no_next_game(),
        returns_to_game=True,
    )
    def _next_game(self) -> Events:
        record = self.record
        if record.between_rounds:
            record.start_second_round()
            return self.begin(record, Said("Round 2: the roles are swapped."))
        return self.begin(self.next_record(), NEW_MATCH if record.match else Said("New game."))

    # Endings

    def _may_resign(self) -> bool:
        return bool(self._sides_here()) and not self.game.outcome

    def _why_no_action(self) -> str:
        """Say why the player can neither move nor resign just now, if that is so."""
        return ""

    def _side_to_resign(self) -> int:
        """Return the side of the person here or, of two, the one to move."""
        here = self._sides_here()
        return self.game.position.side if len(here) > 1 else here[0]

    def _warn_before_resigning(self) -> str:
        if len(self._sides_here()) == 1:
            return "Resign this game?"
        name = phrases.player_name(self.game.rules, self._players, self._side_to_resign())
        return f"Resign this game for {name}?"

    @Command(
        "resign [SIDE]",
        "give the game up; undo takes that back",
        menu="Resign",
        when=_may_resign,
        refusal_reason=lambda mode: mode._why_no_action(),
        warning=_warn_before_resigning,
    )
    def _resign(self, who: str = "") -> Events:
        here = self._sides_here()
        named = side_named(self.game.rules, who) if who else self._side_to_resign()
        if named is None or named not in here:
            raise Refusal(f"only {' or '.join(SIDES[side] for side in here)} can resign here")
        return self._give_up(named)

    def _is_round_decided(self) -> bool:
        """Tell whether the present round has a sure winner, since no line can be made any more."""
        rules = self.game.rules
        return not rules.can_be_drawn and rules.is_dead(self.game.position.cells)

    def _hopeless_side(self) -> int | None:
        """Return the side that is sure to lose the game or the match, if there is one."""
        if self._is_round_decided():
            return 1 - SIDES.index(self.game.rules.full_board_result())
        winner = self.record.sure_winner
        return None if winner is None else 1 - winner

    def _may_end(self) -> bool:
        """Tell whether `end` applies. It resigns, which nobody may do for another machine."""
        if not self._may_resign() or (side := self._hopeless_side()) is None:
            return False
        return self._players[side].is_here or not self.is_shared

    @Command(
        "end",
        "end it here, since the result is certain",
        keys="e",
        label="end game",
        when=_may_end,
        refusal_reason=lambda mode: mode._why_no_action(),
    )
    def _end(self) -> Events:
        return self._give_up(self._hopeless_side() or 0)

    def _give_up(self, side: int) -> Events:
        self.record.resign(side)
        if not (self._players[side].is_person or self._is_round_decided()):
            self.record.make_practice()  # The computer has lost the match, but not this round.
        return self._played()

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
