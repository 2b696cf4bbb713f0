"""The effect of every word command, as a screen reader gets it."""

import errno
import os
import shutil
from pathlib import Path
from threading import Event

import pytest

from occurses.saves import read_game
from occurses.saves.copies import saved_games
from tests.helpers import CHAOS_WINS, ORDER_WINS, Talk, answer, kinds, load, new_session, tree

THREE = "....../....O./.XXX../....../....../......"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")


def test_moves_and_results_are_said_in_words():
    talk = Talk()
    said = talk(*ORDER_WINS[:2])
    assert said == "Chaos placed O at column 0, row 5. Order to move."
    said = talk(*ORDER_WINS[2:])
    assert "wins: five X in a row, from column 0, row 0 to column 4, row 0." in said
    said = talk("board")
    assert "Row 3: O in column 5." in said
    said = talk("undo")
    assert said == "Took back 4 0 X. Order to move. Only a different move changes the result."
    said = talk("moves")
    assert said == f"{', '.join(ORDER_WINS[:-1])}."
    said = talk("redo")
    assert "Order wins" in said
    assert talk.game.moves == ORDER_WINS
    said = Talk("tictactoe")("5", "2")
    assert said.startswith("Player 0 took square 2.")


@pytest.mark.parametrize("line", ["22x", "2,2,x", "2, 2 X", "x 2 2", "X22", ":2 2 x", "2 2 x,"])
def test_a_move_as_people_type_it(line):
    (talk := Talk())(line)
    assert talk.game.moves == ["2 2 X"]


def test_help_lists_what_applies_and_only_that():
    talk = Talk(seconds=0.001)
    said = talk("help")
    assert "swap:" in said
    said = talk("help")
    assert "turning:" not in said
    said = talk("1 1 X", "review", "help")
    assert "turning:" in said
    said = talk("help")
    assert "resign" not in said


@pytest.mark.parametrize(
    "line",
    [
        *["undo", "redo", "fly", ":", "undo 2", "save", "time nan", "game chess", "game mnk 0,0,0"],
        *["opponent robot", "review", "turning", "leave", "continue", "resume", "puzzle cruel"],
        *["load nowhere", "load .", "save .", "save no/such/folder", "save a\0b", "save\x0cx"],
        *["load a\0b", "load ~\0", "save new/", "end", "yes", "games", "learn 9", "resign p3"],
        *["position XX/XX", "position 1 1 X, 1 1 O", "position ,", "opponent run:ls", "host 1"],
        *[
            "names a,b,c",
            "names Ann,Ann",
            "names \x1b[31m",
            "position XXXXX./OOOOO." + "/......" * 4,
        ],
    ],
)
def test_a_refused_command_changes_nothing(line):
    talk = Talk()
    record, seconds = talk.record, talk.session.context.seconds
    said = talk(line)
    assert said.startswith("INVALID")
    assert talk.record is record
    assert not os.listdir()
    assert (kinds(record), talk.session.context.seconds) == (("human", "human"), seconds)
    said = talk("1 1 X", "moves")
    assert said == "1 1 X."


def test_time_reaches_the_computer():
    session = new_session(seats=("human", "easy"))
    session.execute("time 0.25")
    session.execute("1 1 X")
    assert session.request.job.subject[1].seconds == 0.25


def test_seats():
    talk = Talk("tictactoe")
    talk("5", "opponent easy x")
    assert kinds(talk.record) == ("easy", "human")
    assert len(talk.game.moves) == 1
    talk("swap")
    assert kinds(talk.record) == ("human", "easy")
    assert len(talk.game.moves) == 2
    talk("opponent hard")
    assert kinds(talk.record) == ("human", "hard")
    talk("players medium expert")
    assert kinds(talk.record) == ("medium", "expert")
    assert talk.game.outcome


def test_new_game_and_match():
    talk = Talk(seats=("human", "easy"))
    talk("1 1 X", "new")
    assert (talk.game.moves, kinds(talk.record)) == ([], ("human", "easy"))
    talk("game mnk 4,3,3", "match")
    assert talk.game.rules.size == (4, 3, 3)
    assert talk.record.match
    talk("game morris adjacent")
    assert talk.game.rules.rule == "adjacent"
    assert not talk.record.match
    talk("quit")
    assert not talk.session.running


