"""The session: the one state that every line and message changes."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import partial
from typing import Any

from ..record import Record
from ..rules import Refusal
from ..rules.notation import format_board, not_a_move
from ..rules.tokens import typed_move
from ..streams import quoted
from .commands import FILES, STARTS_WITH_A_NAME, Call, Command, CommandOwner, Syntax, parse_line
from .context import KEYS_BESIDE_VI, Context, parse_seconds
from .events import (
    Alert,
    Copied,
    Copyable,
    Events,
    HelpWanted,
    Outdated,
    Refused,
    RepeatWanted,
    Said,
    Shown,
    Understood,
    for_listeners,
)
from .game_mode import GameMode
from .home import Home
from .mode import Mode, Overlay
from .play import Play
from .question import YesOrNo
from .readout import Readout
from .scene import Scene
from .today import Today
from .worker import Job, Message, Request

COPIED = Said("The board is copied, unless your terminal does not allow that.", spoken="")


class Session(CommandOwner):
    """A stack of modes, of which the one on top gets each line.

    After every change it saves the game, and asks that mode what the computer should work on.
    """

    def __init__(self, context: Context, record: Record) -> None:
        self.context = context
        self.home = Home(context, record, self.read_today)  # the game under every other mode
        self.modes: list[Mode] = [self.home]
        self.running = True
        self.request: Request | None = None  # The front end runs this.
        self.overlay: Overlay | None = None
        self._confirmation: YesOrNo | None = None  # Any command but yes counts as a no to it.
        self._overlay_before: Overlay | None = None  # before the present line or message
        self._overlays_under: dict[Mode, Overlay] = {}  # by the table that hides each of them
        self._requests_made = 0

    def read_today(self) -> Today:
        """Return a new player's training. A subclass that has the trainer reads the real one."""
        return Today()

    @property
    def mode(self) -> Mode:
        return self.modes[-1]

    @property
    def play(self) -> GameMode:
        """The game being played, even if a study or puzzle lies over it."""
        return next(mode for mode in reversed(self.modes) if isinstance(mode, GameMode))

    @property
    def question(self) -> YesOrNo | None:
        """The open yes-or-no question, or None. The program's own comes before a friend's."""
        return self._confirmation or self.mode.question

    @property
    def is_shared(self) -> bool:
        """Whether a game with another machine is open, even under other modes."""
        return any(mode.is_shared for mode in self.modes)

    @property
    def shows_saved_game(self) -> bool:
        """Whether the board on show is saved, as a lesson's, puzzle's or retry's is not."""
        return self.mode.record is self.play.record

    def scene(self) -> Scene:
        """Return what to show: the top mode's scene, with any overlay, reminder and question."""
        scene = self.mode.scene()
        reminders = [text for mode in self.modes[:-1] for text in mode.reminders()]
        scene = scene._replace(status=[*reminders, *scene.status])
        if self.overlay:
            scene = self.overlay.decorate(scene)
        if question := self.question:
            status = [*scene.status, question.text]
            scene = scene._replace(caption=Said(), status=status, commands=["yes", "no"])
        return scene

    def open(self, mode: Mode | None = None) -> Events:
        """Show the first board: of the game, or of a mode to start in."""
        if mode:
            self.modes.append(mode)
        return self._finish(self.mode.enter())

    def execute(self, line: str, syntax: Syntax = Syntax.WORDS, by_key: bool = False) -> Events:
        """Carry out a move or a command.

        A key is easily hit by mistake, so with `by_key` a command that has a warning asks first.
        """
        call, confirmation = parse_line(line, syntax), self._confirmation
        try:
            events = self._move(call, syntax) if isinstance(call, str) else self.call(call, by_key)
            if self._confirmation is confirmation:  # It lapses, unless this line asked for it.
                self._confirmation = None
        except Refusal as refusal:
            events = [Refused(str(refusal), is_bad_line=not self._is_bare_command(call))]
        return self._finish(events)

    def _is_bare_command(self, call: Call | str) -> bool:
        """Tell whether a line is just the name of a command that applies."""
        if isinstance(call, str) or call.text:
            return False
        return any(call.name in command.names for command, _ in self._offers())

    def receive(self, message: Message) -> Events:
        """Carry out a message from the inbox, and drop an open question that no longer applies."""
        events = message()
        if self._confirmation and not self._confirmation.still_applies():
            self._confirmation = None
        return self._finish(events)

    def _deliver(self, number: int, result: object) -> Events:
        """Hand a job its result, unless another job has been asked for in the meantime."""
        if self.request is None or self.request.number != number:
            return []
        if isinstance(result, Exception):
            raise result
        job, self.request = self.request.job, None
        return job.take(result)

    def close(self) -> list[str]:
        """Close every mode and the saver, and return what the player must be told."""
        modes = self.modes[1:]
        self.return_to(self.home)
        words = [text for mode in modes for text in mode.parting_words()]
        words += [text for close in self.context.closers for text in close()]
        return words + self.context.saver.close()

    def save_game(self) -> Events:
        """Save the game being played, and return what the player must be told about it."""
        record, saver = self.play.record, self.context.saver
        old_warnings = set(saver.failures.values())
        news = [*record.notices, *saver.save(record)]
        record.notices.clear()
        outdated = old_warnings - set(saver.failures.values())
        return [*map(Outdated, outdated), *map(Alert, news)]

    def _finish(self, events: Events) -> Events:
        """Do what follows any change: update the overlay, save, and ask for the computer's job."""
        shown = [event for event in events if isinstance(event, Shown)]
        if shown and self.overlay is self._overlay_before:  # A new one fits the new board.
            events += self._update_overlay()
        self._overlay_before = self.overlay
        if any(event.needs_saving for event in shown):
            events += self.save_game()
        job = self.overlay.job() if self.overlay else None
        if job is None:
            job = self.mode.job()
        self._ask_for(job if self.running else None)
        return events

    def _update_overlay(self) -> Events:
        """Let the overlay follow a changed board, or close it if it cannot."""
        news = self.overlay.follow_board() if self.overlay else None
        if news is None:
            self.close_overlay()
            return []
        return news

    def _ask_for(self, job: Job[Any] | None) -> None:
        if job is None:
            self.request = None
            return
        if self.request is None or self.request.job.subject != job.subject:
            self._requests_made += 1
        self.request = Request(self._requests_made, job, self._deliver)

    def _move(self, line: str, syntax: Syntax) -> Events:
        game = self.mode.game
        if syntax is Syntax.TYPED and STARTS_WITH_A_NAME.match(line):  # It was pasted.
            raise Refusal(f"{not_a_move(game.rules)}, and a command starts with a colon")
        if syntax is not Syntax.STRICT and not game.is_over:
            line = typed_move(game.rules, game.position, line)
        return [Understood(line), *self.mode.move(line)]

    # The stack

    def push(self, mode: Mode) -> Events:
        self.overlay = None
        events = self.mode.on_covered()
        self.modes.append(mode)
        return events + mode.enter()

    def look_at(self, table: Mode) -> Events:
        """Open a table, such as the statistics, over the present mode.

        Unlike `push`, this does not count as help in a puzzle, and `leave` restores any overlay.
        """
        if self.overlay:
            self._overlays_under[table] = self.overlay
        self.overlay = None
        self.modes.append(table)
        return table.enter()

    def show_overlay(self, overlay: Overlay) -> Events:
        """Put help, such as a hint, on the board, and mark the side to move as aided."""
        self.overlay = overlay
        record = self.mode.record
        was_aided = record.present.aided
        record.mark_aided([self.mode.game.position.side])
        events = self.mode.on_covered()
        return events if record.present.aided == was_aided else events + self.save_game()

    def replace_overlay(self, overlay: Overlay) -> None:
        """Exchange the overlay for one that gives no new help."""
        self.overlay = overlay

    def close_overlay(self) -> None:
        self.overlay = None

    def close_mode(self) -> None:
        self._overlays_under.pop(self.mode, None)
        self.modes.pop().close()
        self.overlay = self._confirmation = None

    def return_to(self, mode: Mode) -> None:
        """Close every mode that lies over this one."""
        while self.mode is not mode:
            self.close_mode()

    def push_over_game(self, mode: Mode) -> Events:
        """Open a mode in place of any study, puzzle or list that is open."""
        self.return_to(self.play)
        return self.push(mode)

    def play_at_home(
        self, record: Record, news: Said | None = None, keep_seats: bool = False
    ) -> Events:
        """Close every mode, and make this the player's own game.

        With `keep_seats`, the game after it goes back to those who were playing here before.
        """
        self.return_to(self.home)
        usual_players = self.home.next_record().players
        events = self.home.begin(record, news)
        if keep_seats:
            self.home.seat_next_game(usual_players)
        return events

    def play_on(self, record: Record, news: Said) -> Events:
        """Start practice, from which `leave` goes back to the player's own game.

        Earlier practice of this kind is closed first.
        """
        self.return_to(next((mode for mode in self.modes if mode.is_shared), self.home))
        record.branch_off()
        play = Play(self.context, record)
        self.modes.append(play)
        return play.begin(record, news)

    # Finding a command

    def _offers(self) -> list[tuple[Command, object]]:
        """List the commands that apply, each with its owner. An earlier owner takes precedence."""
        owners: list[tuple[object, Iterable[Command]]] = [
            *((each, each.commands) for each in (self.question, self.overlay, self.mode) if each),
            (self.play, [command for command in self.play.commands if command.returns_to_game]),
            (Readout(self.mode), Readout.commands),
            (self, self.commands),
        ]
        by_usage: dict[str, tuple[Command, object]] = {}
        for owner, commands in owners:
            for command in commands:
                if command.usage not in by_usage and command.when(owner):
                    by_usage[command.usage] = command, owner
        offers = list(by_usage.values())
        if self.context.has_vi_keys:
            return [(command.with_keys(KEYS_BESIDE_VI), owner) for command, owner in offers]
        return offers

    def offered(self) -> list[Command]:
        return [command for command, owner in self._offers() if not command.refusal_reason(owner)]

    def keymap(self) -> dict[str, str]:
        """Map each key to its command's name. If commands share a key, the first gets it."""
        commands = [command for command, _ in reversed(self._offers())]
        return {key: command.name for command in commands for key in command.keys.split()}

    def call(self, call: Call, by_key: bool = False) -> Events:
        """Run the first command on offer that has this name and takes these arguments."""
        usages = []
        for command, owner in self._offers():
            if call.name not in command.names:
                continue
            if (arguments := command.arguments_in(call.text)) is None:
                usages.append(f":{command.usage}")
                continue
            if reason := command.refusal_reason(owner):
                raise Refusal(reason)
            if by_key and command.warning(owner):
                return self._ask_before(call, partial(command.warning, owner))
            if owner is self._confirmation:
                self._confirmation = None
            # The command runs before any mode closes, since a refusal must change nothing.
            events: Events = getattr(owner, command.handler)(*arguments)
            if command.returns_to_game:
                self.return_to(self.play)
            return events
        if usages:
            raise Refusal(f"the form is {' or '.join(usages)}")
        raise Refusal(f"{quoted(call.name)} is no command here; :help lists those that apply")

    def _ask_before(self, call: Call, warning: Callable[[], str]) -> Events:
        """Ask the player to confirm a command. The question lapses if `warning()` changes."""
        text = warning()
        return self.ask(text, partial(self.call, call), lambda: warning() == text)

    def ask(
        self,
        text: str,
        agree: Callable[[], Events],
        still_applies: Callable[[], bool] = lambda: True,
    ) -> Events:
        """Put a question to the player. `agree` is called if the answer is yes."""
        self._confirmation = YesOrNo(text, agree, still_applies=still_applies)
        return [for_listeners(f"{text} Type yes or no.")]

    def give_away(self, show: Callable[[], Events], question: str = "Show the answer?") -> Events:
        """Call `show`, which reveals the best move. If that has a cost, the screen asks first."""
        mode = self.mode
        if not (self.context.has_screen and mode.cost_of_answer):
            return show()
        return self.ask(
            f"{question} {mode.cost_of_answer}", show, lambda: bool(mode.cost_of_answer)
        )

    # The commands of every mode

    @Command("save FILE", "write the game to a file", menu="Save", submenu=FILES)
    def _save(self, name: str, overwrite: bool = False) -> Events:
        self.context.saver.save_copy(name, self.mode.record, overwrite)
        return [Said(f"Saved to {name}."), *self.save_game()]

    @Command("overwrite FILE", "save over whatever the file holds")
    def _overwrite(self, name: str) -> Events:
        return self._save(name, overwrite=True)

    @Command("position", "the board and game, to copy", menu="Copy the position", submenu=FILES)
    def _say_position(self) -> Events:
        game = self.mode.game
        board = format_board(game.rules, game.position)
        return [Copyable([board, game.as_one_line] if game.ply else [board]), Copied(board), COPIED]

    @Command(
        "repeat", "say the last answer again", when=lambda session: not session.context.has_screen
    )
    def _repeat(self) -> Events:
        # It is asked anew, or it would lapse as after any other command.
        self._confirmation = copy(self._confirmation)
        return [RepeatWanted()]

    @Command("time SECONDS", "how long the computer may think")
    def _set_time(self, seconds: str) -> Events:
        self.context.seconds = parse_seconds(seconds)
        return [Said(f"The computer thinks for up to {self.context.seconds:g} s.")]

    def _may_leave(self) -> bool:
        return self.mode is not self.home

    def _may_escape(self) -> bool:
        """Tell whether Escape may leave this mode. It is too easily hit to leave a game."""
        return self.mode is not self.play

    @Command("leave", "go back", keys="l", label="go back", menu="Go back", when=_may_leave)
    @Command("leave", "go back", keys="escape l", label="back", menu="Go back", when=_may_escape)
    def leave(self) -> Events:
        overlay = self._overlays_under.get(self.mode)
        self.close_mode()
        events = self.mode.enter()
        if overlay is None:
            return events
        self.overlay = overlay
        # On the screen, news would take the place of the overlay's caption.
        return [for_listeners(each.aloud()) if isinstance(each, Said) else each for each in events]

    @Command(
        "help",
        "the rules and these commands",
        keys="?",
        label="help",
        aliases="? rules",
        menu="Help",
    )
    def _help(self) -> Events:
        return [HelpWanted()]

    @Command("quit", "leave the program", keys="q", label="quit", aliases="q exit", menu="Quit")
    def _quit(self) -> Events:
        self.running = False
        return []
