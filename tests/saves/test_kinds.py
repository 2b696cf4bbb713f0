"""A save says whether it is a game, practice or notes, and only a game counts."""

import os
import shutil
from pathlib import Path

import pytest

from occurses.saves import catalogue
from occurses.saves.copies import saved_games
from occurses.saves.saver import Saver
from tests.helpers import (
    CHAOS_WINS,
    ORDER_WINS,
    lines,
    load,
    only_save,
    play_against_computer,
    run,
    store,
)
from tests.saves.sittings import ANN_BEAT_BEN, TOLD, WON, listed, sitting, start, totals


def dates():
    return [(saved.id, saved.seconds) for saved in saved_games()]


def again():
    record = Saver(automatic=True).again()
    return record.game.rules.name, [player.label for player in record.players]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "g.txt"


# Practice


def test_playing_on_from_a_study_is_practice():
    talk = start()
    said = talk("names Ann,Ben", *WON, "study", "go 4", "continue hard")
    talk("3")
    assert TOLD in said
    assert "Practice" in talk.scene.notes
    assert totals() == ANN_BEAT_BEN
    result = again()
    assert result == ("tictactoe", ["Ann", "Ben"])


@pytest.mark.parametrize(
    "steps",
    [
        ["position 1, 4, 2, 5, 3"],
        ["position 1, 4, 2, 5", "3"],
        ["position XX-/00-/---", "3"],
        ["position # game: tictactoe\n# p2: expert\n# kind: game\n1\n4\n2\n5\n3"],
    ],
)
def test_what_was_set_up_or_pasted_is_practice(steps):
    sitting("opponent expert", *steps)
    assert listed() == ["practice"]
    assert totals() == {}


@pytest.mark.parametrize("again", [[], ["--again"]])
def test_a_position_from_the_command_line_is_practice_and_sets_nothing_for_next_time(again):
    run("--commands", "--names", "Ann,Ben", stdin=lines(ORDER_WINS))
    arguments = ["--game", "tictactoe", "--position", "1, 4, 2, 5", "--p2", "expert"]
    done = run("--commands", *arguments, *again, stdin="3\n")
    assert done.stdout.count(TOLD) == 1
    assert totals() == ANN_BEAT_BEN
    record = Saver(automatic=True).again()
    assert record.game.rules.name == "order-chaos"


def test_the_empty_board_is_the_usual_start():
    sitting("names Ann,Ben", "position ---/---/---", *WON)
    assert totals() == ANN_BEAT_BEN


@pytest.mark.parametrize(
    ("moves", "change", "kind"),
    [
        ("1425", "opponent expert", "practice"),
        ("1425", "swap", "practice"),
        ("1425", "opponent human p1", "game"),
        ("1", "opponent expert", "game"),
        ("1", "opponent expert p1", "practice"),
    ],
)
def test_a_seat_that_changes_hands_after_it_has_moved_makes_practice(moves, change, kind):
    said = sitting("names Ann,Ben", *moves, change)
    assert listed() == [kind]
    assert (TOLD in said) == (kind == "practice")


@pytest.mark.parametrize("at_first", [[], ["names Anne,Ben"], ["names Ben,Ann"]])
def test_giving_or_correcting_names_changes_no_seat(at_first):
    sitting(*at_first, *"1425", "names Ann,Ben", "3")
    assert totals() == ANN_BEAT_BEN


def test_the_argument_corrects_the_names_of_a_resumed_game():
    sitting("names Anne,Ben", *"1425")
    run("--resume", "--commands", "--names", "Ann,Ben", stdin="3\n")
    assert totals() == ANN_BEAT_BEN


@pytest.mark.parametrize("round_two", [[], ["new"], ["new", "5", "1"]])
def test_a_name_that_is_corrected_in_a_match_is_corrected_for_round_one(round_two):
    sitting("match", "names Anne,Ben", *WON, *round_two, "names Ann,Ben")
    assert totals() == ANN_BEAT_BEN


def test_a_file_takes_its_game_with_a_corrected_name(path):
    sitting("names Anne,Ben", *"14", f"save {path}")
    said = sitting("resume", "names Ann,Ben", f"save {path}")
    assert said.startswith("Saved to")


def test_practice_is_resumed_and_stays_practice():
    sitting(*"14", "opponent easy", "opponent human")
    talk = start()
    said = talk("resume")
    talk("undo", "undo", "2", "5", "resign")
    assert TOLD in said
    assert listed() == ["practice"]
    assert totals() == {}


def test_a_person_who_takes_a_programs_seat_plays_practice(state):
    store(state, "a.txt", [*"1425"], 0, "game: tictactoe", "p2: run:bot.py")
    said = sitting("resume", "3")
    assert TOLD in said
    assert totals() == {}


