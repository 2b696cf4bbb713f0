"""The real program on a pseudo-terminal, at every edge where curses programs break."""

import base64
import re
import resource
import shlex
import signal
import subprocess
import sys
import time

import pytest

from occurses.tui.app import PAUSE
from tests.helpers import CHAOS_WINS, NO_HURRY, ORDER_WINS, PROGRAM, lines, run
from tests.terminal import DOWN, LEFT, RIGHT, UP, Terminal

READY = "q quit"
COLOUR = rb"\x1b\[(?:[0-9]+;)*(?:3[0-8]|9[0-7])[;m]"
BACKGROUND = rb"\x1b\[(?!38;5;)(?:[0-9]+;)*(?:4[0-8]|10[0-7])[;m]"


def patched(code):
    return [
        sys.executable,
        "-c",
        f"{code}\nfrom occurses.cli import main\nraise SystemExit(main())",
    ]


def test_two_people_play_to_the_end():
    with Terminal() as terminal:
        terminal.wait(READY).send(LEFT * 3 + f"x{DOWN}O{UP}{RIGHT}" * 4 + "x").wait("Order wins")
        terminal.wait(lambda: "X ━━━ X ━━━ X ━━━ X ━━━ X" in terminal.text)
        terminal.send("n" + lines(CHAOS_WINS)).wait("Chaos wins").wait("Chaos: 1")
        status = terminal.send("q").exit_status()
        assert status == 0
        assert terminal.is_restored()


@pytest.mark.parametrize("term", ["xterm-256color", "tmux-256color"])
def test_a_click_moves_the_cursor(term):
    with Terminal(TERM=term) as terminal:
        terminal.wait(READY).wait(lambda: terminal.under_cursor == "║  .  ║")
        terminal.wait(lambda: b"?2004h" in terminal.output)  # the last of the modes
        x, y = terminal.screen.cursor.x + 13, terminal.screen.cursor.y + 3
        if b"1006" in terminal.output:
            terminal.send(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")
        else:
            terminal.send("".join(f"\x1b[M{kind}{chr(32 + x)}{chr(32 + y)}" for kind in " #"))
        terminal.send("x").wait("played 4 3 X")


@pytest.mark.parametrize("size", [(5, 20), (1, 1)])
def test_any_size_keeps_the_game(size):
    with Terminal(size=size) as terminal:
        terminal.wait(
            "too small"[: size[1]] if size[1] > 1 else lambda: b"?2004h" in terminal.output
        )
        terminal.resize(24, 80)
        terminal.wait(READY).send("x").wait("1. 2 2 X")
        terminal.resize(10, 30)
        terminal.wait("[X]").resize(3, 12)
        terminal.wait("too small").resize(40, 120)
        terminal.wait("1. 2 2 X")


@pytest.mark.exhaustive
@pytest.mark.parametrize("env", [{"TERM": "vt100"}, {"NO_COLOR": "1"}])
def test_without_colour_every_state_has_its_characters(env):
    with Terminal(**env) as terminal:
        terminal.wait(READY).send(lines(ORDER_WINS[:-1])).wait("╭─────╮").wait("╔═════╗")
        terminal.send("a").wait("+ wins").send(lines(ORDER_WINS[-1:])).wait("━ X ━")
        terminal.send("v").wait("t turning").send("?").wait("Rules")
        status = terminal.send("q").exit_status()
        assert status == 0
        assert not re.search(COLOUR, terminal.output)


def test_colours_leave_the_background_alone():
    with Terminal() as terminal:
        terminal.wait(READY).send(lines(ORDER_WINS)).wait("Order wins")
        assert re.search(COLOUR, terminal.output)
        assert not re.search(BACKGROUND, terminal.output)
        assert terminal.screen.buffer[0][40].fg == "default"


def test_an_unknown_terminal_plays_by_a_common_entry():
    with Terminal(TERM="xterm-unheard-of") as terminal:
        terminal.wait("TERM=xterm-unheard-of is unknown").send("x").wait("played 2 2 X")


@pytest.mark.sampled(1)
@pytest.mark.parametrize(
    ("options", "notice"),
    [
        ({"TERM": "dumb"}, "play in words"),
        ({"TERM": None}, "play in words"),
        ({"program": patched("import sys; sys.modules['_curses'] = None")}, "curses is missing"),
    ],
)
def test_the_spoken_mode_stands_in_with_commands_and_saves(options, notice):
    with Terminal(**options) as terminal:
        terminal.wait(notice).wait("Order>").send("1 0 X\n").wait(".X....")
        terminal.send("2 0 O\nundo\n").wait("Took back 2 0 O")
        status = terminal.send("q\n").exit_status()
        assert status == 0
    done = run("--resume")
    assert done.stdout.startswith(".X....\n")


def test_plain_tictactoe_shows_its_key_and_offers_another_game():
    with Terminal("--plain", "--game", "tictactoe", size=(60, 100)) as terminal:
        terminal.wait("4 5 6").send("1\n4\n2\n5\n3\n").wait("Play again?").send("y\n")
        terminal.send("1\n4\n2\n5\n7\n6\n").wait("0 WINS")
        status = terminal.send("n\n").exit_status()
        assert status == 0


@pytest.mark.sampled(1)
@pytest.mark.parametrize("term", ["xterm-256color", "vt100"])
@pytest.mark.parametrize("backspace", ["\x08", "\x7f"])
def test_backspace_deletes(term, backspace):
    with Terminal(TERM=term) as terminal:
        terminal.wait(READY).send(f"1 23{backspace} x\r").wait("played 1 2 X")


def test_escape_acts_alone():
    with Terminal() as terminal:
        terminal.wait(READY).send("1 2").wait("> 1 2").send("\x1b")
        terminal.wait(lambda: "> 1 2" not in terminal.text).send("x").wait("1. 2 2 X")


def test_unknown_sequences_are_dropped_whole():
    with Terminal(TERM="tmux-256color") as terminal:
        terminal.wait(READY).send(f"\x1bOM\x1bOx\x1b[27;5;120~{UP}o").wait("1. 2 1 O")
        assert "2. " not in terminal.text


def test_suspend_and_resume():
    with Terminal(program=["bash", "--norc", "-i"], PS1="shell: ", HISTFILE="") as terminal:
        terminal.wait("shell:").send(shlex.join(PROGRAM) + "\n").wait(READY)
        terminal.send("\x1a").wait("Stopped")
        assert terminal.output.rfind(b"?1049l") > terminal.output.rfind(b"?1049h")
        terminal.screen.reset()
        terminal.send("fg\n").wait(READY).send("\x1b[Ax").wait("played 2 1 X").send("q")
        terminal.wait("--resume")


@pytest.mark.sampled(1)
@pytest.mark.parametrize("how", ["signalled", "ignored", "unheard"])
def test_a_closed_terminal_ends_the_program_and_keeps_the_game(how):
    setups = {
        "ignored": lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
        "unheard": lambda: signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP]),
    }
    with Terminal(setup=setups.get(how)) as terminal:
        terminal.wait(READY).send("x").wait("1. 2 2 X").hang_up()
        terminal.process.wait(60)
    done = run("--resume")
    assert done.stdout.splitlines()[2] == "..X..."


