"""Whole games on a Windows Python with windows-curses, under Wine. `.ci/run` sets that up."""

import json
import os
import re
import shutil
import subprocess

import pytest

from tests.helpers import CHAOS_WINS, DATA, ORDER_WINS, ROOT, environment, run
from tests.terminal import Terminal

PYTHON = os.environ.get("OCCURSES_WINDOWS_PYTHON")
# Wine delivers no key until the process has peeked at its input once.
START = """\
import ctypes, msvcrt
handle = ctypes.c_void_p(msvcrt.get_osfhandle(0))
record, count = ctypes.create_string_buffer(32), ctypes.c_ulong()
ctypes.windll.kernel32.PeekConsoleInputW(handle, record, 1, ctypes.byref(count))
from occurses.cli import main
raise SystemExit(main())
"""
# Wine never sends the codes that VS Code does, so these are fed in: up, left, Enter.
KEYPAD = """\
import curses
class Window:
    real, codes = curses.initscr(), [459, 452, 450]
    def __getattr__(self, name):
        return self.codes.pop if name == "get_wch" and self.codes else getattr(self.real, name)
curses.initscr = Window
"""

# The console's own events, as Windows queues them: where, the button, and 1 for a move or 2 for a
# double click. They wait until the program has asked for the mouse.
CLICKS = """\
import ctypes, curses, msvcrt, struct
def ask(mask, real=curses.mousemask):
    real(mask)
    for x, y, button, kind in {}:
        event = struct.pack("<HxxhhIII", 2, x, y, button, 0, kind)
        ctypes.windll.kernel32.WriteConsoleInputW(handle, event, 1, ctypes.byref(count))
curses.mousemask = ask
"""
INVITATION = r"127\.0\.0\.1:\d+/[0-9a-f]{12}"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"

needs_wine = pytest.mark.skipif(
    not (PYTHON and shutil.which("wine")) and not os.environ.get("OCCURSES_REQUIRE_WINE"),
    reason="needs Wine, and OCCURSES_WINDOWS_PYTHON set to a python.exe; see .ci/run",
)
pytestmark = [needs_wine, pytest.mark.exhaustive]


@pytest.fixture(scope="module", autouse=True)
def server():
    subprocess.run(["wineserver", "--persistent=20"], check=False)  # fails if one is running
    silent = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    subprocess.run(["wine", "wineboot"], check=True, timeout=300, **silent)


@pytest.fixture
def settings(tmp_path):
    return {"PYTHONPATH": f"Z:{ROOT}", "XDG_STATE_HOME": f"Z:{tmp_path}", "TERM": "xterm"}


@pytest.fixture
def windows(settings, tmp_path):
    def start(*arguments, before=""):
        program = ["wine", PYTHON, "-c", before + START]
        return Terminal(*arguments, program=program, cwd=tmp_path, **settings)

    return start


def type_moves(terminal, moves):
    for move in moves:
        terminal.send(f"{move}\r").wait(f"played {move}")


def test_a_game_by_arrow_keys(windows):
    with windows() as terminal:
        terminal.wait("q quit").send(LEFT * 2 + f"x{DOWN}o{UP}{RIGHT}" * 4 + "x").wait("Order wins")
        terminal.wait(lambda: terminal.text.count("━ X ━") == 5).wait("┌───")
        status = terminal.send("q").exit_status()
        assert status == 0


def test_a_game_by_typed_moves(windows):
    with windows() as terminal:
        terminal.wait("q quit").send("9\x7f")
        type_moves(terminal, CHAOS_WINS)
        status = terminal.wait("Chaos wins").send("\x03").exit_status()
        assert status == 130


def test_the_keypad_codes_of_pdcurses(windows):
    with windows("--game", "tictactoe", before=KEYPAD) as terminal:
        terminal.wait("took square 1")


def test_the_keypads_signs(windows):
    signs = KEYPAD.replace("[459, 452, 450]", "[465, 464, 463, 458, ':']")
    with windows(before=signs) as terminal:
        terminal.wait("> :/*-+")


def test_a_double_click_plays_and_a_click_that_slips_counts_once(windows):
    slip = [(37, 8, 1, 0), (38, 8, 1, 1), (38, 8, 0, 0)]
    double = [(x, 4, *state) for x in (23, 32) for state in [(1, 0), (0, 0), (1, 2), (0, 0)]]
    with windows(before=CLICKS.format(slip + double)) as terminal:
        terminal.wait("Chaos played 1 0 O")
        assert "1. 0 0 X" in terminal.text
        assert "3. " not in terminal.text


def test_nul_is_no_terminal(windows):
    nul = "import occurses.streams, sys; sys.stdin = open('NUL')\n"
    report = "print(sys.stdin.isatty(), occurses.streams.at_terminal()); sys.exit()\n"
    with windows(before=nul + report) as terminal:
        terminal.wait("True False")


def test_a_windows_host_and_guest(windows):
    with windows("host", "--listen", "127.0.0.1:0", "--names", "Ann") as host:
        host.wait(lambda: re.search(INVITATION, host.text))
        with windows("join", re.search(INVITATION, host.text)[0]) as guest:
            host.wait("has joined")
            guest.wait("q quit")
            for ply, move in enumerate(ORDER_WINS):
                (host, guest)[ply % 2].send(f"{move}\r")
                (guest, host)[ply % 2].wait(f"{ply + 1}. {move}")
            guest.wait("You lose as Chaos")