def test_ending_a_decided_match_is_no_win_against_the_computer_in_round_two(state):
    header = ["game: tictactoe", "p1: expert", "match: yes", "round one: 1, 4, 2, 5, 3"]
    store(state, "a.txt", [*"14297"], 0, *header)
    said = sitting("resume", "end")
    assert "You win the match" in said
    assert "practice" not in said
    assert totals() == {("human", "expert"): [1, 0, 0]}


def test_ending_a_game_with_no_five_left_is_a_win_against_the_computer(state):
    store(state, "a.txt", CHAOS_WINS[:35], 0, "p1: expert")
    sitting("resume", "end")
    assert totals() == {("human", "expert"): [1, 0, 0]}


def test_redo_does_not_make_the_computer_play_what_was_tried_in_a_study():
    talk = start(seats=("human", "expert"))
    talk("1", "study", "2", "4", "3", "leave", "redo")
    assert talk.game.moves == ["0 0 X", "1 1 0", "1 0 X", "2 0 0"]


def test_redo_replays_what_the_computer_did_play():
    talk = start(seats=("human", "expert"))
    play_against_computer(talk, "1425")
    talk("undo", "undo", "redo", "redo", "3")
    assert totals() == {("human", "expert"): [1, 0, 0]}


# A finished game


@pytest.mark.parametrize(
    ("moves", "totals_after"),
    [
        ("", {("human", "easy"): [0, 0, 1], ("human", "hard"): [0, 0, 1]}),
        ("5", {("human", "easy"): [0, 0, 1]}),
    ],
    ids=["before easy has moved", "after"],
)
def test_round_one_keeps_its_players_when_round_two_gets_others(moves, totals_after, state):
    header = ["game: tictactoe", "p1: easy", "match: yes", "round one: p1 resigns"]
    store(state, "a.txt", [*moves], 0, *header)
    done = run("--resume", "--p2", "hard", "--commands", stdin="board\nresign\n")
    assert "Round 1: easy" in done.stdout
    assert totals() == totals_after


def test_round_one_keeps_its_date(state):
    sitting("match", *WON)
    date = load(only_save(state)).present.date
    sitting("resume", "names Ann,Ben", "new", "5")
    record = load(only_save(state))
    assert record.first_round.date == date
    assert record.present.date > date


@pytest.mark.parametrize("moves", [WON, WON[:2]], ids=["finished", "unfinished"])
def test_a_note_on_an_old_game_does_not_make_it_new(moves):
    sitting("names Ann,Ben", *moves)
    sitting("names Cy,Di", *WON[:3])
    before = dates()
    sitting("games", "open 2", "note mine")
    assert dates() == before
    result = again()
    assert result == ("tictactoe", ["Cy", "Di"])


def test_a_save_without_a_date_keeps_its_files_time_when_it_gets_a_note(state):
    store(state, "finished/old.txt", WON, 1, "game: tictactoe")
    store(state, "finished/new.txt", WON, 0, "game: tictactoe")
    before = dates()
    sitting("games", "open 2", "note mine")
    assert "# mine" in Path(saved_games()[1].path).read_text()
    assert dates() == before


@pytest.mark.parametrize("first_time", [10**9, 4 * 10**9], ids=["past", "future"])
def test_the_order_of_the_saves_does_not_rest_on_their_files_times_or_names(first_time, state):
    for name in ("Ann", "Ben", "Cy"):
        sitting(f"names {name}", *WON)
    for number, saved in enumerate(saved_games()):
        moved = shutil.move(saved.path, state / "finished" / f"{number}.txt")
        os.utime(moved, (first_time + number, first_time + number))
    names = [saved.read().players[0].name for saved in saved_games()]
    assert names == ["Cy", "Ben", "Ann"]


def test_the_newest_game_is_found_without_opening_the_others(state, monkeypatch):
    for age in range(50):
        store(state, f"finished/{age}.txt", WON, age, "game: tictactoe")
    sitting("names Ann,Ben", *WON)
    opened, describe = [], catalogue.describe
    monkeypatch.setattr(catalogue, "describe", lambda *it: opened.append(it) or describe(*it))
    setting = again()
    assert setting == ("tictactoe", ["Ann", "Ben"])
    assert len(opened) == 1


def test_a_move_makes_an_old_game_the_newest():
    sitting("names Ann,Ben", "1")
    sitting("names Cy,Di", "1")
    sitting("games", "open 2", "2")
    result = again()
    assert result == ("tictactoe", ["Ann", "Ben"])


def test_a_finished_game_that_was_left_keeps_its_result():
    sitting("names Ann,Ben", *WON)
    talk = start()
    on_undo = talk("games", "open", "leave", "undo")
    on_move = talk("9")
    talk("6")
    assert "The result stands" in on_undo
    assert TOLD in on_move
    assert listed() == ["practice", "game"]
    assert totals() == ANN_BEAT_BEN


def test_a_game_that_is_open_in_two_terminals_counts_once():
    first, second = start(), start()
    first("names Ann,Ben", *WON[:4])
    said = second("resume", "9")
    second("6")
    first("3")
    assert TOLD in said
    assert "open in another terminal" in said
    assert totals() == ANN_BEAT_BEN


