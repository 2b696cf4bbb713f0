"""Arguments, files and exit statuses."""

import subprocess
import sys

import pytest

from occurses import __version__
from occurses.cli import main
from tests.helpers import NO_HURRY, environment, run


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
            "play",
            "--match learn",
            "solve --fast",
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
def test_wrong_arguments(arguments, capsys):
    status = main(arguments.split())
    assert status == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert len(err.splitlines()) == 2


def test_help_and_version():
    done = run("--help")
    assert "examples:" in done.stdout
    done = run("--version")
    assert done.stdout == f"occurses {__version__}\n"


def test_save_load_and_review(tmp_path):
    path = tmp_path / "ma partie été.txt"
    run("--game", "tictactoe", "--save", path, stdin="5\n2\n")
    done = run("--load", path, "--save", path, stdin="1\n")
    assert done.stdout.startswith("- - -   - 0 -\n")
    review = run("review", path, "--plain", *NO_HURRY).stdout.splitlines()
    assert [line.split()[0] for line in review] == ["1", "2", "3"]
    assert ["??" in line for line in review] == [False, True, False]
    assert "better is" in review[1]


@pytest.mark.sampled(2)
@pytest.mark.parametrize("content", ["a shopping list\n", "# format: 1\n1 1 X\n9 9 X\n"])
@pytest.mark.parametrize("flag", ["--load", "--save", "review"])
def test_a_file_that_cannot_be_used_is_left_alone(flag, content, tmp_path):
    (path := tmp_path / "file").write_text(content)
    done = run(flag, path, stdin="2 2 X\n")
    assert (done.returncode, done.stdout, path.read_text()) == (1, "", content)
    assert len(done.stderr.splitlines()) == 1


def test_a_start_with_no_move_does_not_block_its_file(tmp_path):
    run("--game", "morris", "--save", tmp_path / "game")
    done = run("--save", tmp_path / "game", stdin="1 1 X")
    assert done.returncode == 0


def test_only_a_closed_standard_output_is_a_quiet_end():
    script = (
        "import occurses.cli, occurses.game\n"
        "def broken(*_): raise BrokenPipeError(32, 'Broken pipe')\n"
        "occurses.game.Game.explore = broken\n"
        "raise SystemExit(occurses.cli.main([]))"
    )
    done = run(program=[sys.executable, "-c", script], stdin="1 1 X\n")
    assert (done.returncode, done.stderr) == (1, "occurses: Broken pipe\n")


@pytest.mark.exhaustive
def test_a_game_starts_from_a_position(tmp_path):
    out = run("--position", "2 2 X, 3 3 O", stdin="0 0 X").stdout.split()
    assert (out[2], out[3], out[6], len(out)) == ("..X...", "...O..", "X.....", 12)
    path = tmp_path / "game"
    done = run("--game", "tictactoe", "--position", "-X-/---/---", "--save", path, stdin="1")
    assert done.stdout.endswith("0 X -\n- - -\n- - -\n")
    assert "# start: -X-/---/---" in path.read_text()
    review = run("review", "--position", "5 X, 2 0", "--game", "tictactoe", *NO_HURRY)
    assert review.stdout.count("??") == 1
    for text in ("XX/XX", "2 2 X, 2 2 O", ""):
        done = run("--position", text)
        assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)


def test_comments_survive_load_and_save(tmp_path):
    (path := tmp_path / "a.txt").write_text("Our game\n1 1 X # bold\n# then a pause\n")
    run("--load", path, "--save", path, stdin="2 2 O\n")
    assert path.read_text().endswith("# Our game\n1 1 X # bold\n# then a pause\n2 2 O\n")


@pytest.mark.parametrize(
    "how", [["--load"], ["--commands", "--load"], ["review", "--time", "0.01"]]
)
def test_a_notice_goes_once_to_standard_error(how, tmp_path):
    (path := tmp_path / "a.txt").write_text("1 1 X\n2 2 O # rule: exactly-five\n")
    done = run(*how, path, stdin="3 3 X\n")
    assert done.returncode == 0
    assert done.stderr.count("Notice: line 2 ") == 1
    assert "Notice" not in done.stdout


@pytest.mark.parametrize("flags", [[], ["-X", "dev"]])
def test_an_internal_error_shows_its_traceback_in_development_mode(flags):
    script = (
        "import occurses.cli, occurses.game\n"
        "def broken(*_): raise KeyError('planted')\n"
        "occurses.game.Game.explore = broken\n"
        "raise SystemExit(occurses.cli.main([]))"
    )
    command = [sys.executable, *flags, "-c", script]
    done = subprocess.run(command, input="1 1 X", text=True, capture_output=True, env=environment())
    assert done.returncode == 1
    assert "internal error: KeyError('planted')" in done.stderr
    assert ("in broken" in done.stderr) == bool(flags)
    assert ("python -X dev" in done.stderr) == (not flags)


def test_an_option_may_stand_between_boards_that_start_with_a_dash():
    done = run("solve", "-X-/---/---", "--game", "tictactoe", "-X0/-X0/---")
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["draw", "p1"]


@pytest.mark.parametrize(
    "name",
    ["learn", "puzzle", "games", "review", "host", "join", "arena", "solve", "prove", "count"],
)
def test_every_subcommand_is_listed_and_has_its_own_help(name, capsys):
    for words, expected in (
        (["--help"], f"\n    {name} "),
        ([name, "--help"], f"usage: occurses {name} "),
    ):
        with pytest.raises(SystemExit):
            main(words)
        assert expected in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("host", "--resume open the last unfinished game on two machines"),
        ("host", "--names NAME your name"),
        ("join", "--names NAME your name"),
        ("puzzle", "--seed N give the same puzzles each time; no progress is read or kept"),
    ],
)
def test_the_help_of_a_subcommand_says_what_an_option_does_there(name, words):
    done = run(name, "--help")
    assert words in " ".join(done.stdout.split())