def test_a_stale_reply_is_dropped_even_for_the_same_position():
    session = new_session(seats=("human", "easy"))
    session.execute("1 1 X")
    stale = session.request.run(Event())
    for line in ("undo", "1 1 X"):
        session.execute(line)
    events = session.receive(stale)
    assert events == []
    assert session.mode.game.moves == ["1 1 X"]
    assert answer(session)
    assert len(session.mode.game.moves) == 2


def test_playing_on_after_undo_keeps_the_old_ending():
    talk = Talk()
    talk("1 1 X", "2 2 O", "3 3 X", "undo", "undo", "4 4 O", "save game")
    saved = load("game").game
    assert saved.moves == ["1 1 X", "4 4 O"]
    assert ("1 1 X", "2 2 O", "3 3 X") in tree(saved.root)
    said = talk("redo")
    assert said.startswith("INVALID")


def test_positions_go_out_and_come_back():
    talk = Talk()
    said = talk(f"position {THREE}", "4 2 X", "position")
    assert said.endswith(f"/...... {THREE}, 4 2 X")
    other = Talk()
    other(f"{THREE}, 4 2 X")
    assert (other.game.start, other.game.moves, other.game.turn) == (THREE, ["4 2 X"], "p2")
    said = other("undo", "undo")
    assert said.startswith("INVALID")
    other("2 2 X, 3 3 O")
    assert (other.game.start, other.game.moves) == (None, ["2 2 X", "3 3 O"])


def test_undo_follows_the_side_to_move_and_not_the_move_count():
    talk = Talk(seats=("easy", "human"))
    talk("position X....." + "/......" * 5, "5 5 O", "undo")
    assert (talk.game.moves, talk.game.turn) == ([], "p2")


def test_resigning_is_a_loss_that_is_saved_and_can_be_undone():
    talk = Talk()
    said = talk("1 1 X", "resign")
    assert "Order wins: Chaos resigned." in said
    talk("save game")
    assert load("game").game.outcome.result == "p1"
    talk("undo")
    assert (talk.game.outcome, talk.game.moves) == (None, ["1 1 X"])
    said = talk("resign order")
    assert "Chaos wins: Order resigned." in said
    against = Talk(seats=("easy", "human"))
    assert against("resign p1").startswith("INVALID")
    assert "You lose" in against("resign")


@pytest.mark.parametrize("ending", [["1 1 X", "resign"], [*CHAOS_WINS[:-2], "end"]])
@pytest.mark.parametrize("steps", [1, 2])
def test_redo_replays_a_resignation(ending, steps):
    talk = Talk()
    talk(*ending)
    moves, outcome = talk.game.moves, talk.game.outcome
    said = talk(*["undo"] * steps, *["redo"] * steps)
    assert "wins" in said
    assert (talk.game.moves, talk.game.outcome) == (moves, outcome)
    said = talk("undo", "5 5 O", "undo", "redo", "redo")
    assert "nothing to redo" in said
    assert talk.game.moves == [*moves, "5 5 O"]


def test_a_dead_board_can_be_ended():
    talk = Talk()
    said = " ".join(map(talk, CHAOS_WINS[:-2]))
    assert said.count("'end' ends the game as Chaos's win") == 1
    said = talk("end")
    assert "Chaos wins: no five in a row is possible any more." in said
    drawn = Talk("tictactoe")
    assert "No three in a row is possible" in drawn(*"12354687")
    assert "INVALID" in drawn("end")


def test_save_asks_before_replacing_and_load_keeps_the_game_on_error():
    with open("notes", "w") as file:
        file.write("\x1b[31mprecious")
    talk, name = Talk(), "ma  partie été.txt"
    said = talk("1 1 X", "save notes")
    assert "overwrite notes" in said
    said = talk("load notes")
    assert 'line 1: a move is column, row and mark, like 1 2 X: "?[31mprecious"' in said
    talk("2 2 O", f"save {name}")
    Talk()(f'load "{name}"', "3 3 X", f"save {name}", "overwrite notes")
    assert load("notes").game.moves == ["1 1 X", "2 2 O", "3 3 X"]


def test_a_file_never_starts_a_program():
    with open("game", "w") as file:
        file.write("# p2: run:touch started\n1 1 X\n")
    talk = Talk()
    said = talk("load game")
    assert "A person has the seat of the program" in said
    assert all(player.is_here for player in talk.record.players)
    assert os.listdir() == ["game"]