@pytest.mark.parametrize(
    ("arguments", "env"),
    [
        ([], {"LC_ALL": "C"}),
        (["--ascii"], {}),
    ],
)
def test_ascii(arguments, env):
    with Terminal(*arguments, **env) as terminal:
        terminal.wait("+---").send(":é").wait("> :?").send("\x15xm").wait("Menu")
        assert terminal.output.isascii()


@pytest.mark.parametrize("brackets", ["\x1b[200~{}\x1b[201~", "{}"])
def test_pasted_text_goes_to_the_command_line(brackets):
    with Terminal() as terminal:
        terminal.wait(READY).send(brackets.format("1 1 X\rquit now, undo\rnew\r2 3 O\rox and"))
        terminal.wait("> ox and").wait("1. 1 1 X  2. 2 3 O")
        assert "3. " not in terminal.text


def test_a_paste_beyond_the_limit_is_refused_and_leaves_the_game():
    with Terminal() as terminal:
        terminal.wait(READY).send("x").paste("1 1 O\r" * 750_000).wait("over 1 MB")
        terminal.send(f"{RIGHT}o").wait("1. 2 2 X  2. 3 2 O")


def test_a_long_paste_arrives_whole_and_in_order_with_the_keys_around_it():
    game = f"# p1: human # name: Zoé\r# {'é' * 20_000}\r1 1 X\r"
    with Terminal() as terminal:
        terminal.wait(READY).send(f"{UP}\x1b[200~{game}\x1b[201~{RIGHT}o")
        terminal.wait("1. 1 1 X  2. 3 1 O").wait("Zoé")


@pytest.mark.exhaustive
def test_a_stalled_paste_waits_for_its_end():
    with Terminal() as terminal:
        terminal.wait(READY).send("\x1b[200~# game: morris\r1 1 X\r").wait("receiving a paste")
        time.sleep(1)
        terminal.send("0 0 O\r\x1b[201~").wait("Morris").wait("2. 1")


