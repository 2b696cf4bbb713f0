"""One or two running programs, and what must hold of them after every step.

- A refusal has changed nothing, and some save holds the game being played.
- Only `delete`, `overwrite` or `note` has taken a move or a comment off the disk.
- The listed saves have every move and comment that the state folder has.
- Two linked games agree.
- `stats` agrees with a referee that keeps its own count.
"""

import os
from functools import lru_cache
from pathlib import Path
from unittest.mock import MagicMock

from occurses.cli.features import FullSession
from occurses.coach.hints import Hint
from occurses.coach.values import AllMoves
from occurses.coach.why import PairsShown, StepsShown
from occurses.library.mode import Browser
from occurses.network.account import read_account
from occurses.network.channel import Channel, Incoming, State
from occurses.network.link import Link
from occurses.network.mode import NetworkGame
from occurses.players import Person, Remote, seated
from occurses.puzzles.attempt import Attempt
from occurses.record import Record, Stage
from occurses.saves import read_game
from occurses.saves.copies import saved_games
from occurses.saves.location import state_folder
from occurses.saves.writer import dump
from occurses.session.commands import Syntax, parse_line
from occurses.session.context import Context
from occurses.session.events import Refused
from occurses.session.home import Home
from occurses.session.question import YesOrNo
from occurses.session.readout import Readout
from occurses.study.mode import Study
from occurses.text.spoken import Spoken
from tests.helpers import answer
from tests.scorekeeper import Referee
from tests.tui.screen import Screen

MODES = (Home, NetworkGame, Study, Attempt, Browser)
OWNERS = (FullSession, YesOrNo, Readout, *MODES, Hint, AllMoves, StepsShown, PairsShown)
COMMANDS = [command for owner in OWNERS for command in owner.commands]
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
    "SQUARE": ["1 1"],
    "LESSON": ["2", "5"],
    "KIND": ["easy", "daily", "missed", "block a four"],
    "ADDRESS:PORT": ["127.0.0.1:0"],
}
REMOVERS = {"delete", "overwrite", "note"}  # Only these commands may take anything off the disk.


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


def ending(round_):
    game = round_.played
    result = game.outcome or game.is_cut_short
    return game.moves, result, [player.name or player.kind for player in round_.players]


def saved_endings(record):
    """Each round's ending as the file has it, by the round's tree."""
    return {each.game.root: ending(each) for each in record.rounds}


def contents(record):
    """Every line of play in the record, and every comment with the line that it stands by."""
    found = set()
    for game in record.played:
        waiting = [(game.root, (game.rules.spec, game.start))]
        while waiting:
            node, line = waiting.pop()
            found |= {(line, text.removeprefix("# note:").strip("# ")) for _, text in node.comments}
            for child in node.children:
                found.add((*line, child.text))
                waiting.append((child, (*line, child.text)))
    return found


@lru_cache(maxsize=100)
def contents_of_file(data):
    return contents(read_game(data))


@lru_cache(maxsize=100)
def endings_of_file(data):
    return list(saved_endings(read_game(data)).values())


def on_disk():
    return set().union(*(contents_of_file(path.read_bytes()) for path in Path().rglob("*.txt")))


def check_the_list():
    """The listed saves have all that the state folder has, and no two are the same."""
    listed = [Path(saved.path).read_bytes() for saved in saved_games()]
    stored = [path.read_bytes() for path in Path(state_folder()).rglob("*.txt")]
    assert len(set(listed)) == len(listed)
    for data in stored:
        assert any(contents_of_file(data) <= contents_of_file(each) for each in listed)


def job_facts(job):
    """All of a job but its two functions, which are made anew each time."""
    return job and (job.label, job.subject, job.pause, job.can_wait)


def command_in(line):
    """The name of a line's command, and its argument. A move has neither."""
    call = parse_line(line, Syntax.WORDS)
    return ("move", "") if isinstance(call, str) else (call.name, call.text)