def test_a_programs_seat_stays_its_own_until_somebody_plays_on():
    Path("game").write_text("# p2: human # program: bot.py\n1 1 X\n")
    talk = Talk()
    talk("load game", "save copy")
    assert "# program: bot.py" in Path("copy").read_text()
    talk("2 2 O", "save copy")
    assert "bot.py" not in Path("copy").read_text()


@pytest.mark.parametrize(("seats", "replayed"), [("human", 1), ("easy", 2)])
def test_redo_goes_to_the_next_turn_of_a_person(seats, replayed):
    talk = Talk(seats=("human", seats))
    talk("position 1 1 X, 2 2 O, 3 3 X, 4 4 O")
    while talk.game.moves:
        talk("undo")
    talk("redo")
    assert len(talk.game.moves) == replayed
    assert len(talk.game.undone) == 4 - replayed


def test_redo_between_two_computers_replays_one_move():
    talk = Talk("tictactoe", seats=("easy", "easy"))
    moves = talk.game.moves
    talk("undo", "undo", "redo")
    assert talk.game.moves == moves[:-1]


def test_the_player_hears_of_a_file_moved_aside_and_once_of_a_failing_one():
    os.mkdir("folder")
    talk = Talk()
    saver = talk.session.context.saver
    saver.also_save_to("folder/game", talk.record)
    said = talk("1 1 X", "new", "2 2 O")
    assert "held before is now in game.1" in said
    shutil.rmtree("folder")
    said = talk("3 3 X")
    assert "there is no such folder" in said
    said = talk("4 4 X")
    assert "Warning" not in said
    os.mkdir("folder")
    talk("5 5 O")
    assert len(load("folder/game").game.moves) == 4


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("load nowhere", "cannot load nowhere: no such file or directory"),
        ("game morris wild", "morris has no rule 'wild': its rules are anywhere, adjacent"),
        ("game mnk wild", "mnk has no rule 'wild': it has one rule"),
    ],
)
def test_a_refusal_names_its_cause(line, cause):
    said = Talk()(line)
    assert said == f"INVALID: {cause}"


@pytest.mark.parametrize("way_out", [[], ["new"], ["game morris"], ["match"], ["1 1 X, 5 5 O"]])
@pytest.mark.parametrize("room_at_once", [True, False])
def test_a_save_that_failed_is_tried_again(way_out, room_at_once, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    talk = Talk(saves=True)
    saver = talk.session.context.saver
    saver.also_save_to("game", talk.record)
    talk("1 1 X")
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        said = talk("2 2 O")
        assert "no space left" in said
        if room_at_once:
            disk.undo()
        said = talk(*way_out)
        assert "Warning" not in said
    talk.session.close()
    assert not saver.has_unsaved_work
    for paths in ([each.path for each in saved_games()], os.listdir()):
        assert ["1 1 X", "2 2 O"] in [load(path).game.moves for path in paths]


@pytest.mark.parametrize(
    "line",
    [
        "1 2 X 3 3 O",
        "1. 1 2 X 2. 3 3 O",
        "x12; o33",
        "(1, 2, X) (3, 3, O)",
        "1 2 X [4 4 X] 3 3 O # as we played it",
    ],
)
def test_a_typed_game_reads_as_a_file_does(line):
    talk = Talk(seats=("human", "human"))
    talk("names Ann,Ben", "5 5 X", line)
    record = read_game(f"# format: 2\n{line}".encode())
    assert tree(talk.game.root) == tree(record.game.root)
    assert talk.game.moves == ["1 2 X", "3 3 O"]
    assert talk.record.players[0].name == "Ann"


@pytest.mark.parametrize("line", ["2. 3 3 O", "► 3 3 O ??", "3 3 O # bold", '"3","3","O"'])
def test_a_typed_move_may_come_from_a_list(line):
    talk = Talk()
    talk("1 2 X", line)
    assert talk.game.moves == ["1 2 X", "3 3 O"]


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("order-chaos", "2 2 X (3 2 O) 3 3 O", "square brackets"),
        ("order-chaos", "# game: morris", "a move is"),
        ("tictactoe", "1,2", "a move is"),
        ("order-chaos", "2 2 X, 3 3 Z", "INVALID: move 2: a move is"),
    ],
)
def test_a_typed_line_that_is_no_game_loses_none(name, line, cause):
    talk = Talk(name)
    said = talk("1 1 X", line)
    assert cause in said
    assert talk.game.moves == ["1 1 X"]
