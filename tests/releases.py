"""Today's reader against the released ones, on generated files: python -m tests.releases FILES

It lists the files that a release opens and today's reader refuses or reads otherwise, by cause. It
fails if a game that a release has saved does not open as that release opens it.
"""

import pickle
import re
import subprocess
import sys
import tarfile
from collections import defaultdict
from io import BytesIO
from random import Random
from tempfile import TemporaryDirectory

from occurses.record import Record
from occurses.saves.writer import dump
from tests.fuzz import mutated
from tests.helpers import ROOT, SPECS, random_game, random_tree

READERS = {
    "8a95d3b": "from occurses.saves.text import dump, parse",
    "9d1707e": "from occurses.saves.reader import parse; from occurses.saves.writer import dump",
    "": "from occurses.saves import read_game as parse; from occurses.saves.writer import dump",
}
# For each file: its refusal, or else what it is saved as and its notices.
ANSWER = """
import pickle, sys
def answer(data):
    try:
        return dump(record := parse(data)), getattr(record, "notices", [])
    except ValueError as refusal:
        return str(refusal), []
pickle.dump(list(map(answer, pickle.load(sys.stdin.buffer))), sys.stdout.buffer)
"""
KEYS = [
    "format",
    "game",
    "rule",
    "rules",
    "Variant",
    "size",
    "board",
    "p1",
    "match",
    "start",
    "position",
    "rulle",
    "name",
]
KEYS += ["player 2", "player2", "round one", "round 1", "round-one"]
VALUES = [
    "1",
    "2",
    "morris",
    "Tic-Tac-Toe",
    "wild",
    "exactly-five",
    "3,3,3",
    "5x4x4",
    "hard",
    "yes",
    "over",
    "10:30",
]
VALUES += ["2 2 x was bad", "X....." + "/......" * 5, "0 0 X, 1 0 X, 2 0 X, 3 0 X, 4 0 X"]
PROSE = ["Morris", "Game 2", "Zoé v Ben, 3 May", "a wild one", "2 2 X", "1. 2 2 X", "Ann wins"]
PROSE += ["6x6 at 10:30", "=======", "Exactly five", "x y t", "Ann: X 2 2", "Round: 1"]
SPELLINGS = [
    lambda words: " ".join(words).lower(),
    ",".join,
    ", ".join,
    ";".join,
    "\t".join,
    "".join,
    lambda words: " ".join([words[-1], *words[:-1]]),
    lambda words: f"({', '.join(words)})",
    lambda words: " ".join(words) + " ??",
]


def generated(seed):
    """A save with a few of the changes that people make."""
    random = Random(seed)
    spec = random.choice(SPECS)
    game = random_tree(spec, seed) if seed % 4 == 0 else random_game(spec, seed, seed % 12)
    lines = dump(Record(game)).decode().splitlines()
    header = [line for line in lines if line[0] == "#" and (seed % 3 or random.random() < 0.6)]
    moves = [line for line in lines if line[0] != "#"]
    if seed % 4 and random.random() < 0.5:
        moves = list(map(random.choice(SPELLINGS), map(str.split, moves)))
    if seed % 4 and random.random() < 0.4:
        each, first, sign = random.randint(1, 2), random.choice([0, 1, 1, 1, 3]), ".):"[seed % 3]
        pairs = [" ".join(moves[at : at + each]) for at in range(0, len(moves), each)]
        moves = [f"{number}{sign} {text}" for number, text in enumerate(pairs, first)]
    if moves and random.random() < 0.2:
        moves = [random.choice([", ", " ", "; "]).join(moves)]
    lines = header + moves
    for _ in range(random.randint(0, 2)):
        setting = random.choice(KEYS) + random.choice([": ", ": ", " = ", " "])
        text = random.choice([random.choice(PROSE), setting + random.choice(VALUES)])
        at = random.randint(0, len(lines))
        if lines[at:] and random.random() < 0.2:
            lines[at] += f" # {text}"
        else:
            lines.insert(at, random.choice(["# ", "# ", "#", "## ", ""]) + text)
    encoding = random.choice(["utf-8"] * 6 + ["utf-8-sig", "utf-16", "cp1252"])
    data = random.choice(["\n", "\r\n"]).join([*lines, ""]).encode(encoding)
    return mutated(data, random) if seed % 7 == 0 else data


def answers(commit, files):
    with TemporaryDirectory() as folder:
        if commit:
            packed = subprocess.check_output(["git", "archive", commit, "occurses"], cwd=ROOT)
            with tarfile.open(fileobj=BytesIO(packed)) as archive:
                archive.extractall(folder)
        command = [sys.executable, "-S", "-c", READERS[commit] + ANSWER]
        where = folder if commit else ROOT
        return pickle.loads(subprocess.check_output(command, input=pickle.dumps(files), cwd=where))


def game_in(saved):
    """A save without its comments."""
    setting = r"# (?:game|rule|size|p1|p2|match|round one|start): "
    header = re.search(rf"(?m)^# format: \d\n(?:{setting}.*\n)+", saved.decode("latin-1"))
    lines = [line.strip() for line in header.string[header.start() :].split("\n")]
    top = len(header[0].splitlines())
    return lines[:top] + [re.sub("[?!]| #.*", "", line) for line in lines[top:] if line[:1] != "#"]


def difference(old, new, notices):
    if isinstance(new, str):
        return "refused: " + re.sub(r'line \d+:? |move \d+: |: ".*|\d+', "", new)[:60]
    if game_in(old) != game_in(new):
        return "another game, " + ("with a notice" if notices else "with no notice")
    return ""


def compare(commit, files):
    """Gives how many differ."""
    causes, opened = defaultdict(list), 0
    for data, (old, _), new in zip(files, answers(commit, files), answers("", files), strict=True):
        opened += isinstance(old, bytes)
        if isinstance(old, bytes) and (cause := difference(old, *new)):
            causes[cause].append(data)
    print(f"  {opened} of {len(files)} open there; {sum(map(len, causes.values()))} differ")
    for cause, found in sorted(causes.items(), key=lambda pair: -len(pair[1])):
        print(f"{len(found):8} {cause}", *sorted(found, key=len)[:3], sep="\n           ")
    return len(causes)


if __name__ == "__main__":
    files, broken = list(map(generated, range(int(sys.argv[1])))), 0
    for commit in filter(None, READERS):
        print(f"{commit}, on files as people write them")
        compare(commit, files)
        print(f"{commit}, on those files as it saves them")
        broken += compare(commit, [old for old, _ in answers(commit, files) if type(old) is bytes])
    sys.exit(bool(broken))