class Program:
    """The screen, with a listener beside it."""

    was_refused = False  # the last line

    def __init__(self, record, first_mode=None, referee=None):
        self.referee = referee or Referee()
        self.session = session = FullSession(Context(0.002, 2, saves=True), record)
        self._listener, self._endings = Spoken(session), {}
        self._removed = set()  # from a game, on purpose; a copy may hold it until the next `save`
        self._checked(session, "execute", self._check_refusal)
        self._checked(session, "receive", lambda *_: None)
        self.screen = Screen(session=session, mode=first_mode and first_mode(session))
        self._check_endings(set())
        self.referee.watch(session, "", "", [])

    def _checked(self, session, name, check):
        """However a line or a message gets to the session, it passes through here."""
        method = getattr(session, name)

        def checked(given, *rest):
            word, argument = command_in(given) if name == "execute" else ("message", "")
            if word in ("y", "yes") and session.question:
                word = session.question.text.split()[0].lower()  # "delete", "keep" or "leave"
            record, before, saved = session.play.record, self._state(), on_disk()
            held, may_change = contents(record), self._open_to_change(word)
            events = method(given, *rest)
            check(before, events)
            for event in events:
                assert "{" not in " ".join(self._listener.lines_for(event))
            if word in REMOVERS:
                self._removed |= held - contents(record)
            else:
                assert saved - self._removed <= on_disk()
            if word == "names" and not record.finished:  # Round one's names are corrected too.
                self._endings.pop(record.rounds[0].game.root, None)
            self._check_endings(may_change)
            self._check_save()
            if not any(isinstance(event, Refused) for event in events):
                if word == "delete":
                    self.referee.forget_missing_saves()
                if word == "resume":
                    path = session.context.saver.path_of(session.play.record)
                    assert path in [saved.path for saved in saved_games()]
                self.referee.watch(session, word, argument, events)
                self.referee.check()  # Any other save that has gone must make no difference.
                self.referee.forget_missing_saves()
            if not session.running:  # so that the run goes on after a quit
                session.running = True
                FullSession.receive(session, list)
            return events

        setattr(session, name, checked)

    def _open_to_change(self, word):
        """The trees whose result may change: by an agreed promote, or by play after an undo."""
        play = self.session.play
        crossed = play.is_shared and play.game.resigned is not None  # as a move may have
        is_looking_back = play.record.present.is_looking_back
        return {play.game.root} if word == "keep" or is_looking_back or crossed else set()

    def _state(self):
        session = self.session
        modes = self._games()
        files = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
        scene = session.mode.scene()._replace(listing=None)
        request = session.request and (session.request.number, job_facts(session.request.job))
        return modes, files, scene, session.overlay, session.home.next_players, request

    def _check_refusal(self, before, events):
        self.was_refused = any(isinstance(event, Refused) for event in events)
        if self.was_refused:
            assert len(events) == 1
            for now, then in zip(self._state(), before, strict=True):
                assert now == then, events

    def _check_endings(self, may_change):
        for root, (record, (moves, outcome, labels)) in list(self._endings.items()):
            now = saved_endings(record)[root]
            if root in may_change and now[:2] != (moves, outcome):
                del self._endings[root]
                continue
            assert now == (moves, outcome, labels)
        record = self.session.play.record
        for root, now in saved_endings(record).items():
            if now[1]:
                self._endings[root] = record, now

    def _check_save(self):
        """Some file holds the game being played."""
        record = self.session.play.record
        assert not self.session.context.saver.failures
        if not record.started:
            return
        if record.stage is not Stage.IN_PLAY:  # The other program may have gone on in that file.
            assert contents(record) <= on_disk()
            return
        endings = list(saved_endings(record).values())
        assert any(
            contents(record) == contents_of_file(data) and endings == endings_of_file(data)
            for data in map(Path.read_bytes, Path().rglob("*.txt"))
        )

    def type(self, line):
        self.screen.view.send(line if line[0].isdigit() else f":{line}")

    def _games(self):
        return [(mode, dump(mode.record), mode.game.node) for mode in self.session.modes]

    def work(self, most):
        for _ in range(most):
            if self.session.request:
                assert job_facts(self.session.mode.job()) == job_facts(self.session.mode.job())
                self.screen.view.take(answer(self.session))

    def close(self):
        self.session.close()