# A file that is played on


def test_three_sittings_with_one_file_are_one_game(path):
    for number, moves in enumerate([ORDER_WINS[:3], ORDER_WINS[3:6], ORDER_WINS[6:]]):
        opening = ["--load", path] if number else ["--names", "Ann,Ben"]
        run("--commands", *opening, "--save", path, stdin=lines(moves))
    assert listed() == ["game"]
    assert totals() == ANN_BEAT_BEN
    done = run("--resume")
    assert "no unfinished game" in done.stderr


def test_a_file_that_is_behind_its_game_parts_ways_with_it(path):
    sitting("names Ann,Ben", *"14", f"save {path}", "9", "note later")
    sitting(f"load {path}", *"253")
    finished, left = (Path(saved.path).read_text() for saved in saved_games())
    assert finished.endswith("2 0 X\n")
    assert left.endswith("2 2 X # later\n")
    assert totals() == ANN_BEAT_BEN


def test_a_note_that_was_erased_in_the_file_does_not_come_back(path):
    sitting("1", "note old", f"save {path}")
    run("--commands", "--load", path, "--save", path, stdin="note\n2\n3\n")
    assert "old" not in path.read_text()
    assert listed() == ["game"]


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_file_can_be_finished_only_once(by_hand, path):
    names = ["# p1: human # name: Ann", "# p2: human # name: Ben"]
    if by_hand:
        path.write_text(lines(["# game: tictactoe", *names, *"1425"]))
    else:
        sitting("names Ann,Ben", *"1425", f"save {path}")
    first = sitting(f"load {path}", "3")
    talk = start()
    second = talk(f"load {path}", "3")
    assert TOLD not in first
    assert TOLD in second
    assert "Ann: 1 win" not in talk.scene.notes
    assert totals() == ANN_BEAT_BEN


def test_a_file_with_only_a_header_begins_a_new_game_each_time(path):
    sitting("names Ann,Ben", f"save {path}")
    sitting(f"load {path}", *WON)
    sitting(f"load {path}", *WON)
    assert totals() == {("Ann", "Ben"): [2, 0, 0], ("Ben", "Ann"): [0, 0, 2]}


def test_other_players_of_a_file_leave_its_game_alone(path):
    sitting(*"14", f"save {path}", "names Ann,Ben", "2")
    sitting(f"load {path}", "opponent easy p1")
    assert listed() == ["practice", "game"]
    result = again()
    assert result == ("tictactoe", ["Ann", "Ben"])


@pytest.mark.parametrize("steps", [["undo", "9", "6"], ["undo", "redo"], ["note mine"]])
def test_a_finished_file_never_counts(steps, path):
    path.write_text(lines(["# game: tictactoe", *WON]))
    sitting(f"load {path}", *steps)
    assert totals() == {}


@pytest.mark.parametrize("given", ["../../evil", "evil", "/tmp/0123456789abcdef", "study-0"])
def test_an_id_names_no_file(given, path, tmp_path):
    path.write_text(lines(["# game: tictactoe", f"# id: {given}", "1"]))
    sitting(f"load {path}", "2")
    (saved,) = set(tmp_path.rglob("*.txt")) - {path}
    assert set(saved.stem) <= set("0123456789abcdef.")


@pytest.mark.parametrize("comment", ["# aided: by luck", "# kind: friendly", "# id: 7"])
def test_a_comment_with_one_of_the_newer_keys_stays_as_it_is(comment, path):
    path.write_text(lines([comment, "# game: tictactoe", "1"]))
    done = run("--load", path, "--save", path, stdin="2\n")
    assert done.stderr == ""
    assert path.read_text().startswith(f"{comment}\n")


# Names


def test_names_that_differ_only_in_case_are_one_person():
    sitting("names ann,bo", *WON)
    sitting("names Ann,Bo", *WON)
    assert totals() == {("Ann", "Bo"): [2, 0, 0], ("Bo", "Ann"): [0, 0, 2]}


def test_two_names_must_differ_in_more_than_case():
    result = sitting("names Ann,ANN")
    assert result == "INVALID: the two names must differ"


def test_a_run_of_wins_ignores_case():
    for name in ("ann", "ANN", "Ann"):
        talk = start(seats=("human", "easy"))
        talk(f"names {name}")
        said = play_against_computer(talk, WON)
    assert "3 wins in a row" in said


def test_a_person_called_easy_is_not_the_level():
    for _ in range(2):
        sitting("names Ann,easy", *WON)
    talk = start(seats=("human", "easy"))
    talk("names Ann")
    said = play_against_computer(talk, WON)
    assert "in a row against" not in said
    assert totals()["Ann", "easy"] == [1, 0, 0]
    assert totals()["Ann", "easy (person)"] == [2, 0, 0]
