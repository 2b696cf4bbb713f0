"""Word commands and matches, as a screen reader gets them."""

import re

import pytest

from occurses.session.commands import COMMANDS
from tests.helpers import CHAOS_WINS, ORDER_WINS, lines, run

SLOWER = ["0 2 O", "5 1 O", *ORDER_WINS]


def said(*commands, arguments=(), **options):
    return run("--plain", "--commands", *arguments, stdin=lines(commands), **options)


def test_moves_and_results_are_said_in_words():
    out = said(*ORDER_WINS, "board", "undo", "moves").stdout
    assert "Chaos placed O at column 0, row 5. Order to move." in out
    assert "Order wins: five X in a row, from column 0, row 0 to column 4, row 0." in out
    assert "Row 3: O in column 5." in out and "Took back 4 0 X." in out
    assert out.isascii() and "\n\n" not in out


def test_a_dead_board_and_a_match_result_are_said():
    out = said(*CHAOS_WINS, "new", *ORDER_WINS, arguments=["--match"]).stdout
    assert "No five in a row is possible any more" in out and "Player B wins the match." in out


def test_help_lists_every_command():
    out = said("help").stdout
    assert all(f"\n{command.usage}: " in out for command in COMMANDS.values())


@pytest.mark.parametrize(
    "line",
    [
        *["undo", "redo", "fly", ":", "undo 2", "save", "time nan", "game chess", "game mnk 0,0,0"],
        *["opponent robot", "review", "turning", "leave", "continue", "resume", "puzzle cruel"],
        *["load nowhere", "load .", "save .", "save no/such/folder", "save a\0b", "save\x0cx"],
    ],
)
def test_a_refused_command_changes_nothing(line, tmp_path):
    done = said(line, "1 1 X", "moves", cwd=tmp_path)
    assert done.stdout.count("INVALID") == 1 == len(done.stderr.splitlines())
    assert done.stdout.endswith("\n1 1 X.\n") and not list(tmp_path.iterdir())


def test_hints_and_review_in_words():
    commands = ["1", "all", "2", "hint", "review", "turning", "continue", "5"]
    out = said(*commands, arguments=["--game", "tictactoe"]).stdout
    assert "Each of these draws: 1 1 0." in out and "Proven: X wins in 3." in out
    assert "2: 1 0 0: ?? 0 gives away the draw; better is 1 1 0" in out
    assert "You play on against expert" in out and out.endswith("0 to move.\n")


def test_a_puzzle_in_words_repeats_by_seed_and_by_day():
    first = run("puzzle", "--seed", 2, stdin="hint\n").stdout
    move = re.search(r"Best: (. . .)", first)[1]
    assert "Right. Chaos placed" in run("puzzle", "--seed", 2, stdin=move).stdout
    assert "Puzzle of the day" in run("puzzle").stdout == run("puzzle").stdout


def test_save_asks_before_replacing_and_load_keeps_the_game_on_error(tmp_path):
    (tmp_path / "notes").write_text("\x1b[31mprecious")
    name = "ma  partie été.txt"
    done = said("1 1 X", "save notes", "load notes", "2 2 O", f"save {name}", cwd=tmp_path)
    assert "overwrite" in done.stderr and "line 1" in done.stderr and "\x1b" not in done.stderr
    assert (tmp_path / "notes").read_text() == "\x1b[31mprecious"
    done = said(f'load "{name}"', "3 3 X", f"save {name}", "overwrite notes", cwd=tmp_path)
    assert "INVALID" not in done.stdout
    assert (tmp_path / "notes").read_text().endswith("1 1 X\n2 2 O\n3 3 X\n")


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        (ORDER_WINS, SLOWER, "Player A wins the match, 9 moves against 11"),
        (SLOWER, ORDER_WINS, "Player B wins the match, 9 moves against 11"),
        (ORDER_WINS, ORDER_WINS, "The match is drawn"),
        (CHAOS_WINS, CHAOS_WINS, "The match is drawn"),
        (SLOWER, CHAOS_WINS, "Player A wins the match"),
        (CHAOS_WINS, SLOWER, "Player B wins the match"),
    ],
)
def test_matches(first, second, verdict):
    done = run("--match", stdin=lines(first + second))
    assert done.stdout == run(stdin=lines(first)).stdout + run(stdin=lines(second)).stdout
    assert verdict in done.stderr


def test_a_match_swaps_the_seats_and_is_saved_whole(tmp_path):
    path = tmp_path / "match"
    run("--match", "--save", path, stdin=lines([*ORDER_WINS, SLOWER[0]]))
    assert "Player A wins the match" in run("--load", path, stdin=lines(SLOWER[1:])).stderr
    done = run("--match", "--game", "tictactoe", "--rule", "wild", "--p1", "expert", "--p2", "easy")
    assert done.stdout.count("WINS") + done.stdout.count("DRAW") == 2
