"""What many tests and benchmarks share."""

import csv
import os
import re
import shlex
import subprocess
import sys
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from threading import Event
from unittest.mock import patch

from occurses import Game
from occurses.cli.features import FullSession
from occurses.engine import Clock, Engine
from occurses.players import Level, parse_player
from occurses.puzzles.making import search_game
from occurses.record import Record
from occurses.rules import GAMES
from occurses.rules.notation import format_board, format_move
from occurses.rules.tokens import typed_move
from occurses.saves import files, read_game
from occurses.session.context import Context
from occurses.session.events import Alert, Halted, Refused, Shown
from occurses.text.spoken import Spoken

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
PROGRAM = [sys.executable, "-m", "occurses"]
NO_HURRY = ["--time", "9999"]  # another process has a real clock, which must never end a search

# Every game and rule, with m,n,k in awkward shapes.
SPECS = [
    (name, rule, None)
    for name, game in GAMES.items()
    for rule in dict(game.variants) or [None]
    if not game.resizable
] + [("mnk", None, size) for size in [(4, 3, 3), (5, 4, 4), (2, 7, 3), (12, 11, 5), (1, 1, 1)]]

ORDER_WINS = ["0 0 X", "0 5 O", "1 0 X", "2 5 O", "2 0 X", "5 3 O", "3 0 X", "5 5 X", "4 0 X"]
CHAOS_WINS = [f"{x} {y} {'XO'[(x + y // 3) % 2]}" for y in range(6) for x in range(6)]


def spec_id(spec):
    return "-".join(str(part).replace(" ", "") for part in spec if part)


def played(moves, *spec):
    game = Game(*spec)
    for move in moves:
        game.play(move)
    return game


def positions(game):
    return [node.position for node in game.line]


def kinds(record):
    return tuple(player.kind for player in record.players)


def new_session(*spec, seats=("human", "human"), match=False, **settings):
    record = Record(Game(*spec), tuple(map(parse_player, seats)), match)
    return FullSession(Context(**{"seed": 2, **settings}), record)


def answer(session):
    """Do the session's background work here and now."""
    return session.receive(session.request.run(Event()))


def is_busy(session):
    """Whether the player must wait for the computer, which is not just working ahead."""
    return session.request is not None and not session.request.job.can_wait


class Talk:
    """A session in words, as a screen reader gets it."""

    def __init__(self, *spec, session=None, mode=None, **settings):
        self.session = session or new_session(*spec, **settings)
        self._voice = Spoken(self.session)
        self.opening = self.hear(self.session.open(mode))

    def hear(self, events):
        """What is said of these events, and of all the work that follows them."""
        said = []
        while True:
            for event in events:
                if isinstance(event, Refused):
                    said.append(f"INVALID: {event.reason}")
                elif isinstance(event, Alert | Halted):
                    said.append(event.text)
                elif not isinstance(event, Shown):
                    said += self._voice.lines_for(event)
            if not is_busy(self.session):
                return " ".join(said)
            events = answer(self.session)

    def __call__(self, *lines):
        """What is said to the last of these lines. The others must be accepted."""
        said = ""
        for line in lines:
            assert "INVALID" not in said, said
            said = self.hear(self.session.execute(line))
        return said

    @property
    def game(self):
        return self.session.mode.game

    @property
    def record(self):
        return self.session.mode.record

    @property
    def scene(self):
        return self.session.scene()


def play_against_computer(talk, moves):
    """Play both sides' moves, as if a level had chosen its own. Gives what is said to the last."""
    moves = iter(moves)

    def choose(level, turn, stop):
        return typed_move(turn.rules, turn.node.position, next(moves))

    with patch.object(Level, "choose", choose):
        said = talk.hear([])
        for move in moves:
            said = talk(move)
    return said


def make_puzzle(recipe):
    """Search one game after another, as the puzzle mode does with a job for each."""
    return next(puzzle for number in count() if (puzzle := search_game(recipe, number)))


def returning_player(**settings):
    """A run that stores its progress, and whose puzzles are still the same each time."""
    session = new_session(**{"seed": None, "saves": True, "seconds": 0.2, **settings})
    session.context.seed = 2
    return session


def legal_moves(cursor):
    moves = [] if cursor.outcome else cursor.rules.moves(cursor.position)
    return [format_move(cursor.rules, move) for move in moves]


