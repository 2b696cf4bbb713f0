"""Other programs as players."""

import os
import re
import shlex
import signal
import sys
from contextlib import closing
from threading import Event

import pytest

from occurses.bots.program import Program, for_windows
from occurses.game import Game
from occurses.players import Turn
from tests.helpers import NO_HURRY, PROGRAM, ROOT, bot, environment, lines, run
from tests.terminal import Terminal

SOLVE = f"run:{shlex.join(PROGRAM)} solve --time 0.05"
STAMMERER = "import os, time; os.write(2, b'a'); time.sleep(0.1); os.write(2, b'b')"
FORK = "import os, time; input(); os.fork()"


def is_alive(pid):
    """A zombie that nobody has collected counts as gone."""
    return os.popen(f"ps -o stat= -p {pid}").read().strip()[:1] not in ("", "Z")


def test_solve_can_take_a_seat():
    done = run("--game", "morris", "--p1", f"{SOLVE} --game morris", "--p2", "easy", "--seed", 1)
    assert done.returncode == 0
    assert done.stdout.endswith("P1 WINS\n")


def test_a_program_is_started_again_for_another_game_and_only_then(tmp_path):
    log = tmp_path / "starts"
    player = bot(
        "import os, sys\n"
        "game = [os.environ['OCCURSES_' + key] for key in ('GAME', 'RULE', 'SIZE')]\n"
        f"print(*game, file=open({str(log)!r}, 'a'), flush=True)\n"
        "for _ in sys.stdin: print('0 0 X')"
    )
    games = ["new", "game order-chaos exactly-five", "game mnk 4,3,3", "game mnk 3,4,3", "new"]
    run("--p1", player, "--commands", *NO_HURRY, stdin=lines(games))
    started = ["order-chaos five-or-more 6,6,5", "order-chaos exactly-five 6,6,5"]
    assert log.read_text().splitlines() == [*started, "mnk  4,3,3", "mnk  3,4,3"]


def test_the_program_of_the_last_game_is_ended_when_another_starts():
    player = Program(bot("import sys\nfor _ in sys.stdin: print('0 0 X')").removeprefix("run:"))
    processes = []
    with closing(player):
        for game in (Game(), Game("mnk")):
            player.choose(Turn(game.rules, game.node, 9999, "", None), Event())
            processes.append(player._child._process)
        assert [(is_alive(p.pid), p.stdin.closed) for p in processes] == [
            (False, True),
            (True, False),
        ]


def test_continue_with_a_level_is_refused_in_a_paused_game():
    done = run("--commands", "--p2", bot("pass"), stdin="1 1 X\ncontinue easy\ncontinue\n")
    assert done.returncode == 0
    assert "the form is :continue\n" in done.stderr
    assert done.stderr.count("exited with status 0") == 2


@pytest.mark.sampled(1)
@pytest.mark.parametrize(
    "game", [[], ["--game", "tictactoe"], ["--game", "mnk", "--size", "4,3,3"]]
)
def test_the_manuals_second_bot_plays_in_the_arena(game, tmp_path):
    page = (ROOT / "docs" / "programs.md").read_text(encoding="utf-8")
    (path := tmp_path / "bot.py").write_text(re.findall(r"```python\n(.*?)```", page, re.S)[-1])
    player = f"run:{shlex.join([sys.executable, str(path)])}"
    done = run("arena", player, "easy", "--games", 4, *game)
    assert sum(map(int, done.stdout.splitlines()[-1].split("\t"))) == 4
    assert len(done.stderr.splitlines()) == 4
    assert ";" not in done.stderr


def test_the_manuals_first_bot_needs_no_package_and_knows_its_side(tmp_path):
    page = (ROOT / "docs" / "programs.md").read_text(encoding="utf-8")
    (tmp_path / "bot.py").write_text(re.findall(r"```python\n(.*?)```", page, re.S)[0])
    player = f"run:{shlex.quote(sys.executable)} -I -S ~/bot.py"
    done = run("--p1", player, "--p2", player, env=environment(HOME=str(tmp_path)))
    assert done.stdout.split()[6:12] == ["......", "......", "..X...", *["......"] * 3]
    assert done.returncode == 0
    assert "..XO.." in done.stdout
    assert done.stdout.endswith("WINS\n")


def test_a_crash_names_the_line_of_the_bots_own_script(tmp_path):
    script = "import random\n\ndef choose():\n    return random.choice([])\n\ninput()\nchoose()\n"
    (path := tmp_path / "bot.py").write_text(script)
    done = run("--p1", f"run:{shlex.join([sys.executable, str(path)])}")
    assert done.stderr.startswith(
        'occurses: The program bot.py exited with status 1, after saying: File "bot.py", line 4, '
        "in choose | return random.choice([]) | IndexError: "
    )


