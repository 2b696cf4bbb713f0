"""What is at stake in round two, and ending a match once it is decided."""

import shutil

import pytest

from occurses.network.account import history_of
from occurses.network.opening import as_host
from occurses.saves import read_game
from occurses.saves.writer import dump
from tests.helpers import CHAOS_WINS, ORDER_WINS, Talk, new_session, only_save, run, store
from tests.network.sides import Side
from tests.saves.sittings import ANN_BEAT_BEN, listed, sitting, start, totals
from tests.tui.screen import Screen

DECIDED = ["match", "names Ann,Ben", *"14253", "new", *"14297"]  # Ben is too slow.
ROUND_TWO = ["game: tictactoe", "match: yes", "round one: 1, 4, 2, 5, 3"]
DRAWN = "123546879"
ENDING = "Ann wins the match. Round 2 was not played out."


@pytest.mark.parametrize(
    ("game", "first", "second", "stake"),
    [
        ("order-chaos", ORDER_WINS, [], "Ben needs a five before move 9"),
        ("order-chaos", ORDER_WINS, CHAOS_WINS[:7], "Ben needs a five before move 9"),
        ("order-chaos", ORDER_WINS, CHAOS_WINS[:8], "Ben needs a five at move 9 to draw the match"),
        ("order-chaos", CHAOS_WINS, [], "Ann needs a win to draw the match"),
        ("tictactoe", "5219743", [], "Ben needs a win before move 7"),
        ("tictactoe", DRAWN, [], "its winner takes the match"),
    ],
)
def test_round_two_shows_what_is_at_stake(game, first, second, stake):
    talk = Talk(game, match=True)
    talk("names Ann,Ben", *first, "new", *second)
    assert talk.scene.notes[-1] == f"Round 2: {stake}"


def test_a_listener_hears_the_stake_as_round_two_begins():
    said = Talk(match=True, seats=("human", "easy"))("resign", "new")
    assert "You need a win to draw the match." in said


def test_a_decided_match_is_announced_once():
    talk = start()
    talk(*DECIDED)
    said = talk("5")
    assert said == "Ann took square 5. Ben to move, as X."


def test_it_is_announced_again_after_an_undo_has_reopened_it():
    said = start()(*DECIDED, "undo", "7")
    assert "The match is decided" in said


def test_the_computers_move_does_not_wipe_the_announcement_off_the_screen(state):
    header = "# format: 2\n# game: tictactoe\n# p2: easy\n# match: yes\n# round one: 1, 4, 2, 5, 3"
    screen = Screen().paste(f"{header}\n1\n4\n2\n9")
    screen.type("7").settle()
    assert "The match is decided: easy wins it. " in screen.message


def test_a_board_with_no_five_left_is_announced_once():
    talk = Talk()
    talk(*CHAOS_WINS[:-2])
    said = talk(CHAOS_WINS[-2])
    assert "possible" not in said


def test_ending_a_match_says_that_nobody_played_round_two_out():
    talk = start()
    said = talk(*DECIDED, "end")
    assert said.startswith(ENDING)
    assert talk.scene.banner == ["Ann wins the match.", "Round 2 was not played out."]
    assert talk.scene.notes == ["Round 1: Ann", "Round 2: not played out"]


def test_only_round_one_counts():
    sitting(*DECIDED, "end")
    assert totals() == ANN_BEAT_BEN


def test_an_ended_match_is_listed_as_finished():
    sitting(*DECIDED, "end")
    assert run("games").stdout.split("\t")[3] == "Ann wins"


def test_an_ended_match_is_not_resumed():
    sitting(*DECIDED, "end")
    said = sitting("resume")
    assert said == "INVALID: there is no unfinished game to resume"


def test_a_backup_from_before_the_end_does_not_reopen_it(state, tmp_path):
    sitting(*DECIDED)
    shutil.copytree(state, tmp_path / "backup")
    sitting("resume", "end")
    shutil.copytree(tmp_path / "backup", state, dirs_exist_ok=True)
    said = sitting("resume")
    assert said == "INVALID: there is no unfinished game to resume"
    assert listed() == ["game"]


@pytest.mark.parametrize("line", ["5", "resign", "end", "hint"])
def test_play_has_stopped(line):
    said = start()(*DECIDED, "end", line)
    assert said.startswith("INVALID")


def test_a_computer_that_was_thinking_makes_no_move_after_the_end(state):
    store(state, "a.txt", [*"14297"], 0, *ROUND_TWO, "p2: easy")
    screen = Screen(saves=True)
    screen.type(":resume", ":end").settle()
    assert len(screen.moves) == 5