def play_randomly(game, random):
    game.advance(format_move(game.rules, random.choice(game.rules.moves(game.position))))


def random_game(spec, seed, most_moves=400):
    game, random = Game(*spec), Random(seed)
    while not game.outcome and game.ply < most_moves:
        play_randomly(game, random)
    return game


def random_tree(spec, seed):
    """Perhaps from a position, perhaps with side lines, perhaps resigned."""
    random, start = Random(seed), random_game(spec, seed, seed % 3)
    game = Game(*spec, position=format_board(start.rules, start.position))
    for _ in range(random.randrange(30)):
        if random.random() < seed % 4 / 8:
            game.undo()
        if not game.outcome:
            game.advance(random.choice(game.legal_moves))
        if random.random() < seed % 4 / 20:
            game.go_to(random.choice(game.line))
    if seed % 5 == 0 and not game.outcome:
        game.resign(seed % 2)
    return game


def tree(node):
    """Every line below the node, as its moves."""
    below = {(child.text, *rest) for child in node.children for rest in tree(child)}
    return below | {(child.text,) for child in node.children}


def long_morris_game():
    """Thousands of moves. No game reaches 10,000: 3,360 positions may each come up only twice."""
    game, random, visits = Game("morris"), Random(1), Counter()
    rules = game.rules
    while not game.outcome:
        after = {move: rules.play(game.position, move) for move in rules.moves(game.position)}
        move = min(
            after, key=lambda m: (bool(rules.outcome(after[m])), visits[after[m]], random.random())
        )
        visits[after[move]] += 1
        game.play(format_move(rules, move))
    return game


def level_move(level, game, random, seconds=1.0, engine=None):
    engine = engine or Engine(game.rules)
    return engine.choose(level, game.position, Clock(seconds), random, game.node.repeats)


def contest(spec, players, seed, seconds=1.0):
    """A whole game. A player is a level, or a function from a game and a Random to a move."""
    game, random = Game(*spec), Random(seed)
    engine = Engine(game.rules)
    while not game.outcome:
        player = players[game.position.side]
        if callable(player):
            move = player(game, random)
        else:
            move = level_move(player, game, random, seconds, engine)
        game.play(format_move(game.rules, move))
    return game


def table(name):
    with open(DATA / name, newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def sample_games():
    return [line.split(",") for line in (DATA / "games.txt").read_text().splitlines()]


def environment(**changes):
    """The program's environment; None removes a variable."""
    values = {**os.environ, "PYTHONPATH": str(ROOT), "LC_ALL": "C.UTF-8", "NO_COLOR": None}
    values["PYTHONDONTWRITEBYTECODE"] = None  # Compiling would be most of each start.
    return {name: value for name, value in (values | changes).items() if value is not None}


def run(*arguments, stdin="", program=PROGRAM, **options):
    """The real program through pipes."""
    done = subprocess.run(
        [*program, *map(str, arguments)],
        input=stdin if isinstance(stdin, bytes) else stdin.encode(),
        capture_output=True,
        timeout=300,
        **{"env": environment(), **options},
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
    assert "Traceback" not in done.stderr, done.stderr
    assert "internal error" not in done.stderr, done.stderr
    return done


def lines(moves):
    return "".join(f"{move}\n" for move in moves)


def without_new_lines(data):
    """A save without the kind, dates and id that releases before 1.4 did not write."""
    return re.sub(rb"(?m)^# (round one )?(kind|date|id): .*\n", b"", data)


def load(path):
    return files.load(str(path)).record


def only_save(state):
    (path,) = state.rglob("*.txt")
    return path


def from_position(text, *spec):
    return read_game(text, Game(*spec).rules.spec).game


def store(state, name, moves, age, *header):
    """Write an automatic save by hand. A greater `age` makes it older."""
    path = state / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(lines(["# format: 2", *(f"# {line}" for line in header), *moves]))
    os.utime(path, (10**9 - age, 10**9 - age))
    return path


def bot(code):
    """The seat of a program that runs this Python code."""
    return f"run:{shlex.join([sys.executable, '-u', '-c', code])}"


def score(talk):
    """The panel's wins and draws, which are empty until a game has ended."""
    notes = talk.session.play.scene().notes
    wins = [re.sub(r": (\d+) wins?", r" \1", note) for note in notes if re.search("win|draw", note)]
    return ", ".join(wins)
