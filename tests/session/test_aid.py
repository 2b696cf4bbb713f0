"""A game in which a person saw help counts, but sets no best for them."""

import pytest

from occurses.library.stats import count_all
from tests.helpers import ORDER_WINS, Talk, load, only_save, play_against_computer, store
from tests.saves.sittings import ANN_BEAT_BEN, WON, sitting, totals

HELP = [["hint"], ["why"], ["all"], ["study", "leave"]]


def quickest_win(person="Ann"):
    tallies = count_all().tallies.items()
    return next(tally.quickest_win for matchup, tally in tallies if matchup.person == person)


@pytest.mark.parametrize("steps", HELP, ids=" ".join)
def test_help_before_the_end_sets_no_best(steps):
    sitting("names Ann,Ben", *"14", *steps, *"253")
    assert totals() == ANN_BEAT_BEN
    assert quickest_win() is None


@pytest.mark.parametrize("steps", HELP, ids=" ".join)
def test_help_is_saved_at_once(steps):
    sitting("names Ann,Ben", *"14", steps[0])
    sitting("resume", *"253")
    assert quickest_win() is None


def test_a_hint_before_the_first_move_is_help_too():
    sitting("names Ann,Ben", "hint", *WON)
    assert quickest_win() is None


def test_help_follows_a_player_to_the_other_seat(state):
    sitting("names Ann,Ben", "hint", "swap", "1")
    assert 1 in load(only_save(state)).present.aided


def test_the_other_players_hint_leaves_the_best():
    sitting("names Ann,Ben", "1", "hint", *"4253")
    assert quickest_win() == 5


@pytest.mark.parametrize("steps", [["study"], ["undo", "hint", "redo"]], ids=" ".join)
def test_help_after_the_end_leaves_the_best(steps):
    sitting("names Ann,Ben", *WON, *steps)
    assert quickest_win() == 5


def test_a_study_spoils_an_ending_that_is_played_after_it():
    sitting("names Ann,Ben", *"142596", "study", "leave", "undo", "undo", "3")
    assert totals() == ANN_BEAT_BEN
    assert quickest_win() is None


def test_a_slower_win_without_help_stays_the_best():
    sitting("names Ann,Ben", *"1425973")
    sitting("names Ann,Ben", "hint", *WON)
    assert quickest_win() == 7


def test_each_round_of_a_match_has_its_own_help():
    sitting("match", "names Ann,Ben", "hint", *WON, "study", "leave", "new", *WON)
    assert quickest_win("Ann") is None
    assert quickest_win("Ben") == 5


def test_the_notes_of_a_study_carry_its_help_into_the_files_game(tmp_path):
    path = tmp_path / "g.txt"
    sitting("names Ann,Ben", *"1425", f"save {path}")
    sitting(f"load {path}", "study", "3")
    sitting(f"load {path}", "3")
    assert quickest_win() is None


def test_the_computer_is_never_marked_as_aided(state):
    talk = Talk("tictactoe", seats=("human", "easy"), saves=True, seconds=0.001)
    talk("1", "study")
    assert load(only_save(state)).present.aided == {0}


@pytest.mark.parametrize(
    ("earlier", "told"),
    [
        (["aided: p2"], "You lasted to move 9 with help, so this sets no best."),
        ([], "You lasted to move 9 with help; your best against hard is move 1."),
    ],
)
def test_a_loss_with_help_is_not_called_the_best(earlier, told, state):
    store(state, "finished/old.txt", ["1 1 X", "p2 resigns"], 9, "p1: hard", *earlier)
    store(state, "a.txt", ORDER_WINS[:7], 0, "p1: hard")
    talk = Talk(saves=True, seconds=0.001)
    talk("resume", "hint")
    said = play_against_computer(talk, ORDER_WINS[7:])
    assert said.endswith(told)


def test_a_longer_defence_with_help_is_not_the_best(state):
    longer = ["0 2 O", "5 1 O", *ORDER_WINS]
    store(state, "finished/a.txt", longer, 0, "p1: hard", "aided: p2")
    store(state, "finished/b.txt", ORDER_WINS, 0, "p1: hard")
    said = Talk()("stats")
    assert "As Chaos: 2 lost. Best game: lasted to move 9." in said