def test_a_programs_seat_changes_hands_only_for_the_next_match(state):
    header = [*ROUND_TWO, "p2: run:bot.py", "round two: not played out"]
    path = store(state, "finished/a.txt", [*"14297"], 0, *header)
    said = sitting(f"load {path}", "opponent easy")
    assert said.startswith("From the next match")


def test_each_decided_match_that_is_opened_is_announced(state):
    for name in "ab":
        store(state, f"{name}.txt", [*"14297"], 0, *ROUND_TWO)
    said = sitting("resume", "resume")
    assert "The match is decided" in said


def test_a_copy_that_went_on_instead_does_not_hide_the_ended_match(state):
    header = [*ROUND_TWO, f"id: {'a' * 16}"]
    store(state, "finished/a.txt", [*"14297"], 1, *header, "round two: not played out")
    store(state, "b.txt", [*"142975"], 0, *header)
    assert listed() == ["game", "game"]


def test_undo_on_another_day_says_that_the_end_stands():
    sitting(*DECIDED, "end")
    said = sitting("games", "open", "leave", "undo")
    assert said.endswith("The result stands. A different move starts practice.")


def test_ending_a_game_with_no_five_left_is_not_called_a_resignation():
    said = Talk()(*CHAOS_WINS[:-2], "end", "undo")
    assert said.startswith("Took back the early end.")


def test_such_a_game_is_not_ended_while_a_friends_answer_is_awaited():
    host = Side(0, game="order-chaos")
    for own, theirs in zip(CHAOS_WINS[:-2:2], CHAOS_WINS[1:-2:2], strict=True):
        host(own)
        host.gets(f"move {theirs}")
    said = host("undo", "end")
    assert said == "INVALID: wait for the answer"


def test_the_next_match_starts_without_a_question():
    talk = start()
    talk(*DECIDED, "end")
    talk.session.execute("new", by_key=True)
    assert talk.record.first_round is None


def test_undo_only_looks_back_and_redo_returns_to_the_end():
    talk = start()
    said = talk(*DECIDED, "end", "undo")
    assert said.startswith("Took back the early end.")
    assert talk.record.finished
    said = talk("redo")
    assert said.startswith(ENDING)


def test_a_move_after_undo_plays_round_two_out():
    sitting(*DECIDED, "end", "undo", "5", "3")
    assert totals() == {("Ann", "Ben"): [1, 0, 1], ("Ben", "Ann"): [1, 0, 1]}


@pytest.mark.parametrize(
    "steps", [["leave", "undo", "5"], ["5", "promote"]], ids=["a move", "a side line"]
)
def test_playing_on_another_day_leaves_the_ended_match_as_it_was(steps):
    sitting(*DECIDED, "end")
    sitting("games", "open", *steps)
    assert listed() == ["practice", "game"]


def test_a_side_line_that_is_kept_at_once_leaves_it_as_it_was_too():
    sitting(*DECIDED, "end", "study", "5", "promote")
    assert listed() == ["practice", "game"]


def test_notes_on_an_ended_match_in_a_file_open_with_it(tmp_path):
    path = tmp_path / "match.txt"
    sitting(*DECIDED, "end", f"save {path}")
    sitting(f"load {path}", "note too slow")
    talk = start()
    talk(f"load {path}")
    assert talk.game.node.comments == [("beside", "# too slow")]
    assert talk.record.finished


def test_plain_mode_gives_the_verdict_and_reads_no_move(state):
    sitting(*DECIDED, "end")
    done = run("--load", only_save(state), stdin="5\n")
    assert "INVALID" not in done.stdout
    assert done.stderr == "Player A wins the match. Round 2 was not played out.\n"


@pytest.mark.parametrize("edit", [(b"\n0 2 X", b""), (b"\n0 2 X", b"\n2 0 X")])
def test_the_line_in_the_save_ends_only_a_round_that_is_open_in_a_decided_match(edit):
    talk = start()
    talk(*DECIDED, "end")
    record = read_game(dump(talk.record).replace(*edit))
    assert not record.game.is_cut_short


def test_on_two_machines_the_end_is_not_offered():
    ben = Side(1, match=True)
    ben.gets("move 5")
    ben("resign")
    ben.gets("ask new")
    said = ben("yes", "1", "end")
    assert "Decided: Ann wins" in ben.scene.notes
    assert said.startswith("INVALID")


def test_a_host_shows_an_ended_match_as_its_guest_will_see_it(state):
    sitting(*DECIDED, "end")
    session = new_session(saves=True)
    record = session.context.saver.open(str(only_save(state)))
    as_host(session, record, ("127.0.0.1", 0), []).close()
    assert list(history_of(record))[-1] == "was 0 2 X"
    assert not record.game.is_over
