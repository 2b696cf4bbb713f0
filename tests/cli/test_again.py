"""`--again` and `--game gomoku`."""

import pytest

from occurses.cli.arguments import parse_arguments
from occurses.cli.launch import Launch
from tests.helpers import ORDER_WINS, Talk, run, store

MNK = ["game: mnk", "size: 7,6,4", "p1: human # name: Ann", "p2: hard"]
EXACT = ["rule: exactly-five"]
ROUND_TWO = ["p1: easy", "p2: human # name: Ann", "match: yes", "round one: p2 resigns"]


def opened(arguments):
    record = Launch(parse_arguments(arguments.split())[1]).record
    assert not record.game.moves
    assert not record.first_round
    return *record.game.rules.spec, [each.listed_name for each in record.players], record.match


@pytest.mark.parametrize(
    ("header", "arguments", "wanted"),
    [
        (MNK, "", ("mnk", None, (7, 6, 4), ["Ann", "hard"], False)),
        (MNK, "--size 5,5,4 --p2 easy", ("mnk", None, (5, 5, 4), ["Ann", "easy"], False)),
        (MNK, "--game gomoku --match", ("mnk", None, (15, 15, 5), ["Ann", "hard"], True)),
        (MNK, "--game morris --names Cy", ("morris", "anywhere", (3, 3, 3), ["Cy", "hard"], False)),
        (EXACT, "", ("order-chaos", "exactly-five", (6, 6, 5), ["human", "human"], False)),
        (
            EXACT,
            "--rule five-or-more",
            ("order-chaos", "five-or-more", (6, 6, 5), ["human", "human"], False),
        ),
        (ROUND_TWO, "", ("order-chaos", "five-or-more", (6, 6, 5), ["Ann", "easy"], True)),
    ],
)
def test_again_copies_the_newest_save_but_for_other_arguments(header, arguments, wanted, state):
    store(state, "z-older.txt", ["5"], 2, "game: tictactoe")
    path = store(state, "a-newer.txt", ["1 1 X"], 1, *header)
    before = path.read_bytes()
    assert opened(f"--again {arguments}") == wanted
    assert path.read_bytes() == before


def test_a_programs_seat_goes_to_a_person(state):
    store(state, "finished/a.txt", ORDER_WINS, 0, "p2: run:bot.py")
    done = run("--again", stdin="1 1 X\n2 2 O\n")
    assert "..O..." in done.stdout
    assert "A person has the seat of the program bot.py" in done.stderr


def test_again_with_a_position_keeps_the_game(state):
    store(state, "a.txt", ["5"], 0, "game: tictactoe")
    done = run("--again", "--position", "X--/---/---")
    assert done.stdout == "X - -\n- - -\n- - -\n"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [([], 1, "no game has been saved yet"), (["--resume"], 2, "cannot go with")],
)
def test_again_says_why_it_cannot(arguments, status, cause):
    done = run("--again", *arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr


def test_gomoku_is_mnk_in_its_usual_size(tmp_path):
    assert opened("--game gomoku") == opened("--game mnk --size 15,15,5")
    said = Talk()("game gomoku")
    assert said.startswith("Gomoku: five in a row on 15x15.")
    said = Talk()("game mnk 15,15,4")
    assert said.startswith("m,n,k: ")
    run("--game", "gomoku", "--save", path := tmp_path / "a.txt", stdin="7 7 X\n")
    assert "# game: mnk\n# size: 15,15,5\n" in path.read_text()
    done = run("--game", "gomoku", "--load", path)
    assert done.returncode == 0


def test_a_damaged_save_is_named_and_a_study_is_passed_over(state):
    store(state, "damaged.txt", ["9 9 X"], 1)
    store(state, "study-1.txt", ["1 1 X"], 0)
    done = run("--again")
    assert done.returncode == 1
    assert "damaged.txt cannot be read: line 2" in done.stderr
    store(state, "older.txt", ["5"], 2, "game: tictactoe")
    done = run("--again")
    assert done.stdout == "- - -\n" * 3
    assert "damaged.txt cannot be read" in done.stderr


@pytest.mark.parametrize(
    "header", ["kind: practice", "start: X...../....../....../....../....../......"]
)
def test_with_only_practice_saved_it_says_so(header, state):
    store(state, "a.txt", ["1 1 X"], 0, header)
    done = run("--again")
    assert "only practice has been saved" in done.stderr
