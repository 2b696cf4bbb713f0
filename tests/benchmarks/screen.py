"""The real program's speed and memory, on Linux: python -m tests.benchmarks.screen"""

import compileall
import os
import re
import select
import sys
import tempfile
import time
import venv
from itertools import product
from pathlib import Path
from random import Random
from statistics import median

from occurses import Game
from occurses.record import Record
from occurses.round import now
from occurses.saves.writer import dump
from occurses.tree import Cursor
from tests.helpers import (
    CHAOS_WINS,
    ROOT,
    legal_moves,
    lines,
    long_morris_game,
    played,
    random_game,
    run,
    sample_games,
)
from tests.network.processes import INVITATION
from tests.terminal import LEFT, RIGHT, Terminal

BARE = "import curses; curses.wrapper(lambda window: (window.addstr('quit'), window.getch()))"
CROWDED = {(): 20, ("mnk", None, (19, 19, 9)): 150}  # each game, and how many marks it gets


WITH_MEMORY = """\
import sys, occurses.cli
occurses.cli.main()
print(open("/proc/self/status").read(), file=sys.stderr)
"""


def first_frame(program):
    with Terminal(program=program) as terminal:
        start, output = time.perf_counter(), b""  # the process has just been executed
        while b"quit" not in output:
            output += os.read(terminal.master, 65536)
        return time.perf_counter() - start


def first_frames(programs):
    """The median of 101 starts of each program, taken in turn."""
    rounds = [list(map(first_frame, programs.values())) for _ in range(101)]
    medians = zip(programs, map(median, zip(*rounds, strict=True)), strict=True)
    return ", ".join(f"{name} {seconds * 1000:.1f} ms" for name, seconds in medians)


def latencies(terminal, keys, gap=0.03):
    """From a key to the end of the painting that it causes, which is a silence of `gap` seconds."""
    times = []
    for key in keys:
        while terminal.read(0.03):
            pass
        start = time.perf_counter()
        terminal.send(key)
        wait = 5
        while select.select([terminal.master], [], [], wait)[0]:
            terminal.output += os.read(terminal.master, 65536)
            end, wait = time.perf_counter(), gap
        times.append(end - start)
    return spread(times)


def spread(times):
    return f"median {median(times) * 1000:.1f} ms, longest {max(times) * 1000:.1f} ms"


