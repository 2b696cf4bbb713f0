"""The one state that every line changes: a stack of modes, and the work that the top one wants."""

from collections.abc import Callable
from functools import partial

from ..network.channel import Heard
from ..network.meeting import EVERY_ADDRESS, parse_address
from ..record import Record
from ..rules import Refusal
from ..rules.notation import tidy_move
from ..saves.files import typed_path
from .browser import Browser
from .commands import COMMANDS, MOVE, Syntax, parse_line
from .context import Context, parse_seconds
from .events import Alert, Event, Events, Notice, Open, Refused, Shown, Topic
from .linked import host
from .mode import Commands, Dialogue, Job, Mode
from .play import Play
from .puzzle import Lessons, Puzzles
from .study import Study
from .worker import Reply, Request

READINGS = {"board": Topic.BOARD, "moves": Topic.MOVES, "position": Topic.POSITION}
READINGS |= {"help": Topic.HELP}


class Session:
    def __init__(self, context: Context, record: Record) -> None:
        self.context = context
        self._first = Play(context, record)
        self.modes: list[Mode] = [self._first]
        self.running = True
        self.job: Job | None = None
        self.request: Request | None = None  # the job's work, for whoever runs it
        self._requests_made = 0

    @property
    def mode(self) -> Mode:
        return self.modes[-1]

    @property
    def play(self) -> Mode:
        """The game being played, whatever lies over it."""
        return next(mode for mode in reversed(self.modes) if mode.is_game)

    def open(self, mode: Mode | None = None) -> Events:
        """Show the first board: of the game, or of a mode to start in."""
        self.modes += [mode] if mode else []
        return self._finish(self.mode.enter())

    def execute(self, line: str, syntax: Syntax = Syntax.WORDS, careful: bool = False) -> Events:
        """Carry out a move or a command. With `careful`, ask before leaving a game unfinished."""
        try:
            name, arguments = parse_line(self.mode.game.rules, line, syntax)
            dialogue = self.mode.dialogue
            if dialogue and not dialogue.stays and name not in ("yes", "no"):
                self.mode.dialogue = None
            if name == MOVE:
                return self._finish(self._move(arguments[0], syntax))
            return self._finish(self._command(name, arguments, careful))
        except Refusal as refusal:
            return self._finish([Refused(str(refusal))])

    def receive(self, message: object) -> Events:
        """Take a message from the inbox. A reply to any request but the latest is dropped."""
        events: Events = []
        if isinstance(message, Heard):
            for mode in list(self.modes):
                news = mode.hear(message)
                if news and (mode.dialogue or any(isinstance(event, Shown) for event in news)):
                    self._return_to(mode)
                events += news
        elif isinstance(message, Reply) and self.job and message.number == self._requests_made:
            if isinstance(message.value, Exception) and not isinstance(message.value, Refusal):
                raise message.value
            job, self.job = self.job, None
            events = job.take(message.value)
        return self._finish(events)

    def close(self) -> list[str]:
        """Gives what the player must be told of the last saves."""
        while self.modes[1:]:
            self.modes.pop().close()
        return self.context.saver.close()

    def _finish(self, events: Events) -> Events:
        """After any change: follow the mode's wishes, save, and see what the computer should do."""
        events = [each for event in events for each in self._follow(event)]
        if any(isinstance(event, Shown) for event in events):
            events += [
                Alert(Topic.SAVER, (text,)) for text in self.context.saver.save(self.play.record)
            ]
        job = self.mode.job() if self.running else None
        if job != self.job or job is None:
            self._requests_made += job is not None
            self.job = job
            self.request = job and Request(self._requests_made, job.work, job.arguments, job.pause)
        return events

    def _follow(self, event: Event) -> Events:
        if not isinstance(event, Open):
            return [event]
        if event.aside:
            self._return_to(
                next(m for m in reversed(self.modes) if m.is_shared or m is self._first)
            )
            return self._push(Play(self.context, event.record, counts=False))
        self._return_to(self._first)
        events = self._first.begin(event.record, Notice(Topic.OPENED))
        return events[1:] + self._review() if event.record.finished else events

    # Commands

    def commands(self) -> Commands:
        """All that apply now: the session's own, the mode's, and those that go down to the game."""
        commands: Commands = {name: partial(_read, topic) for name, topic in READINGS.items()}
        commands |= {"save": self._save, "overwrite": partial(self._save, replace=True)}
        commands |= {"time": self._set_time, "quit": self._quit}
        commands |= {"leave": self._leave} if self.modes[1:] else {}
        openers: Commands = {"review": self._review, "games": self._browse, "host": self._host}
        openers |= {"puzzle": partial(self._solve, Puzzles), "learn": partial(self._solve, Lessons)}
        commands |= {name: openers[name] for name in self.mode.opens()}
        if self.mode.dialogue:
            commands |= {"yes": partial(self._answer, True), "no": partial(self._answer, False)}
        for mode in self.modes[self.modes.index(self.play) :]:
            for name, handler in mode.commands().items():
                if mode is self.mode or COMMANDS[name].sets_up:
                    commands[name] = partial(self._hand_to, mode, handler)
        return commands

    def keys(self) -> dict[str, str]:
        """The command that each key stands for."""
        keys = {command.key: name for name, command in COMMANDS.items() if command.key}
        answers = {"n": "no", "escape": "no"} if self.mode.dialogue else {}
        return keys | answers | self.mode.keys()

    def _move(self, line: str, syntax: Syntax) -> Events:
        game = self.mode.game
        tidy = syntax is not Syntax.STRICT and not game.outcome
        return self.mode.move(tidy_move(game.rules, game.position, line) if tidy else line)

    def _command(self, name: str, arguments: list[str], careful: bool) -> Events:
        if name in READINGS and not arguments:
            return _read(READINGS[name])
        handler = self.commands().get(name)
        if handler is None or (name in READINGS and self.play.is_shared):
            raise Refusal(self._why_not(name))
        owner = next((mode for mode in reversed(self.modes) if name in mode.commands()), None)
        if careful and owner and COMMANDS[name].replaces and owner.would_abandon(name):
            return self.mode.ask(Dialogue(Notice(Topic.ABANDON_GAME), partial(handler, *arguments)))
        return handler(*arguments)

    def _why_not(self, name: str) -> str:
        if name in ("hint", "all") and self.mode.game.outcome:
            return "the game is over"
        if self.play.is_shared and name in ("hint", "all", "review"):
            return "the computer gives no help until this game is over"
        return f"{name} does not apply here; help lists what does"

    def _hand_to(self, mode: Mode, handler: Callable[..., Events], *words: str) -> Events:
        events = handler(*words)  # first, since a refusal must leave the stack as it is
        self._return_to(mode)
        return events

    def _answer(self, agreed: bool) -> Events:
        dialogue, self.mode.dialogue = self.mode.dialogue, None
        assert dialogue
        return dialogue.agree() if agreed else dialogue.decline()

    # The stack

    def _push(self, mode: Mode) -> Events:
        self.modes.append(mode)
        return mode.enter()

    def _return_to(self, mode: Mode) -> None:
        while self.mode is not mode:
            self.modes.pop().close()

    def _leave(self) -> Events:
        self._return_to(self.modes[-2])
        return self.mode.enter()

    def _review(self) -> Events:
        study = Study(self.context, self.mode.record, may_rewrite=not self.mode.is_shared)
        return self.mode.note_help() + self._push(study)

    def _over_the_game(self, mode: Mode) -> Events:
        self._return_to(self.play)
        return self._push(mode)

    def _solve(self, kind: type[Puzzles | Lessons], *choice: str) -> Events:
        return self._over_the_game(kind(self.context, *choice))

    def _browse(self) -> Events:
        return self._over_the_game(Browser(self.context))

    def _host(self, address: str = "") -> Events:
        if any(mode.is_shared for mode in self.modes):
            raise Refusal("a game with another machine is open; leave it first")
        record = self.play.record.following()
        return self._over_the_game(
            host(self.context, record, parse_address(address or EVERY_ADDRESS), [])
        )

    # The rest

    def _save(self, name: str, replace: bool = False) -> Events:
        path, record, files = typed_path(name), self.mode.record, self.context.saver.files
        if not files.is_free(path, record) and not replace:
            raise Refusal(f"{name} already holds something else; overwrite {name} replaces it")
        files.save(path, record)
        return [Notice(Topic.SAVED, (name,))]

    def _set_time(self, seconds: str) -> Events:
        self.context.seconds = parse_seconds(seconds)
        return [Notice(Topic.TIME_SET, (self.context.seconds,))]

    def _quit(self) -> Events:
        self.running = False
        return []


def _read(topic: Topic) -> Events:
    return [Notice(topic)]
