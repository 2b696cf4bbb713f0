"""The real program, through pipes."""

import json
import os
import subprocess
import sys

import pytest

from tests.helpers import (
    CHAOS_WINS,
    DATA,
    NO_HURRY,
    ORDER_WINS,
    PROGRAM,
    environment,
    lines,
    long_morris_game,
    run,
)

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
    assert len(done.stderr.splitlines()) == done.stdout.count("INVALID")
    assert not state.exists()


def test_tictactoe_prints_its_boards_side_by_side():
    out = run("--game", "tictactoe", stdin="5\n7\n5\n8\n1\n2\n").stdout.splitlines()
    assert out[:3] == ["- - -"] * 3
    assert out[9] == "INVALID"
    assert out[-1] == "X WINS"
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
        status = process.wait(60)
        assert (status, process.stderr.read()) == (0, b"")


def test_two_computers_play_without_input_and_a_seed_repeats_them():
    players = ["--p1", "medium", "--p2", "easy", *NO_HURRY]
    games = [run(*players, "--seed", seed).stdout for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]
    assert games[0].endswith("WINS\n")


@pytest.mark.exhaustive
@posix
def test_hostile_input_in_200_mb():
    stdin = b"7" * 250_000_000 + b"\n\xff\xfe1 1 X\n" + b"no\n" * 100_000 + b"0 0 X"
    out = run(stdin=stdin, preexec_fn=memory_cap()).stdout
    assert out == EMPTY + "INVALID\n" * 100_002 + "X" + EMPTY[1:]


@pytest.mark.exhaustive
@posix
def test_a_very_long_morris_game_plays_and_loads_in_200_mb(tmp_path):
    moves = long_morris_game().moves
    (tmp_path / "game").write_text(lines(moves))
    for arguments, stdin in (([], lines(moves)), (["--load", tmp_path / "game"], "")):
        done = run("--game", "morris", *arguments, stdin=stdin, preexec_fn=memory_cap())
        assert len(moves) > 2000
        assert "INVALID" not in done.stdout
        assert done.stdout.endswith("DRAW\n")


@posix
def test_a_full_disk_warns_once_and_play_goes_on(tmp_path):
    done = run(
        "--save", tmp_path / "g", stdin=lines(ORDER_WINS), preexec_fn=limited("RLIMIT_FSIZE", 0)
    )
    assert done.stdout.endswith("P1 WINS\n")
    assert done.stderr.count("Warning") == 1
    assert done.returncode == 1


@pytest.mark.sampled(2)
@pytest.mark.parametrize("line", ["22x", "2,2,X", "x 2 2", "resign", "2 2 X, 3 3 O", "." * 6])
def test_plain_mode_stays_strict(line):
    done = run(stdin=f"{line}\n")
    assert done.stdout == f"{EMPTY}INVALID\n"


def test_a_plain_match_prints_two_games_and_no_names():
    done = run("--match", "--names", "Ann,Ben", stdin=lines(ORDER_WINS + CHAOS_WINS))
    rerun = run(stdin=lines(ORDER_WINS))
    outcome = run(stdin=lines(CHAOS_WINS))
    assert done.stdout == rerun.stdout + outcome.stdout
    assert done.stderr == "Player A wins the match.\n"


@pytest.mark.sampled(1)
@pytest.mark.parametrize("game", ["order-chaos", "tictactoe", "morris"])
def test_spoken_is_commands_without_the_rows(game):
    moves = ORDER_WINS if game == "order-chaos" else [*"14253"]
    script = lines([moves[0], "undo", "nonsense", *moves, "board", "new", "learn", "leave"])
    rows, spoken = (run(flag, "--game", game, stdin=script) for flag in ("--commands", "--spoken"))
    sentences = [line for line in rows.stdout.splitlines() if line.strip(".-XO0 ")]
    assert spoken.stdout.splitlines() == sentences != rows.stdout.splitlines()
    assert " WINS\n" in spoken.stdout
    assert spoken.stderr == rows.stderr


@pytest.mark.parametrize("command", [["learn"], ["review", "--position", "1 1 X, 2 2 O"]])
def test_subcommands_can_be_spoken(command):
    said = run(*command, "--spoken", "--time", 0.01).stdout.splitlines()
    assert said
    assert all(" " in line for line in said)


@pytest.mark.parametrize("flag", ["--spoken", "--commands"])
def test_in_words_the_result_line_comes_once_for_each_ending(flag):
    looking = ["games", "leave", "study", "last", "leave", "swap", "learn", "leave"]
    script = lines([*ORDER_WINS, *looking, "undo", "redo"])
    said = run(flag, "--time", 0.001, stdin=script).stdout
    assert "INVALID" not in said
    assert said.count("P1 WINS\n") == 2
    assert said.index("P1 WINS") < said.index("saved game")
    assert "Took back" in said.split("WINS")[1]


def test_a_listener_can_have_the_last_answer_repeated():
    script = ["1 1 X", "repeat", "repeat", "1 1 O", "repeat", "new", "games", "delete", "repeat"]
    said = run("--spoken", stdin=lines([*script, "yes"])).stdout.splitlines()
    assert said.count("Order placed X at column 1, row 1. Chaos to move.") == 3
    assert said[said.index("INVALID") + 1] == "1 1 already holds X"
    assert said.count("INVALID") == 1
    question = "Delete game 1 for good? Type yes or no."
    assert said[-3:] == [question, question, "The game is deleted."]