def cpu_seconds(terminal):
    threads = Path(f"/proc/{terminal.process.pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e9


def megabytes_in(status):
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def peak_megabytes(terminal):
    return megabytes_in(Path(f"/proc/{terminal.process.pid}/status").read_text())


def microseconds_a_move(spec):
    games = [(Game(*spec), random_game(spec, seed).moves) for seed in range(50)]
    start = time.perf_counter()
    for game, moves in games:
        for move in moves:
            game.play(move)
    return (time.perf_counter() - start) / sum(game.ply for game, _ in games) * 1e6


def many_side_lines(path):
    game, random = played(sample_games()[0]), Random(1)
    for _ in range(2000):
        explorer = Cursor(game.rules, random.choice(game.line[:20]))
        for _ in range(3):
            if not explorer.outcome:
                explorer.explore(random.choice(legal_moves(explorer)))
    path.write_bytes(dump(Record(game)))
    with Terminal("review", path) as terminal:
        times = latencies(terminal.wait("Proving"), "u" * 30 + "r" * 30, 0.001)
        print("a step in a study with 2,000 side lines:", times)


def seconds_to_run(*arguments, **options):
    start = time.perf_counter()
    run(*arguments, **options)
    return time.perf_counter() - start


def huge_paste():
    with Terminal() as terminal:
        terminal.wait("q quit")
        start = time.perf_counter()
        terminal.paste("1 1 X\r" * 750_000).wait("over 1 MB")
        print(f"a paste of 4.5 MB is refused in {time.perf_counter() - start:.2f} s")


def two_machines():
    with Terminal("host", "--listen", "127.0.0.1:0") as host:
        host.wait(lambda: re.search(INVITATION, host.text))
        with Terminal("join", re.search(INVITATION, host.text)[0]) as guest:
            sides, times = [host.wait("has joined"), guest.wait("q quit")], []
            for ply, move in enumerate(CHAOS_WINS):
                mover, watcher = sides[ply % 2], sides[1 - ply % 2]
                mover.send(move)
                while mover.read(0.03) or watcher.read(0.03):
                    pass
                start = time.perf_counter()
                mover.send("\r")
                select.select([watcher.master], [], [], 5)
                times.append(time.perf_counter() - start)
                watcher.wait(f"played {move}")
            print("a move on the other screen:", spread(times))
            before = cpu_seconds(guest)
            time.sleep(10)
            print(f"waiting: {(cpu_seconds(guest) - before) / 10:.3%} of a core")


def random_save(seed):
    record = Record(random_game((), seed))
    record.present.date = now()
    return dump(record)


def many_saves(state):
    for number in range(1000):
        (state / f"{number}.txt").write_bytes(random_save(number))
    with Terminal() as terminal:
        terminal.wait("q quit").send(":games").wait(":games")
        print("the list of 1,000 games:", latencies(terminal, "\r"))
    print(f"games, for 1,000: {seconds_to_run('games'):.2f} s")


def among_many_saves(state, programs):
    """What looks at the saves, when there are 10,000 more."""
    (state / "finished").mkdir(exist_ok=True)
    for number in range(10_000):
        (state / "finished" / f"{number}.txt").write_bytes(random_save(number))
    run("--spoken", stdin="1 1 X\n")  # This gives --resume its save.
    resume = {"--resume": [*programs["occurses"], "--resume"]}  # It looks in each file for its id.
    print("first frames among 10,000 saves:", first_frames(programs | resume))
    with Terminal() as terminal:
        start = time.perf_counter()
        terminal.wait("q quit").send(":stats\r").wait("Counted")
        times = latencies(terminal, "\t" * 60, 0.001)  # Tab opens and closes the menu.
        print("a key while stats counts:", times)
        terminal.send("\x0c").wait(lambda: "Lessons" in terminal.text)  # It repaints the screen.
        terminal.wait(lambda: "Counted" not in terminal.text and not terminal.read(0.5))
        print(f":stats: {time.perf_counter() - start:.1f} s, {peak_megabytes(terminal):.0f} MB")
    for command in ("games", "stats"):
        start = time.perf_counter()
        status = run(program=[sys.executable, "-c", WITH_MEMORY, command]).stderr
        print(f"{command}: {time.perf_counter() - start:.1f} s, {megabytes_in(status):.0f} MB")
    review_and_join(state.parent / "game.txt")
    for path in state.rglob("*.txt"):
        path.touch()
    seconds = median(first_frame(programs["--again"]) for _ in range(11))
    print(f"--again, when a copy has given every file a new time: {seconds * 1000:.0f} ms")


def review_and_join(path):
    """The first frame of a review and of a guest, which both look for an earlier save."""
    path.write_text(lines(CHAOS_WINS[:9]))

    def milliseconds(*arguments):
        start = time.perf_counter()
        with Terminal(*arguments) as terminal:
            terminal.wait("q quit")
            return round((time.perf_counter() - start) * 1000)

    print(f"review, among 10,000 saves: {milliseconds('review', path)} ms")
    with Terminal("host", "--listen", "127.0.0.1:0", "--load", path) as host:
        host.wait(lambda: re.search(INVITATION, host.text))
        invitation = re.search(INVITATION, host.text)[0]
        print(f"join, among 10,000 saves: {milliseconds('join', invitation)} ms")


def main(folder):
    os.environ["XDG_STATE_HOME"] = folder
    compileall.compile_dir(ROOT / "occurses", quiet=1)  # as installing or a first run would
    venv.create(Path(folder, "empty"), symlinks=True)  # start-up hooks would flatter the ratio
    python = Path(folder, "empty/bin/python")
    ours = [python, "-m", "occurses"]
    programs = {"bare": [python, "-c", BARE], "occurses": ours, "--again": [*ours, "--again"]}
    run("--spoken", stdin="1 1 X\n")  # This gives --again its save.
    print("first frames:", first_frames(programs))

    with Terminal() as terminal:
        terminal.wait("q quit")
        print("arrow key:", latencies(terminal, [LEFT, RIGHT] * 50))
        print("move, with its save:", latencies(terminal, "xu" * 50))
        print("Escape:", latencies(terminal, "1\x1b" * 10))
        before = cpu_seconds(terminal)
        time.sleep(10)
        print(f"idle: {(cpu_seconds(terminal) - before) / 10:.3%} of a core")
        print(f"memory: {peak_megabytes(terminal):.0f} MB")
    with Terminal("--time", 60, "--rule", "exactly-five") as terminal:
        terminal.wait("q quit").send("0 0 X\nh").wait("Looking")  # the open first move
        print("arrow key during a search:", latencies(terminal, [LEFT, RIGHT] * 120))
        assert b"explains" not in terminal.output, "the search ended too soon"
        print(f"memory during that search: {peak_megabytes(terminal):.0f} MB")
    for size, (spec, moves) in product([(24, 80), (50, 160), (130, 300)], CROWDED.items()):
        game = random_game(spec, 1, moves)
        with Terminal(size=size) as terminal:
            terminal.wait("q quit").send(f"\x1b[200~{dump(Record(game)).decode()}\x1b[201~")
            times = latencies(terminal.wait("set up"), [LEFT, RIGHT] * 50)
            print(f"arrow key at {size[1]}x{size[0]}, {moves} marks on {game.rules.size}:", times)

    small, large = microseconds_a_move(()), microseconds_a_move(("mnk", None, (19, 19, 5)))
    print(f"a move: {small:.1f} us on 6x6, {large:.1f} us on 19x19")
    with Terminal() as terminal:
        terminal.wait("q quit").send(f"{lines(sample_games()[0])}v").wait("Proving")
        # The engine's answer is painted later, and is no part of the key's time.
        print("a step in study, while it proves:", latencies(terminal, "u" * 30 + "r" * 30, 0.001))
    many_side_lines(Path(folder, "side-lines.txt"))
    seconds = seconds_to_run("--spoken", "--game", "mnk", "--size", "19,19,10", stdin="all\n")
    print(f"all on 19x19, with the start: {seconds:.2f} s")
    print(f"solve after a corner: {seconds_to_run('solve', 'X.....' + '/......' * 5):.2f} s")
    huge_paste()
    two_machines()
    many_saves(Path(folder, "occurses"))
    among_many_saves(Path(folder, "occurses"), programs)
    print(f"count: {seconds_to_run('count', '--game', 'tictactoe'):.2f} s")
    print(f"prove: {seconds_to_run('prove'):.1f} s")
    for count in (10_000, 100_000):
        print(f"{count} bad lines: {seconds_to_run(stdin=lines(['no'] * count)):.2f} s")
    moves = long_morris_game().moves
    for count in (len(moves) // 4, len(moves)):
        seconds = seconds_to_run("--game", "morris", stdin=lines(moves[:count]))
        print(f"{count} Morris moves: {seconds:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
