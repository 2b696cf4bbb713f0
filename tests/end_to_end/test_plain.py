"""The real program, through pipes."""

import json
import os
import subprocess
import sys

import pytest

from occurses import __version__
from tests.helpers import DATA, ORDER_WINS, PROGRAM, environment, lines, long_morris_game, run

CASES = json.loads((DATA / "plain_cases.json").read_text(encoding="utf-8"))
EMPTY = "......\n" * 6
posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX limits")


def limited(name, amount):
    import resource

    return lambda: resource.setrlimit(getattr(resource, name), (amount, amount))


def memory_cap():
    return limited("RLIMIT_AS", 200_000_000) if sys.platform == "linux" else None


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_protocol(case, state):
    done = run(*case["args"], stdin=case["stdin"])
    assert (done.stdout, done.returncode) == (case["stdout"], 0)
    assert len(done.stderr.splitlines()) == done.stdout.count("INVALID") and not state.exists()


def test_tictactoe_prints_its_boards_side_by_side():
    out = run("--game", "tictactoe", stdin="5\n7\n5\n8\n1\n2\n").stdout.splitlines()
    assert out[:3] == ["- - -"] * 3 and out[9] == "INVALID" and out[-1] == "X WINS"
    assert out[10:13] == ["- - -   - - -   - - -", "- X -   - X -   - X -", "- - -   0 - -   0 X -"]


@pytest.mark.parametrize(
    ("arguments", "moves", "ending"),
    [
        ("tictactoe --rule misere", "1,4,2,5,3", "0 WINS"),
        ("tictactoe --rule wild", "1 0,9 X,2 o,3 0", "P2 WINS"),
        ("mnk --size 2,1,2", "0 0 X,1 0 0", "XO\nDRAW"),
        ("morris", "1,4,2,5,9,7,9 3", "XXX\nOO.\nO..\nP1 WINS"),
    ],
)
def test_other_endings(arguments, moves, ending):
    done = run("--game", *arguments.split(), stdin=lines(moves.split(",")))
    assert done.stdout.endswith(f"\n{ending}\n")


def test_each_board_is_flushed_and_a_closed_pipe_ends_quietly():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(PROGRAM, env=environment(), bufsize=0, **pipes) as process:
        process.stdin.write(b"0 0 X\n")
        assert [process.stdout.readline() for _ in range(12)][6] == b"X.....\n"
        process.stdout.close()
        process.stdin.write(b"1 1 X\n")
        assert (process.wait(60), process.stderr.read()) == (0, b"")


def test_two_computers_play_without_input_and_a_seed_repeats_them():
    games = [run("--p1", "medium", "--p2", "easy", "--seed", seed).stdout for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2] and games[0].endswith("WINS\n")


@posix
def test_hostile_input_in_200_mb():
    stdin = b"7" * 250_000_000 + b"\n\xff\xfe1 1 X\n" + b"no\n" * 100_000 + b"0 0 X"
    out = run(stdin=stdin, preexec_fn=memory_cap()).stdout
    assert out == EMPTY + "INVALID\n" * 100_002 + "X" + EMPTY[1:]


@posix
def test_a_very_long_morris_game_plays_and_loads_in_200_mb(tmp_path):
    moves = long_morris_game().moves
    (tmp_path / "game").write_text(lines(moves))
    for arguments, stdin in (([], lines(moves)), (["--load", tmp_path / "game"], "")):
        done = run("--game", "morris", *arguments, stdin=stdin, preexec_fn=memory_cap())
        assert len(moves) > 2000 and "INVALID" not in done.stdout and done.stdout.endswith("DRAW\n")


@pytest.mark.parametrize(
    "arguments",
    [
        *[f"--time {value}" for value in ("nan", "-1", "0", "inf", "soon")],
        *[f"--game mnk --size {size}" for size in ("20,20,5", "3,3,4", "3,3", "a,b,c", "0,0,0")],
        *[
            "--rule wild",
            "--size 4,4,4",
            "--size 6,6,5",
            "--p1 robot",
            "--seed x",
            "--load a --resume",
            "dance",
        ],
        *["count", "count --game mnk", "prove --game morris", "review", "puzzle --game mnk"],
        *["--load a --game morris --rule wild", "--load a --rule nonsense"],
    ],
)
def test_wrong_arguments(arguments):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "") and 1 <= len(done.stderr.splitlines()) <= 2


def test_help_and_version():
    assert "examples:" in run("--help").stdout
    assert run("--version").stdout == f"occurses {__version__}\n"


def test_count():
    assert run("count", "--game", "tictactoe").stdout == (
        "positions: 5478\npositions up to symmetry: 765\n"
        "final positions up to symmetry: 138\ngames: 255168\n"
    )


def test_solve_answers_every_board():
    boards = ["--X/-0-/-0X", "nonsense", "XXX/00-/---"]
    for done in (
        run("solve", *boards[:2], "--game", "tictactoe", boards[2]),
        run("solve", "--game", "tictactoe", stdin=lines(boards)),
    ):
        assert (done.stdout, done.returncode) == ("p1\t2 1 X\nINVALID\np1\t-\n", 1)
    done = run("solve", "--game", "morris", "XX./OO./X.O", "XX./OO./X.O p2", "XX./OO./X.O", "p2")
    assert (done.stdout, done.returncode) == ("p1\t0 2 2 0\n" + "p2\t2 2 2 1\n" * 2, 0)
    assert run("solve", "--time", "1e-9", "....../....../..XO../...X../....../......").stdout[
        :8
    ] == ("unknown\t")


def test_save_load_and_review(tmp_path):
    path = tmp_path / "ma partie été.txt"
    run("--game", "tictactoe", "--save", path, stdin="5\n2\n")
    assert run("--load", path, "--save", path, stdin="1\n").stdout.startswith("- - -   - 0 -\n")
    review = run("review", path, "--plain").stdout.splitlines()
    assert [line.split()[0] for line in review] == ["1", "2", "3"]
    assert ["??" in line for line in review] == [False, True, False] and "better is" in review[1]


@pytest.mark.parametrize("content", ["a shopping list\n", "# format: 1\n1 1 X\n9 9 X\n"])
@pytest.mark.parametrize("flag", ["--load", "--save", "review"])
def test_a_file_that_cannot_be_used_is_left_alone(flag, content, tmp_path):
    (path := tmp_path / "file").write_text(content)
    done = run(flag, path, stdin="2 2 X\n")
    assert (done.returncode, done.stdout, path.read_text()) == (1, "", content)
    assert len(done.stderr.splitlines()) == 1


def test_a_start_with_no_move_does_not_block_its_file(tmp_path):
    run("--game", "morris", "--save", tmp_path / "game")
    assert run("--save", tmp_path / "game", stdin="1 1 X").returncode == 0


@posix
def test_a_full_disk_warns_once_and_play_goes_on(tmp_path):
    done = run(
        "--save", tmp_path / "g", stdin=lines(ORDER_WINS), preexec_fn=limited("RLIMIT_FSIZE", 0)
    )
    assert done.stdout.endswith("P1 WINS\n") and done.stderr.count("Warning") == 1
