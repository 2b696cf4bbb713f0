"""One or two running programs, and what must hold of them after every step."""

import os
from pathlib import Path
from unittest.mock import MagicMock

from occurses import features
from occurses.coach.hints import AllMoves, Hint
from occurses.library.mode import Browser
from occurses.network.account import read_account
from occurses.network.channel import Channel, Heard, State
from occurses.network.link import Ear
from occurses.network.meeting import Host
from occurses.network.mode import Linked
from occurses.players import Person, Player
from occurses.puzzles.attempt import Attempt
from occurses.record import seated
from occurses.saves import read_game
from occurses.saves.writer import dump
from occurses.session.context import Context
from occurses.session.core import Session
from occurses.session.events import Refused
from occurses.session.play import Play
from occurses.study.mode import Study
from occurses.text.plain import Spoken
from tests.helpers import answer
from tests.tui.screen import Screen

OWNERS = (Session, Play, Linked, Study, Attempt, Browser, Hint, AllMoves)
COMMANDS = [*features.COMMANDS, *Session.answers, *(c for each in OWNERS for c in each.commands)]
ARGUMENTS = {
    "WHO": ["human", "easy"],
    "LEVEL": ["easy", "human"],
    "SIDE": ["p1", "p2"],
    "NAMES": ["Ann,Ben", "Ben,Ann", "Cy"],
    "NAME": ["tictactoe", "order-chaos", "mnk"],
    "RULE": ["wild", "4,3,3"],
    "TEXT": ["1 1 X, 2 2 O", "X../.../...", "XXXX../OO..../....../....../....../......"],
    "FILE": ["a.txt", "b.txt"],
    "SECONDS": ["0.001", "0.002"],
    "NUMBER": ["1", "2"],
    "LESSON": ["2", "5"],
    "GRADE": ["easy", "daily"],
    "ADDRESS:PORT": ["127.0.0.1:0"],
}
REWRITES = {"undo", "back", "promote"}  # the commands that are meant to change an ending


def forms(command):
    """With each choice of arguments, and with too few, too many and wrong ones."""
    name, *slots = command.usage.split()
    found = level = [name]
    for slot in slots:
        level = [f"{start} {word}" for start in level for word in ARGUMENTS[slot.strip("[]")]]
        found = [*found, *level]
    return [*found, *command.aliases.split(), f"{name} easy", f"{level[0]} 1"]


FORMS = sorted({form for command in COMMANDS for form in forms(command)})
KEYS = sorted({key for command in COMMANDS for key in command.keys.split()})
KEYS += [*"xom#1:", " ", "left", "right", "home", "end", "backspace", "tab"]


def ending(record, game):
    players = record.players if game is record.game else record.first_players
    return game.moves, game.outcome, [player.label for player in players]