@pytest.mark.parametrize("key", ["\x1b", "\x03"])
def test_a_stalled_paste_can_be_given_up(key):
    with Terminal() as terminal:
        terminal.wait(READY).send("\x1b[200~1 1 X\r").wait("receiving a paste").send(key)
        terminal.wait("type a move").send("x").wait("1. 2 2 X")


def test_a_stray_letter_holds_no_later_key_back():
    with Terminal() as terminal:
        terminal.wait(READY).send("s").wait("start with a colon")
        terminal.send(f"{RIGHT}x").wait("1. 3 2 X")


@pytest.mark.exhaustive
def test_a_pause_ends_a_stray_word():
    with Terminal() as terminal:
        terminal.wait(READY).send("s").wait("start with a colon")

        def mark_is_placed():
            time.sleep(2 * PAUSE)
            terminal.send("x").read(2 * PAUSE)
            return "1. 2 2 X" in terminal.text

        terminal.wait(mark_is_placed)


def test_the_real_cursor_is_on_the_selection_or_in_the_line():
    with Terminal() as terminal:
        terminal.wait(READY).send(RIGHT).wait(lambda: terminal.under_cursor == "║  .  ║")
        terminal.send(f"123{LEFT}{LEFT}").wait(lambda: terminal.under_cursor == "> 123  ")
        assert not terminal.screen.cursor.hidden


@pytest.mark.sampled(1)
@pytest.mark.parametrize(
    ("way_out", "status"),
    [("q", 0), ("\x03", 130), (signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)],
)
def test_every_way_out_can_be_resumed(way_out, status):
    with Terminal("--rule", "exactly-five") as terminal:
        terminal.wait(READY).send("x").wait("1. 2 2 X")
        if isinstance(way_out, str):
            terminal.send(way_out)
        else:
            terminal.process.send_signal(way_out)
        other_status = terminal.exit_status()
        assert other_status == status
        assert terminal.is_restored() or status == -9
    with Terminal() as terminal:
        other_status = terminal.wait("unfinished game").send("q").exit_status()
        assert other_status == 0
    with Terminal("--resume") as terminal:
        terminal.wait("exactly five").wait("1. 2 2 X")


@pytest.mark.exhaustive
@pytest.mark.parametrize("victim", ["occurses.game.Game.undo", "occurses.engine.Engine.choose"])
def test_an_unexpected_exception_restores_the_terminal(victim):
    program = patched(f"import occurses.engine\n{victim} = lambda *_: 1 / 0")
    with Terminal(program=program) as terminal:
        terminal.wait(READY).send(
            "xu:opponent easy\n" if "undo" in victim else "x:players easy easy\n"
        )
        status = terminal.exit_status()
        assert status == 1
        assert terminal.is_restored()
        assert b"internal error" in terminal.output


def test_a_full_disk_warns_and_play_goes_on():
    with Terminal(setup=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))) as terminal:
        terminal.wait(READY).send("x").wait("Warning").send(f"{UP}o").wait("2. 2 1 O")


def test_the_screen_is_live_while_the_computer_thinks():
    with Terminal("--time", 3600) as terminal:
        terminal.wait(READY).send(":game mnk 7,7,5\nx:players human expert\n").wait("thinking")
        terminal.send("u").wait("Took back 3 3 X").send(f"{UP}x").wait("1. 3 2 X").wait("thinking")
        status = terminal.send("q").exit_status()
        assert status == 0


def test_review_and_puzzle_open_on_the_screen(tmp_path):
    (tmp_path / "game").write_text("5\n2\n")
    with Terminal("review", tmp_path / "game", "--game", "tictactoe", *NO_HURRY) as terminal:
        terminal.wait("gave away the draw at move 2")
    with Terminal("puzzle") as terminal:
        terminal.wait("Puzzle of the day").wait("Only one move works")


@pytest.mark.exhaustive
def test_thirty_hints_in_900_mb():
    limit = (900_000_000, 900_000_000)
    with Terminal(setup=lambda: resource.setrlimit(resource.RLIMIT_AS, limit)) as terminal:
        terminal.wait(READY)
        for _ in range(30):
            terminal.send(f"xh{RIGHT}u{LEFT}").read()
        status = terminal.send("h").wait("proven win").send("q").exit_status()
        assert status == 0