def test_a_program_as_a_player(settings):
    bot = f'run:"Z:{PYTHON}" -m occurses solve --game tictactoe'
    program, env = ["wine", PYTHON, "-m", "occurses"], environment(**settings)
    done = run(
        "arena", bot, "expert", "--game", "tictactoe", "--games", 2, program=program, env=env
    )
    assert done.stdout.endswith("0\t2\t0\n"), done.stderr


@pytest.mark.parametrize("python", ["python", "python3"])
def test_a_bot_runs_in_the_active_environment(python, settings, tmp_path):
    wine = {"program": ["wine", PYTHON], "cwd": tmp_path, "env": environment(**settings)}
    done = run("-m", "venv", "--without-pip", "my env", **wine)
    assert done.returncode == 0
    (tmp_path / "bot.py").write_text(
        "import sys; input(); print(sys.prefix, file=sys.stderr); 1 / 0"
    )
    wine["program"] = ["wine", tmp_path / "my env" / "Scripts" / "python.exe", "-m", "occurses"]
    wine["env"]["WINEPATH"] = f"Z:{tmp_path}/my env/Scripts".replace("/", "\\")
    done = run("arena", f"run:{python} bot.py", "easy", "--games", 1, "--save", "kept", **wine)
    assert 'File "bot.py", line 1' in done.stdout
    assert (tmp_path / "kept" / "game-0001.txt").read_text().endswith("my env\np1 resigns\n")


def test_games_through_a_pipe(settings):
    for case in json.loads((DATA / "plain_cases.json").read_text(encoding="utf-8")):
        program, env = ["wine", PYTHON, "-m", "occurses"], environment(**settings)
        done = run(*case["args"], stdin=case["stdin"], program=program, env=env)
        assert (done.stdout, done.returncode) == (case["stdout"], 0)


def test_a_cyrillic_name_through_a_pipe(settings):
    program, env = ["wine", PYTHON, "-m", "occurses"], environment(**settings)
    done = run("--commands", stdin="names Аня,Боря\n".encode("utf-16"), program=program, env=env)
    assert "Аня" in done.stdout


def test_a_game_against_expert(windows):
    with windows("--p1", "expert", "--seed", 1, "--time", 0.2) as terminal:
        for ply in range(1, 37, 2):
            terminal.wait(
                lambda ply=ply: re.search(rf"\b{ply}\. \d \d [XO]|You lose", terminal.text)
            )
            if "You lose" in terminal.text:
                break
            free = next(m for m in CHAOS_WINS if not re.search(rf"\. {m[:3]} ", terminal.text))
            terminal.send(f"{free}\r")
        terminal.wait("You lose as Chaos")


def test_a_save_and_a_resume(windows, tmp_path):
    with windows("--save", "ma partie été.txt") as terminal:
        type_moves(terminal.wait("q quit"), ORDER_WINS[:4])
        status = terminal.send("q").exit_status()
        assert status == 0
    assert (tmp_path / "ma partie été.txt").read_text().splitlines()[-4:] == ORDER_WINS[:4]
    with windows("--resume") as terminal:
        type_moves(terminal.wait("q quit"), ORDER_WINS[4:])
        terminal.wait("Order wins")


def test_the_saves_move_out_of_app_data(settings, tmp_path):
    private = "Packages/PythonSoftwareFoundation.Python.3.11_qbz5n2kfra8p0/LocalCache/Local"
    (old := tmp_path / "AppData" / private / "occurses").mkdir(parents=True)
    (old / "game.txt").write_text("1 0 X\n")
    folders = {"USERPROFILE": f"Z:{tmp_path}", "LOCALAPPDATA": f"Z:{tmp_path}/AppData"}
    script = f"import os, occurses.cli; os.environ.update({folders}); occurses.cli.main()"
    env = environment(**settings | {"XDG_STATE_HOME": None})
    done = run("--resume", program=["wine", PYTHON, "-c", script], env=env)
    assert done.stdout.startswith(".X....")
    assert list(tmp_path.rglob("*.txt")) == [tmp_path / ".local/state/occurses/game.txt"]


def test_without_curses_it_says_how_to_get_it(windows):
    with windows(before="import sys; sys.modules['_curses'] = None\n") as terminal:
        terminal.wait("windows-curses").wait("Order>").send("1 0 X\r").wait(".X....")


def test_an_x64_python_on_an_arm_processor_is_told_how_to_get_the_screen(windows):
    on_arm = (
        "import os, platform, sys\n"
        "os.environ['PROCESSOR_ARCHITEW6432'], sys.modules['_curses'] = 'ARM64', None\n"
        "assert platform.machine() == 'ARM64'\n"
    )
    with windows(before=on_arm) as terminal:
        terminal.wait("Order>")
        assert re.search(r"run .*pip install .*windows-curses", "".join(terminal.screen.display))


def test_the_addresses_of_the_interfaces_are_found(windows):
    show = (
        "import socket\n"
        "from occurses.network.addresses import _of_interfaces\n"
        "print('found', [len(socket.inet_aton(a)) for a in _of_interfaces(socket.AF_INET)])\n"
        "input()\n"
    )
    with windows(before=show) as terminal:
        terminal.wait("found [4")