class StateFolder:
    """What people and their tools do to the saves, while the program runs or not."""

    def __init__(self, referee, random):
        self._referee, self._random = referee, random
        self._backups = []

    def _saves(self):
        """The paths in an order that does not depend on their random names."""
        return sorted(Path(state_folder()).rglob("*.txt"), key=lambda path: path.stat().st_mtime_ns)

    def _snapshot(self, path):
        return path.read_bytes(), path.stat().st_mtime_ns, self._referee.saves.get(str(path))

    def _put(self, path, data, written, sitting):
        """Write a copy over whatever is there. Some tools keep a file's time, and some do not."""
        before = on_disk()
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
        if self._random.random() < 0.5:
            os.utime(path, ns=(written, written))
        if sitting:
            self._referee.saves.setdefault(str(path), sitting)
        assert before <= on_disk()

    def back_up(self):
        self._backups.append({path: self._snapshot(path) for path in self._saves()})
        return self._backups[-1]

    def restore(self, backup=None):
        """Copy this backup, or else any, over the folder."""
        if backup is None:
            backup = self._random.choice(self._backups or [{}])
        for path, snapshot in backup.items():
            self._put(path, *snapshot)

    def exchange_for(self, backup):
        """Become the folder of a computer that has only this backup."""
        for path in self._saves():
            path.unlink()
        self._referee.forget_missing_saves()
        self.restore(backup)

    def duplicate(self):
        """Copy a save to another name or place, and return the original's path."""
        if not (saves := self._saves()):
            return None
        path, number = self._random.choice(saves), self._random.getrandbits(32)
        name = self._random.choice([f"{path.stem[:40]} (copy {number})", f"renamed-{number}"])
        folder = Path(state_folder()) / self._random.choice(["", "finished", "old"])
        self._put(folder / f"{name}.txt", *self._snapshot(path))
        return path

    def rename(self):
        if path := self.duplicate():
            path.unlink()
            self._referee.forget_missing_saves()


class End(Channel):
    """Of a link whose lines wait until they are let through."""

    def __init__(self, session):
        super().__init__("token", None)
        self.link, self.unsent, self._session = Link(session.context.inbox), [], session

    def send(self, *lines):
        self.unsent += lines

    def close(self, timeout=0):
        self.send("bye")

    def hear(self, line, state=None):
        self.link.post(Incoming(self, line, state))
        return self._session.receive(self._session.context.inbox.take())


class Pair:
    """A host of this game, and the guest to whom it has told it."""

    def __init__(self, record):
        self.ends, self._modes, home = [], [], record.game.fresh()
        record.replace_players(record.in_present_order((Person("Ann"), Remote("Ben"))))
        door = MagicMock(invitations=["127.0.0.1:1/code"], has_no_network=False)
        referee = Referee()
        if record.started:
            record.note_own_side(record.side_now(0))
        host = Program(Record(home), lambda session: self._link(session, record, door), referee)
        self.ends[0].hear("Ben", State.ARRIVED)
        told, side, name, _ = read_account(self.ends[0].unsent)
        told.replace_players(seated(Remote(name), Person("Ben"), side))
        self.ends[0].unsent = []
        if record.started:
            told.note_own_side(1 - side)
            told.present.mark_played()  # As joining does, this dates a game that has only a board.
        guest = Program(Record(home.fresh()), lambda session: self._link(session, told), referee)
        self.programs = [host, guest]

    def _link(self, session, record, door=None):
        self.ends.append(end := End(session))
        if door:
            end.link.listen_with(door)
        else:
            end.link.connect(end)
        self._modes.append(NetworkGame(session, record, end.link))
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
            host, guest = ([(each.game.start, ending(each)) for each in r.rounds] for r in records)
            assert host == guest
            assert records[0].match == records[1].match
