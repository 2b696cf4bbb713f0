"""The real program, through pipes."""

import json
import os
import subprocess
import sys

import pytest

from occurses import __version__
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
    players = ["--p1", "medium", "--p2", "easy", *NO_HURRY]
    games = [run(*players, "--seed", seed).stdout for seed in (1, 1, 2)]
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
        *[
            "--names a,b,c",
            "--names Ann,\x1b[2J",
            "--p1 run:",
            "--p1 run:'a",
            "--position a --resume",
        ],
        *[
            "arena easy",
            "arena easy human",
            "arena easy easy --games 0",
            "host --listen 1",
            "join 1",
        ],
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
    done = run("solve", "--time", "1e-9", "X...../....../..XO../....../....../......")
    assert done.stdout.startswith("unknown\t")


def test_save_load_and_review(tmp_path):
    path = tmp_path / "ma partie été.txt"
    run("--game", "tictactoe", "--save", path, stdin="5\n2\n")
    assert run("--load", path, "--save", path, stdin="1\n").stdout.startswith("- - -   - 0 -\n")
    review = run("review", path, "--plain", *NO_HURRY).stdout.splitlines()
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
    assert done.returncode == 1


@pytest.mark.parametrize("line", ["22x", "2,2,X", "x 2 2", "resign", "2 2 X, 3 3 O", "." * 6])
def test_strict_mode_stays_strict(line):
    assert run(stdin=f"{line}\n").stdout == f"{EMPTY}INVALID\n"


def test_a_strict_match_prints_two_games_and_no_names():
    done = run("--match", "--names", "Ann,Ben", stdin=lines(ORDER_WINS + CHAOS_WINS))
    assert done.stdout == run(stdin=lines(ORDER_WINS)).stdout + run(stdin=lines(CHAOS_WINS)).stdout
    assert done.stderr == "Player A wins the match.\n"


def test_only_a_closed_standard_output_is_a_quiet_end():
    script = (
        "import occurses.cli, occurses.game\n"
        "def broken(*_): raise BrokenPipeError(32, 'Broken pipe')\n"
        "occurses.game.Game.explore = broken\n"
        "raise SystemExit(occurses.cli.main([]))"
    )
    done = run(program=[sys.executable, "-c", script], stdin="1 1 X\n")
    assert (done.returncode, done.stderr) == (1, "occurses: Broken pipe\n")


def test_solve_reads_what_plain_mode_prints():
    printed = run("--game", "tictactoe", stdin="1\n4\n2\n5\n3\n").stdout
    done = run("solve", "--game", "tictactoe", stdin=printed)
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["draw"] * 2 + ["p1"] * 4
    board = ["XXXX..", *EMPTY.split()[1:]]
    done = run("solve", stdin=lines([*board, *board[:2], " / ".join(map(" ".join, board))]))
    assert (done.stdout, done.returncode) == ("p1\t4 0 X\nINVALID\np1\t4 0 X\n", 1)


def test_solve_as_json():
    boards = ["XX-/00-/---", "X--/-0-/---", "XXX/00-/---", "\x1b"]
    done = run("solve", "--json", "--game", "tictactoe", *boards)
    won, drawn, over, bad = map(json.loads, done.stdout.splitlines())
    values = {"result": "p1", "move": "2 0 X", "at_least": 1, "at_most": 1, "line": ["2 0 X"]}
    assert won == {"board": boards[0], **values}
    assert (drawn["at_least"], drawn["at_most"], drawn["line"][0]) == (None, None, drawn["move"])
    assert (over["move"], over["line"], set(bad), done.returncode) == (
        None,
        [],
        {"board", "error"},
        1,
    )


def test_a_game_starts_from_a_position(tmp_path):
    out = run("--position", "2 2 X, 3 3 O", stdin="0 0 X").stdout.split()
    assert (out[2], out[3], out[6], len(out)) == ("..X...", "...O..", "X.....", 12)
    path = tmp_path / "game"
    done = run("--game", "tictactoe", "--position", "-X-/---/---", "--save", path, stdin="1")
    assert (
        done.stdout.endswith("0 X -\n- - -\n- - -\n") and "# start: -X-/---/---" in path.read_text()
    )
    review = run("review", "--position", "5 X, 2 0", "--game", "tictactoe", *NO_HURRY)
    assert review.stdout.count("??") == 1
    for text in ("XX/XX", "2 2 X, 2 2 O", ""):
        done = run("--position", text)
        assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)


def test_the_spoken_mode_saves_by_itself_and_games_lists_it(state):
    run("--plain", "--commands", "--names", "Ann,Ben", stdin="1 1 X\n")
    run("--resume", "--plain", "--commands", stdin="2 2 O\n")
    (path,) = state.iterdir()
    os.utime(path, (1, 1))
    (state / ("new.txt" if os.name == "nt" else "new\tone.txt")).write_text("# format: 3")
    damaged, good = (line.split("\t") for line in run("games").stdout.splitlines())
    assert good[1:] == ["order-chaos", "Ann vs Ben", "unfinished", "2", str(path.resolve())]
    assert len(damaged) == 6 and "format 3 needs a newer" in damaged[3]
    done = run("--resume")
    assert "..O..." in done.stdout and "format 3 needs a newer" in done.stderr


def test_comments_survive_load_and_save(tmp_path):
    (path := tmp_path / "a.txt").write_text("Our game\n1 1 X # bold\n# then a pause\n")
    run("--load", path, "--save", path, stdin="2 2 O\n")
    assert path.read_text().endswith("# Our game\n1 1 X # bold\n# then a pause\n2 2 O\n")
