"""Who plays, and the score between them."""

from pathlib import Path

import pytest

from occurses import Game
from occurses.cli.arguments import parse_arguments
from occurses.cli.features import FullSession
from occurses.cli.launch import Launch
from occurses.record import Record
from occurses.session.context import Context
from tests.helpers import CHAOS_WINS, ORDER_WINS, Talk, kinds, lines, load, run, score


def labels(record):
    return [player.label for player in record.first_players]


def test_names_stay_with_their_people():
    talk = Talk()
    said = talk("names Ann Lee,Ben")
    assert said.startswith("Order is Ann Lee, and Chaos is Ben.")
    said = talk("swap", "1 1 X")
    assert said == "Ben placed X at column 1, row 1. Ann Lee to move, as Chaos."
    said = talk("opponent easy order")
    assert "Order is easy, and Chaos is Ann Lee" in said
    said = talk("names Cy")
    assert "Chaos is Cy" in said


@pytest.mark.parametrize("next_game", ["new", "match", "game morris", "position 1 1 X"])
@pytest.mark.parametrize(
    ("change", "following", "tally"),
    [
        ("swap", ["Ben", "Ann"], "Ben 0, Ann 1"),
        ("names Ben,Ann", ["Ben", "Ann"], "Ben 0, Ann 1"),
        ("names Anne", ["Anne", "Ben"], "Anne 1, Ben 0"),
        ("opponent easy", ["Ann", "easy"], ""),
        ("players easy human", ["easy", "Ben"], ""),
    ],
)
def test_after_the_end_seats_change_for_the_next_game_only(change, following, tally, next_game):
    talk = Talk(saves=True)
    talk("names Ann,Ben", *ORDER_WINS)
    path = Path(talk.session.context.saver.path_of(talk.record))
    saved = path.read_bytes()
    said = talk(change)
    assert "From the next game" in said
    assert "Ann wins as Order" in said
    assert score(talk) == tally
    talk(next_game)
    assert labels(talk.record) == following
    assert path.read_bytes() == saved


def test_changes_for_the_next_game_add_up_and_give_way_to_a_later_one_for_this_game():
    talk = Talk()
    talk("names Ann,Ben", *ORDER_WINS, "opponent easy", "swap", "undo", "redo", "new")
    assert labels(talk.record) == ["easy", "Ann"]
    talk("resign", "swap", "undo", "opponent human", "new")
    assert labels(talk.record) == ["", "Ann"]


@pytest.mark.parametrize("round_two", [[], ["new"]])
def test_a_match_keeps_its_players_once_a_round_is_over(round_two):
    talk = Talk(match=True)
    said = talk("names Ann,Ben", *ORDER_WINS, *round_two, "swap")
    assert "From the next match" in said
    said = talk(*["new"][len(round_two) :], "resign")
    assert "Ann wins the match" in said
    talk("new")
    assert labels(talk.record) == ["Ben", "Ann"]


def test_a_corrected_name_reaches_the_seats_of_the_next_match():
    talk = Talk(match=True)
    talk("names Ann,Ben", *ORDER_WINS, "new", "swap", "names Anne,Ben", "resign", "new")
    assert labels(talk.record) == ["Ben", "Anne"]


def test_a_name_keeps_its_result_in_round_one_in_whatever_order_it_is_given():
    talk = Talk(match=True)
    talk("names Ann,Ben", *ORDER_WINS, "undo", "names Cy,Ann", "redo", "game order-chaos")
    assert score(talk) == "Ann 1, Cy 0"


def test_people_can_be_named_in_the_middle_of_a_match():
    talk = Talk(match=True)
    said = talk(*ORDER_WINS, "new", "names Ann,Ben")
    assert "Order is Ben" in said
    said = talk("resign")
    assert "Ann wins the match" in said
    assert not talk.record.preface


def test_a_program_can_give_way_in_round_two_and_round_one_stays_its_own(tmp_path):
    header = f"# match: yes\n# p2: run:bot.py\n# round one: {', '.join(ORDER_WINS)}\n"
    (path := tmp_path / "match").write_text(header)
    talk = Talk()
    talk(f"load {path}", "players human easy", f"save {path}")
    assert kinds(load(path)) == ("human", "easy")
    assert [player.label for player in load(path).first_round.players] == ["bot.py", ""]


def test_an_argument_takes_a_seat_in_round_two_and_round_one_keeps_its_players(tmp_path):
    (path := tmp_path / "match").write_text(f"# match: yes\n# round one: {', '.join(ORDER_WINS)}")
    run("--load", path, "--save", path, "--p2", "easy")
    assert kinds(load(path)) == ("easy", "human")
    assert kinds(load(path).first_round) == ("human", "human")


@pytest.mark.parametrize(
    ("saved", "arguments", "seats"),
    [
        (["run:bot.py", "human # name: Ann"], ["--p2", "run:bot.py"], ["bot.py", "Ann"]),
        (["run:bot.py", "human # name: Ann"], ["--p1", "run:bot.py"], ["bot.py", "bot.py"]),
        (["hard", "human # name: Ann"], ["--p1", "human", "--p2", "easy"], ["easy", "Ann"]),
        (["hard", "human # name: Ann"], ["--p2", "human"], ["", "Ann"]),
        (["run:b.py", "run:a.py"], ["--p1", "run:a.py", "--p2", "run:b.py"], ["b.py", "a.py"]),
        (["human", "human # name: Ann"], ["--p2", "easy"], ["easy", "Ann"]),
    ],
)
def test_in_round_two_the_arguments_name_the_seats_of_round_one(saved, arguments, seats, tmp_path):
    header = f"# p1: {saved[0]}\n# p2: {saved[1]}\n# round one: {', '.join(ORDER_WINS)}"
    (path := tmp_path / "match").write_text(f"# match: yes\n{header}")
    record = Launch(parse_arguments(["--plain", "--load", str(path), *arguments])[1]).record
    assert [player.label for player in record.players] == seats


