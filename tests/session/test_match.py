"""Two rounds, with the roles swapped."""

import pytest

from occurses.cli.features import FullSession
from occurses.game import Game
from occurses.record import Record
from occurses.session.context import Context
from tests.helpers import CHAOS_WINS, ORDER_WINS, Talk, kinds, load, run

SLOWER = ["0 2 O", "5 1 O", *ORDER_WINS]


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        (ORDER_WINS, SLOWER, "Player A wins the match, at move 9 against move 11."),
        (SLOWER, ORDER_WINS, "Player B wins the match, at move 9 against move 11."),
        (ORDER_WINS, ORDER_WINS, "The match is drawn, at move 9 against move 9."),
        (CHAOS_WINS, CHAOS_WINS, "The match is drawn."),
        (SLOWER, CHAOS_WINS, "Player A wins the match."),
        (CHAOS_WINS, SLOWER, "Player B wins the match."),
        (ORDER_WINS, ["1 1 X", "resign"], "Player B wins the match, at move 1 against move 9."),
        (ORDER_WINS, ["resign"], "Player A wins the match."),
    ],
)
def test_a_match_names_one_winner(first, second, verdict):
    said = Talk(match=True)(*first, "new", *second)
    assert verdict in said
    assert said.count("wins") <= 1


def test_a_match_swaps_the_seats_and_is_saved_whole(tmp_path):
    talk = Talk(match=True, seats=("human", "easy"))
    talk("names Ann", "1 1 X", "resign", "new", f"save {tmp_path / 'match'}")
    assert kinds(talk.record) == ("easy", "human")
    assert len(talk.game.moves) == 1
    saved = load(tmp_path / "match")
    assert (kinds(saved), saved.players[1].name) == (("easy", "human"), "Ann")
    assert saved.played[0].moves[0] == "1 1 X"
    assert saved.played[0].outcome.result == "p2"
    talk("resign", "new")
    assert kinds(talk.record) == ("human", "easy")
    assert talk.record.match


def test_both_rounds_start_from_the_same_position_and_the_next_match_says_that_it_does_not():
    start = "X....." + "/......" * 5
    talk = Talk(session=FullSession(Context(), Record(Game(position=start), match=True)))
    said = talk("resign")
    assert "'new' starts round 2" in said
    said = talk("new", "position")
    assert said == start
    said = talk("resign")
    assert "'new' plays again from the empty board" in said
    said = talk("new", "resign", "new", "resign")
    assert "'new' plays again;" in said
    assert not talk.game.start


@pytest.mark.parametrize("name", ["Ann", ""])
def test_a_match_against_the_computer_names_its_players(name):
    talk = Talk(match=True, seats=("human", "easy"), saves=True)
    said = talk(*[f"names {name}"][: len(name)], "resign", "new", "resign")
    assert "easy wins the match" in said
    assert [seat.titles[0] for seat in talk.scene.seats] == ["easy", name or "You"]
    said = talk("games")
    assert "easy wins, " in said


def test_you_win_a_match_and_a_script_hears_no_name(tmp_path):
    header = "# format: 2\n# match: yes\n# p1: easy\n# round one: p2 resigns\n"
    (path := tmp_path / "match").write_text(f"{header}# p2: human # name: Ann\np1 resigns")
    done = run("--load", path)
    assert done.stderr == "You win the match.\n"


def test_a_match_shows_its_rounds_and_no_count_of_games():
    talk = Talk(match=True)
    talk("names Ann,Ben", *SLOWER, "new", *ORDER_WINS)
    assert talk.scene.notes == ["Round 1: Ann", "Round 2: Ben"]
    assert talk.scene.banner == ["Ben wins the match, at move 9 against move 11."]


@pytest.mark.parametrize(
    ("game", "first", "second", "winner"),
    [
        ("order-chaos", ORDER_WINS, CHAOS_WINS[:9], "Ann"),
        ("tictactoe", "14253", "14297", "Ann"),
        ("tictactoe", "142596", "12354687", "Ben"),  # only a draw is left
    ],
)
def test_a_decided_match_says_so_and_can_be_ended(game, first, second, winner):
    talk = Talk(game, match=True)
    said = talk("names Ann,Ben", *first, "new", *second[:-1])
    assert "decided" not in said
    said = talk("end")
    assert "INVALID" in said
    said = talk("board")
    assert ("at move" in said) == (winner == "Ann")
    said = talk(second[-1])
    assert f"The match is decided: {winner} wins it." in said
    assert "'end' ends the match" in said
    assert f"Decided: {winner} wins" in talk.scene.notes
    said = talk("board")
    assert "needs" not in said
    said = talk("end")
    assert f"{winner} wins the match" in said
