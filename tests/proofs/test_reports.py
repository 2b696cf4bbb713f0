import json
import shlex

import pytest

from occurses.proofs.census import take_census
from occurses.rules import find_rules
from tests.helpers import PROGRAM, environment, lines, run

EMPTY = "......\n" * 6


def test_count():
    done = run("count", "--game", "tictactoe")
    assert done.stdout == (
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
    assert won == {"board": boards[0], **values, "plan": None}
    assert (drawn["at_least"], drawn["at_most"], drawn["line"][0]) == (None, None, drawn["move"])
    assert (over["move"], over["line"], set(bad), done.returncode) == (
        None,
        [],
        {"board", "error"},
        1,
    )


def test_tictactoe_census():
    assert take_census(find_rules("tictactoe")) == (5478, 765, 138, 255_168)


def told(game, rule="", size="3,3,3"):
    return environment(OCCURSES_GAME=game, OCCURSES_RULE=rule, OCCURSES_SIZE=size)


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("variables", "arguments", "answer"),
    [
        (["tictactoe", "misere"], ["XXX/00-/---"], "p2\t-"),
        (["tictactoe", "misere"], ["XXX/00-/---", "--rule", "normal"], "p1\t-"),
        (["tictactoe", "misere"], ["XXX/00-/---", "--game", "tictactoe"], "p1\t-"),
        (["mnk", "", "4,2,3"], ["XX../OO.."], "p1\t2 0 X"),
        (["mnk", "", "4,2,3"], ["XX./OO.", "--size", "3,2,3"], "p1\t2 0 X"),
    ],
)
def test_solve_takes_the_game_from_the_environment_unless_it_is_named(variables, arguments, answer):
    done = run("solve", *arguments, env=told(*variables))
    assert done.stdout == f"{answer}\n"


@pytest.mark.parametrize("variables", [["chess"], ["morris", "wild"], ["mnk", "", "big"]])
def test_solve_names_the_environment_as_the_cause_of_a_wrong_game(variables):
    done = run("solve", ".../.../...", env=told(*variables))
    assert done.returncode == 2
    assert "OCCURSES_GAME" in done.stderr


def test_solve_is_a_player_in_another_game():
    player = f"run:{shlex.join(PROGRAM)} solve"
    done = run("arena", player, "expert", "--game", "tictactoe", "--rule", "misere", "--games", 2)
    assert done.stdout.splitlines()[-1] == "0\t2\t0"