def test_arguments_seat_the_next_game_after_a_finished_one(tmp_path, state):
    path = tmp_path / "game"
    run("--names", "Ann,Ben", "--save", path, stdin=lines(ORDER_WINS))
    saved = path.read_bytes()
    arguments = ["--load", path, "--save", path, "--commands", "--p2", "easy", "--names", "Cy"]
    out = run(*arguments, stdin="new\nboard\n").stdout
    assert "Ann wins" in out
    assert "Cy to move, as Order" in out
    assert path.read_bytes() == saved


@pytest.mark.parametrize(
    ("seats", "names", "tally"),
    [
        (("human", "human"), ["Ann,Ben"], "Ann 0, Ben 1"),
        (("human", "human"), ["Ann", "Ann,Ben", "Anne,Ben"], "Anne 0, Ben 1"),
        (("human", "easy"), ["Ann"], "Ann 0, easy 1"),
    ],
)
@pytest.mark.parametrize("at_once", [True, False])
def test_naming_people_keeps_their_score(seats, names, tally, at_once):
    talk = Talk(seats=seats)
    talk("resign", *([] if at_once else ["new"]), *(f"names {each}" for each in names))
    assert score(talk) == tally
    talk("new", "resign")
    assert score(talk) == tally.replace("1", "2")


def test_a_loaded_game_is_not_scored(tmp_path):
    talk, path = Talk(), tmp_path / "game"
    talk(*ORDER_WINS, f"save {path}", *[f"load {path}"] * 3)
    assert score(talk) == "Order 1, Chaos 0"


def test_the_score_is_between_two_players_at_one_game():
    talk = Talk("tictactoe")
    assert score(talk) == ""
    talk(*"123546879")
    assert score(talk) == "1 draw"
    said = talk("new", "opponent easy", "resign", "board")
    assert "You: 0 wins, easy: 1 win." in said
    talk("swap")
    assert score(talk) == "easy 1, You 0"
    talk("opponent hard")
    assert score(talk) == ""
    talk("game morris", "opponent easy")
    assert score(talk) == ""


def test_both_rounds_of_a_match_count_for_the_single_games_after_it():
    talk = Talk(match=True)
    talk("names Ann,Ben", *ORDER_WINS, "new", *CHAOS_WINS, "game order-chaos")
    assert score(talk) == "Ann 2, Ben 0"


def test_a_game_played_on_from_a_review_is_not_scored():
    talk = Talk("tictactoe")
    talk(*"14253", "review", "back", "continue", "3", "leave")
    assert score(talk) == "Player X 1, Player 0 0"
    assert len(talk.game.moves) == 5


@pytest.mark.parametrize(
    ("before", "command", "after"),
    [
        ([], "opponent easy", ["", "easy"]),
        (["1 1 X"], "opponent easy", ["", "easy"]),
        (["1 1 X"], "opponent easy p1", ["easy", ""]),
        (["names Ann,Ben", "1 1 X"], "opponent easy", ["Ann", "easy"]),
        (["names Ann"], "opponent easy order", ["easy", "Ann"]),
        (["names ,Ben"], "opponent human", ["", "Ben"]),
        (["players easy human", "names Ann"], "opponent hard", ["hard", "Ann"]),
        (["players easy human", "names Ann"], "opponent hard chaos", ["Ann", "hard"]),
    ],
)
def test_the_computer_takes_the_second_seat_unless_told_otherwise(before, command, after):
    talk = Talk(seconds=0.01)
    said = talk(*before, command)
    assert "INVALID" not in said
    assert [player.label for player in talk.record.players] == after


def test_a_side_that_the_game_lacks_is_refused():
    said = Talk()("opponent easy x")
    assert said == "INVALID: a side is Order or Chaos"


FOUR = "XXXX../....../....../....../....../OO...."


@pytest.mark.parametrize("match", [False, True])
def test_the_score_leaves_out_a_game_from_another_starting_position(match):
    record = Record(Game(position=FOUR), match=match)
    talk = Talk(session=FullSession(Context(), record))
    talk("4 0 X", "new")
    if match:
        talk("4 0 X", "game order-chaos")
    assert score(talk) == ""


@pytest.mark.parametrize(
    "way_in",
    [
        [f"position {FOUR}"],
        [f"position {', '.join(ORDER_WINS[:-1])}"],
        [*ORDER_WINS[:-1], "study", "continue human"],
    ],
    ids=["board", "moves", "study"],
)
def test_the_score_counts_a_played_game_and_not_one_that_was_set_up(way_in):
    talk = Talk(seconds=0.001)
    talk(*ORDER_WINS, "new")
    talk(*way_in, "4 0 X")
    assert score(talk) == "Order 1, Chaos 0"


@pytest.mark.parametrize("other_game", ["order-chaos exactly-five", "mnk 6,6,5"])
def test_the_score_leaves_out_a_game_with_other_rules(other_game):
    talk = Talk()
    talk("names Ann,Ben", *ORDER_WINS, f"game {other_game}")
    assert score(talk) == ""