def test_a_crash_is_not_waited_out_while_a_child_holds_the_pipe():
    done = run("--p1", bot(f"{FORK} and os._exit(3); time.sleep(9999)"), *NO_HURRY)
    assert done.stderr.endswith("exited with status 3.\n")


def test_a_child_may_answer_for_a_program_that_has_exited_well():
    heir = bot(f"{FORK} and os._exit(0); time.sleep(0.5); print('3 3 O'); time.sleep(99)")
    done = run("--p1", heir)
    assert "...O.." in done.stdout


@pytest.mark.parametrize(
    ("command", "line"),
    [
        (r" python bots\a.py  -x", r'"HERE/my env/python.exe" bots\a.py  -x'),
        ("node node.js", '"HERE/my env/node.exe" node.js'),
        ("mine -x", '"HERE/mine.bat" -x'),
        ("absent", "absent"),
        ("python3 python", f'"{sys.executable}" python'),
        (
            '~/bot ~/a "~/b c" d~ --e="f ~"',
            '"/my home/bot" "/my home/a" "/my home/b c" d~ --e="f ~"',
        ),
    ],
)
def test_a_command_for_windows(command, line, monkeypatch, tmp_path):
    (installed := tmp_path / "my env").mkdir()
    for name in ("python.exe", "python3.exe", "node.exe", "../node.js", "../mine.bat"):
        (installed / name).touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", "/my home")
    monkeypatch.setenv("PATH", str(installed))
    assert for_windows(command) == line.replace("HERE", str(tmp_path))


@pytest.mark.sampled(4)
@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("run:no-such-program", "cannot start: no such file"),
        (bot("input(); 1 / 0"), "ZeroDivisionError: division by zero."),
        (bot(STAMMERER), "exited with status 0, after saying: ab."),
        (bot("import os, time; os.close(1); time.sleep(99)"), "closed its output."),
        (bot(f"{FORK} or time.sleep(99)"), "exited with status 0."),
        (bot("import time; time.sleep(99)"), "5.01 s; perhaps it does not flush its output."),
        (bot("while True: print(end='x' * 999)"), "floods its output"),
        (bot("input(); print('1 1 X\\n' * 99, end=''); input()"), "floods its output"),
        (bot("input(); print('\\x1b[2Jhello')"), 'answered "?[2Jhello", but a move is'),
        (bot("input(); print('note\\t0 0 O')"), "but 0 0 already holds X"),
    ],
    ids=[
        "start",
        "exit",
        "pieces",
        "closed",
        "heir",
        "hang",
        "long",
        "many",
        "nonsense",
        "illegal",
    ],
)
def test_a_failure_is_named_and_the_game_stays_saved(player, cause, tmp_path):
    path = tmp_path / "game"
    done = run("--p2", player, "--time", 0.01, "--save", path, stdin="0 0 X\n5 5 X\n")
    assert done.returncode == 1
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) == 1
    done = run("--load", path)
    assert done.stdout.startswith("X.....")
    assert "a file never starts one" in done.stderr


def test_on_the_screen_another_player_takes_over():
    noisy = bot("import sys; input(); print('\\x1b[2JNOISE\\n' * 9999 + 'Oh', file=sys.stderr)")
    with Terminal("--p2", noisy) as terminal:
        terminal.wait("q quit").send("x").wait("exited with status 0")
        terminal.send(":opponent easy\r").wait("Chaos played")
        assert b"NOISE" not in terminal.output


@pytest.mark.sampled(1)
@pytest.mark.parametrize("way_out", ["q", "u", signal.SIGKILL])
def test_no_child_outlives_us_or_its_request(way_out, tmp_path):
    path = tmp_path / "pids"
    stubborn = bot(
        "import os, signal, time; signal.signal(signal.SIGTERM, signal.SIG_IGN); input()\n"
        "if child := os.fork():\n"
        f"    print(os.getpid(), child, file=open({str(path)!r}, 'w'), flush=True)\n"
        "time.sleep(99)"
    )
    with Terminal("--p2", stubborn, "--time", 99) as terminal:
        terminal.wait("q quit").send("x").wait(lambda: path.exists() and "\n" in path.read_text())
        pids = path.read_text().split()
        assert all(map(is_alive, pids))
        if isinstance(way_out, str):
            terminal.send(way_out)
        else:
            terminal.process.send_signal(way_out)
        terminal.wait(lambda: not any(map(is_alive, pids)))


def test_as_the_manual_says_a_child_that_leaves_the_group_lives_on():
    parent = bot(
        "import subprocess as s; input()\n"
        "kids = [s.Popen(['sleep', '99'], start_new_session=own) for own in (False, True)]\n"
        "print(*(kid.pid for kid in kids))"
    )
    stayed, left = re.search(r'"(\d+) (\d+)"', run("--p1", parent).stderr).groups()
    states = is_alive(stayed), is_alive(left)
    os.kill(int(left), signal.SIGKILL)
    assert states == (False, True)
