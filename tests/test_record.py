"""What a move, an undo and a change of seats do at each stage, as `Stage` describes it."""

from datetime import datetime, timezone

import pytest

from occurses.players import Level, Person
from occurses.record import Stage
from occurses.round import Kind
from occurses.saves import read_game
from tests.helpers import lines, tree

ID = "0123456789abcdef"
LONG_AGO = datetime(2020, 5, 1, tzinfo=timezone.utc)
HEADER = ["format: 2", "game: tictactoe", "p1: human # name: Ann", "p2: human # name: Ben"]
BEGUN, WON = [*"1425"], [*"14253"]
CORNER, WINNING_MOVE = "2 2 X", "2 0 X"


def in_play(moves, *header):
    header = [*HEADER, f"id: {ID}", f"date: {LONG_AGO}", *header]
    return read_game(lines([*(f"# {line}" for line in header), *moves]).encode())


def opened(moves, *header):
    record = in_play(moves, *header)
    record.mark_as_opened()
    return record


def in_round_two(*header):
    return in_play(["5"], "match: yes", f"round one: {', '.join(WON)}", *header)


def names(record):
    return [[player.label for player in each.players] for each in record.rounds]


@pytest.mark.parametrize(
    ("moves", "header", "stage"),
    [
        (BEGUN, [], Stage.OPENED),
        (WON, ["match: yes"], Stage.OPENED),
        (WON, [], Stage.ARCHIVED),
        (BEGUN, ["kind: notes"], Stage.ARCHIVED),
    ],
)
def test_a_finished_game_and_notes_open_as_archived(moves, header, stage):
    record = opened(moves, *header)
    assert record.stage is stage


# Moves


@pytest.mark.parametrize("make", [in_play, opened])
def test_a_move_continues_an_unfinished_game(make):
    record = make(BEGUN)
    record.play(CORNER)
    assert record.stage is Stage.IN_PLAY
    assert record.id == ID
    assert record.present.stated_kind is Kind.GAME
    assert record.present.date > LONG_AGO


def test_its_own_players_may_take_a_result_back():
    record = in_play(WON)
    record.undo()
    record.play(CORNER)
    assert not record.finished
    assert record.id == ID
    assert record.kind is Kind.GAME


@pytest.mark.parametrize(
    ("moves", "header"), [(WON, []), (WON, ["match: yes"]), ([*BEGUN, "7"], ["kind: notes"])]
)
def test_a_different_move_in_a_result_that_was_left_or_in_notes_starts_practice(moves, header):
    record = opened(moves, *header)
    record.undo()
    record.play(CORNER)
    assert record.stage is Stage.IN_PLAY
    assert record.id != ID
    assert record.kind is Kind.PRACTICE


def test_retracing_the_saved_moves_changes_nothing():
    record = opened(WON)
    record.undo()
    record.play(WINNING_MOVE)
    assert record.stage is Stage.ARCHIVED
    assert record.id == ID
    assert record.present.date == LONG_AGO


@pytest.mark.parametrize(("header", "kind"), [([], Kind.GAME), (["kind: notes"], Kind.PRACTICE)])
def test_round_two_continues_a_match_but_not_notes(header, kind):
    record = opened(WON, "match: yes", *header)
    record.start_second_round()
    assert [each.kind for each in record.rounds] == [kind, kind]
    assert (record.id == ID) == (kind is Kind.GAME)


# Undo


def test_undo_in_a_game_under_way_moves_its_end_and_its_date():
    record = in_play(BEGUN)
    record.undo()
    assert record.present.played.ply == 3
    assert record.present.date > LONG_AGO


@pytest.mark.parametrize(("make", "moves"), [(in_play, WON), (opened, BEGUN), (opened, WON)])
def test_any_other_undo_only_looks_back(make, moves):
    record = make(moves)
    record.undo()
    assert record.game.ply == len(moves) - 1
    assert record.present.played.ply == len(moves)
    assert record.present.date == LONG_AGO


# Seats and names