class Program:
    """The screen, with a listener beside it."""

    was_refused = False  # the last line

    def __init__(self, record, first_mode=None):
        self.session = session = Session(Context(0.002, 2, saves=True), record, features.COMMANDS)
        self._listener, self._endings = Spoken(session), {}
        self._checked(session, "execute", self._check_refusal)
        self._checked(session, "receive", lambda *_: None)
        self.screen = Screen(session=session, mode=first_mode and first_mode(session))
        self._check_endings(may_change=False)

    def _checked(self, session, name, check):
        """However a line or a message gets to the session, it passes through here."""
        method = getattr(session, name)

        def checked(given, *rest):
            before, asked = self._state(), self._asked()
            events = method(given, *rest)
            check(before, events)
            for event in events:
                assert "{" not in " ".join(self._listener.lines_for(event))
            word = given.lstrip(":") if name == "execute" else "yes"
            agreed = word in ("y", "yes") and asked
            self._check_endings(word in REWRITES or agreed)
            self._check_save()
            if not session.running:  # so that the run goes on after a quit
                session.running = True
                Session.receive(session, list)
            return events

        setattr(session, name, checked)

    def _asked(self):
        """Whether a yes, or the other machine's next line, may take an ending back."""
        session = self.session
        if session.question:
            return "resignation" in session.question.text
        return any(mode.is_shared for mode in session.modes)

    def _state(self):
        session = self.session
        modes = [(mode, dump(mode.record), mode.game.node) for mode in session.modes]
        files = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
        scene = session.mode.scene()._replace(listing=None)
        return modes, files, scene, session.overlay, session.home.next_players, session.request

    def _check_refusal(self, before, events):
        self.was_refused = any(isinstance(event, Refused) for event in events)
        if self.was_refused:
            assert len(events) == 1
            for now, then in zip(self._state(), before, strict=True):
                assert now == then, events

    def _check_endings(self, may_change):
        for game, (record, (moves, outcome, labels)) in list(self._endings.items()):
            now = ending(record, game)
            if may_change and now[:2] != (moves, outcome):
                del self._endings[game]
                continue
            assert now[:2] == (moves, outcome)
            # A match is open to names for its unnamed until it is over.
            filled = [old or new for old, new in zip(labels, now[2], strict=True)]
            assert now[2] == (filled if record.match else labels)
        record = self.session.play.record
        for game in (game for game in record.rounds if game.outcome):
            self._endings[game] = record, ending(record, game)

    def _check_save(self):
        record, saver = self.session.play.record, self.session.context.saver
        assert not saver.failures
        if not record.started:
            return
        paths = [saver.autosave.path] if saver.autosave.path else saver.known[record]
        saves = [read_game(Path(path).read_bytes()) for path in paths if os.path.exists(path)]
        assert dump(record) in [dump(saved) for saved in saves]
        if saver.autosave.path:
            for saved, game in zip(saves[0].rounds, record.rounds, strict=True):
                assert ending(saves[0], saved) == ending(record, game) and saved.start == game.start

    def type(self, line):
        self.screen.view.send(line if line[0].isdigit() else f":{line}")

    def work(self, most):
        for _ in range(most):
            if self.session.request:
                assert self.session.mode.job() == self.session.mode.job()
                self.screen.view.take(answer(self.session))

    def close(self):
        self.session.close()


class End(Channel):
    """Of a link whose lines wait until they are let through."""

    def __init__(self, session):
        super().__init__("token", None)
        self.knows_swap = True
        self.ear, self.unsent, self._session = Ear(session.context.inbox), [], session

    def send(self, *lines):
        self.unsent += lines

    def close(self, patience=0):
        self.send("bye")

    def hear(self, line, state=None):
        self.ear.post(Heard(self, line, state))
        return self._session.receive(self._session.context.inbox.take())


class Pair:
    """A host of this game, and the guest to whom it has told it."""

    def __init__(self, record):
        self.ends, self._modes, home = [], [], record.game.fresh()
        record.players = seated(Person("Ann"), Player("Ben"), len(record.rounds) - 1)
        door = MagicMock(Host, invitations=["127.0.0.1:1/code"])
        host = Program(type(record)(home), lambda session: self._link(session, record, door))
        self.ends[0].hear("Ben", State.ARRIVED)
        told, side, name, _ = read_account(self.ends[0].unsent)
        told.players, self.ends[0].unsent = seated(Player(name), Person("Ben"), side), []
        guest = Program(type(record)(home.fresh()), lambda session: self._link(session, told))
        self.programs = [host, guest]

    def _link(self, session, record, door=None):
        self.ends.append(end := End(session))
        self._modes.append(Linked(session, record, door or end, end.ear))
        return self._modes[-1]

    def deliver(self, sender):
        if self.ends[sender].unsent:
            line = self.ends[sender].unsent.pop(0)
            events = self.ends[1 - sender].hear(*(("", State.GONE) if line == "bye" else (line,)))
            self.programs[1 - sender].screen.view.take(events)
            assert "has ended" not in repr(events)

    def check(self):
        is_linked = all(
            m in p.session.modes for m, p in zip(self._modes, self.programs, strict=True)
        )
        if is_linked and not any(end.unsent for end in self.ends):
            records = [mode.record for mode in self._modes]
            host, guest = ([(g.start, ending(r, g)) for g in r.rounds] for r in records)
            assert host == guest and records[0].match == records[1].match