# What PDCurses does in mid-drag, acted out on ncurses.
PDCURSES = """
import curses, occurses.tui.terminal as terminal
def fail(*_): raise curses.error
curses.resize_term, terminal.WINDOWS = fail, True
screen = terminal.Terminal()
print(repr(screen._spell(curses.KEY_RESIZE)), screen.needs_repaint)
"""


def test_a_failed_resize_is_survived():
    done = run(program=[sys.executable, "-c", PDCURSES])
    assert done.stdout == "'' True\n"


def has_capability(name):
    return subprocess.run(["tput", "-T", "xterm-256color", name], capture_output=True).stdout


@pytest.mark.sampled(1)
@pytest.mark.skipif(not has_capability("rep"), reason="this system's xterm entry has no rep")
@pytest.mark.parametrize("size", [(24, 80), (50, 160)])
def test_no_run_of_a_wide_character_is_long_enough_for_rep(size):
    """An old ncurses would give `rep` the very runs that a new one writes out unbroken."""
    with Terminal("--names", "Éééééééééé", size=size) as terminal:
        terminal.wait(READY).send(lines(ORDER_WINS)).wait("wins as Order").send("v").wait(
            "t turning"
        )
        status = terminal.send("q").exit_status()
        assert status == 0
    output = terminal.output.decode()
    assert output.count("─") > 200
    assert not re.search(r"([^\0-\x7f])\1{5}", output)


@pytest.mark.skipif(b"1006" not in has_capability("XM"), reason="it has no SGR mouse reports")
@pytest.mark.parametrize(("version", "asks"), [((5, 7, 0), False), ((6, 0, 0), True)])
def test_an_old_ncurses_is_not_asked_for_reports_that_it_cannot_read(version, asks):
    with Terminal(program=patched(f"import curses; curses.ncurses_version = {version}")) as old:
        old.wait(READY).send("x").wait("played 2 2 X")
        assert (b"1000h" in old.output) == asks


def test_a_utf_8_locale_is_trusted_in_pythons_utf_8_mode():
    """That mode is the default from Python 3.15."""
    with Terminal(LC_ALL=None, LANG=None, LC_CTYPE="C.UTF-8", PYTHONUTF8="1") as terminal:
        terminal.wait(READY)
        assert "┌".encode() in terminal.output


@pytest.mark.parametrize("term", ["screen", "xterm"])
def test_with_few_colours_none_is_too_pale_for_a_light_background(term):
    seen = set()
    with Terminal(TERM=term) as terminal:
        for moves, text in ((ORDER_WINS[:-1], "8. 5 5 X"), (ORDER_WINS[-1:], "n new game")):
            terminal.wait(READY).send(lines(moves)).wait(text)
            cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
            seen |= {(cell.fg, cell.bold) for cell in cells if cell.data != " "}
    assert {colour for colour, _ in seen} == {"default", "magenta", "blue", "green"}
    assert ("green", True) not in seen
    assert ("blue", False) not in seen


DIRECT_COLOUR = r"""test-direct|direct colour,
    RGB, colors#0x1000000, pairs#0x10000, ccc@, initc@,
    setaf=\E[%?%p1%{8}%<%t3%p1%d%e38;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%d%;m,
    use=xterm-256color,
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Apple's ncurses has no direct colour")
def test_a_direct_colour_terminal_gets_readable_marks(tmp_path):
    (tmp_path / "entry").write_text(DIRECT_COLOUR)
    subprocess.run(["tic", "-x", "-o", tmp_path, tmp_path / "entry"], check=True)
    (entry,) = tmp_path.glob("*/test-direct")
    for folder in ("t", "74"):  # Builds of ncurses file an entry by its initial, or by that in hex.
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / entry.name).write_bytes(entry.read_bytes())
    with Terminal(TERM="test-direct", TERMINFO=str(tmp_path)) as terminal:
        terminal.wait(READY).send(lines(ORDER_WINS[:2])).wait("2. 0 5 O")
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    assert {cell.fg for cell in cells} == {"default", "magenta", "blue"}


def test_the_position_goes_to_the_clipboard_once():
    with Terminal() as terminal:
        terminal.wait(READY).send("x:position\r").wait("unless your terminal does not allow")
        status = terminal.send(LEFT + "x").wait("played 1 2 X").send("q").exit_status()
        assert status == 0
    copied = re.findall(rb"\x1b]52;c;([^\a]*)\a", terminal.output)
    assert list(map(base64.b64decode, copied)) == [b"....../....../..X.../....../....../......"]


def test_vi_keys_reach_the_real_screen():
    with Terminal("--vi") as terminal:
        terminal.wait("i hint").send("ljx").wait("played 3 3 X")