@pytest.mark.parametrize("make", [in_play, opened])
@pytest.mark.parametrize(("moves", "kind"), [(["1"], Kind.GAME), (BEGUN, Kind.PRACTICE)])
def test_a_seat_that_has_moved_cannot_change_hands_in_a_game(make, moves, kind):
    record = make(moves)
    record.change_seats((Person("Ann"), Level("easy")))
    assert record.kind is kind
    assert record.id == ID
    assert record.present.date > LONG_AGO


def test_seating_the_same_players_again_keeps_the_date():
    record = opened(BEGUN)
    record.change_seats((Person("Ann"), Person("Ben")))
    assert record.present.date == LONG_AGO


def test_a_finished_round_keeps_its_players():
    record = in_play(WON)
    record.change_seats((Person("Cy"), Person("Di")))
    assert names(record) == [["Ann", "Ben"]]
    assert record.kind is Kind.GAME


def test_newcomers_who_change_a_result_play_practice():
    record = in_play(WON)
    record.change_seats((Person("Cy"), Person("Di")))
    record.undo()
    record.play(CORNER)
    assert names(record) == [["Cy", "Di"]]
    assert record.id != ID
    assert record.kind is Kind.PRACTICE


@pytest.mark.parametrize("given", [["Anne", "Ben"], ["Ben", "Ann"]])
def test_names_are_corrected_without_a_change_of_seats(given):
    record = in_play(BEGUN)
    record.correct_names(given)
    assert names(record) == [given]
    assert record.kind is Kind.GAME


def test_a_finished_game_keeps_its_names():
    record = in_play(WON)
    record.correct_names(["Anne", "Ben"])
    assert names(record) == [["Ann", "Ben"]]


@pytest.mark.parametrize("given", [["Ben", "Anne"], ["Anne", "Ben"]])
def test_a_name_is_corrected_in_both_rounds_and_no_result_changes_hands(given):
    record = in_round_two()
    record.correct_names(given)
    assert names(record) == [["Ben", "Anne"], ["Anne", "Ben"]]
    assert [each.kind for each in record.rounds] == [Kind.GAME, Kind.GAME]


def test_somebody_who_left_after_round_one_keeps_their_name():
    record = in_round_two("round one p2: human # name: Cy")
    record.correct_names(["Ben", "Anne"])
    assert names(record) == [["Ben", "Cy"], ["Anne", "Ben"]]


def test_without_new_names_round_one_stays_as_it_was_saved():
    record = in_round_two("round one p2: human")
    record.correct_names([])
    assert names(record) == [["Ben", ""], ["Ann", "Ben"]]


def test_a_name_does_not_make_a_programs_moves_a_persons():
    record = read_game(b"# game: tictactoe\n# p2: run:bot.py\n1\n4")
    record.correct_names(["Ann", "Ben"])
    assert record.kind is Kind.PRACTICE


# Side lines and notes


@pytest.mark.parametrize(
    ("make", "moves", "keeps_id"),
    [(in_play, BEGUN, True), (opened, BEGUN, True), (in_play, WON, False), (opened, WON, False)],
)
def test_a_kept_side_line_is_practice_and_leaves_a_result_behind(make, moves, keeps_id):
    record = make(moves)
    record.keep_side_line(record.game.line[2])
    assert record.kind is Kind.PRACTICE
    assert (record.id == ID) == keeps_id


def test_notes_on_the_same_line_bring_their_tree_and_leave_the_header():
    record, notes = opened(WON), opened([*BEGUN, "[9]", "3 # mine"], "kind: notes", "aided: p1")
    record.take_notes(notes)
    assert tree(record.game.root) == tree(notes.game.root)
    assert record.game.node.comments == [("beside", "# mine")]
    assert record.id == ID
    assert record.kind is Kind.GAME
    assert record.present.date == LONG_AGO
    assert record.present.aided == set()


@pytest.mark.parametrize("moves", [[*BEGUN, "[3]", "9"], [*BEGUN, "[3]", "p1 resigns"]])
def test_notes_with_another_line_make_practice_with_a_new_id(moves):
    record = opened(WON)
    record.take_notes(opened(moves, "kind: notes"))
    assert record.id != ID
    assert record.kind is Kind.PRACTICE
    assert record.stage is Stage.OPENED
