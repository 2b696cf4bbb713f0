"""No backup, duplicate or new name of a save loses or doubles a game."""

import os
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest

from occurses.saves.copies import saved_games, unfinished_game
from occurses.saves.writer import dump
from tests.helpers import lines, load, only_save, play_against_computer, run, store
from tests.saves.sittings import (
    ANN_BEAT_BEN,
    BEN_BEAT_ANN,
    TOLD,
    WON,
    listed,
    sitting,
    start,
    totals,
)

BEGUN = ["names Ann,Ben", *"1425"]  # Ann wins with 3, and Ben after 9 and 6.
NOTHING_TO_RESUME = "INVALID: there is no unfinished game to resume"
OLD_NAME = "2025-03-01-101500-0a1b2c3d"
NAMES = ["p1: human # name: Ann", "p2: human # name: Ben"]


@pytest.fixture
def back_up(state, tmp_path):
    """A function that copies the state folder, and returns the copy."""
    return lambda name="backup": shutil.copytree(state, tmp_path / name)


def copy_over(source, folder):
    """As `cp -r` does, which gives every file a new time."""
    shutil.copytree(source, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)


def texts():
    """The text of each listed save, newest first."""
    return [Path(saved.path).read_text() for saved in saved_games()]


@pytest.fixture
def two_computers(state, back_up):
    """A function that plays on from one folder in two ways, and returns both folders."""

    def play(first, second, shared=BEGUN):
        sitting(*shared)
        backup = back_up()
        sitting(*first)
        here = back_up("first")
        shutil.rmtree(state)
        copy_over(backup, state)
        sitting(*second)
        return here, back_up("second")

    return play


# Older copies


def test_a_restored_backup_does_not_bring_back_a_game_that_was_finished_since(state, back_up):
    sitting(*BEGUN)
    backup = back_up()
    sitting("resume", "3", "note well seen")
    copy_over(backup, state)
    said = sitting("resume")
    (text,) = texts()
    assert said == NOTHING_TO_RESUME
    assert unfinished_game() is None
    assert "# well seen" in text
    assert totals() == ANN_BEAT_BEN


def test_playing_on_in_an_older_copy_leaves_the_finished_game_alone(state, back_up):
    sitting(*BEGUN)
    old, backup = only_save(state), back_up()
    sitting("resume", "3", "note well seen")
    copy_over(backup, state)
    said = sitting(f"load {old}", "9")
    sitting("resume", "6")
    assert TOLD in said
    assert listed() == ["practice", "game"]
    assert "# well seen" in texts()[1]
    assert totals() == ANN_BEAT_BEN


def test_a_kill_between_the_two_steps_of_finishing_leaves_one_game(state):
    sitting(*BEGUN)
    with patch("os.remove", side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        sitting("resume", "3")
    said = sitting("resume")
    assert len(list(state.rglob("*.txt"))) == 2
    assert said == NOTHING_TO_RESUME
    assert listed() == ["game"]
    assert totals() == ANN_BEAT_BEN


@pytest.mark.parametrize(
    ("before", "after", "kept"),
    [
        (["3"], ["games", "open", "note later"], "# later"),
        ([], ["resume", "9"], "2 2 X"),
        ([], ["resume", "names Anne,Ben"], "Anne"),
        ([], ["resume", "swap"], "# kind: practice"),
        ([], ["resume", "hint"], "# aided: p1"),
        ([], ["resume", "resign"], "p1 resigns"),
    ],
)
def test_a_restored_backup_undoes_no_later_change(before, after, kept, state, back_up):
    sitting(*BEGUN, *before)
    backup = back_up()
    sitting(*after)
    copy_over(backup, state)
    (text,) = texts()
    assert kept in text


def test_a_backup_from_earlier_in_the_same_run_undoes_nothing(state, back_up):
    talk = start()
    talk(*BEGUN)
    backup = back_up()
    talk("9")
    copy_over(backup, state)
    assert [saved.read().game.ply for saved in saved_games()] == [5]


def test_the_fuller_copy_is_resumed_even_if_its_clock_was_behind(state):
    header = ["game: tictactoe", "id: 0123456789abcdef"]
    store(state, "a.txt", [*"14"], 0, *header, "date: 2020-01-02")
    store(state, "finished/b.txt", [*"142"], 9, *header, "date: 2020-01-01")
    said = sitting("resume", "moves")
    assert said == "0 0 X, 0 1 0, 1 0 X."


@pytest.mark.parametrize(
    "name", ["finished/{} (conflicted copy)", "mine", "old/finished/{}", f"finished/{OLD_NAME}"]
)
def test_a_copy_counts_once_under_any_name(name, state):
    sitting(*BEGUN, "3")
    original = only_save(state)
    copy = state / f"{name.format(original.stem)}.txt"
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(original, copy)
    assert listed() == ["game"]
    assert totals() == ANN_BEAT_BEN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", ["mine.txt", f"finished/{OLD_NAME}.txt", "old/mine.txt"])
def test_a_finished_game_outdates_its_older_copy_under_any_name(name, encoding, state, back_up):
    sitting(*BEGUN)
    backup = back_up()
    sitting("resume", "3")
    finished = only_save(state)
    (state / name).parent.mkdir(exist_ok=True)
    (state / name).write_text(finished.read_text(), encoding)
    finished.unlink()
    copy_over(backup, state)
    said = sitting("resume")
    assert said == NOTHING_TO_RESUME
    assert totals() == ANN_BEAT_BEN


def test_the_original_of_two_equal_files_is_the_one_listed(state):
    original = store(state, f"{OLD_NAME}.txt", ["1 1 X"], 9)
    shutil.copyfile(original, state / f"Copy of {OLD_NAME}.txt")
    assert [saved.path for saved in saved_games()] == [str(original)]


@pytest.mark.parametrize("name", [OLD_NAME, "mine"])
def test_a_restored_save_without_an_id_is_an_older_copy_too(name, state, back_up):
    store(state, f"{name}.txt", [*"1425", "# game 2 of the day"], 0, "game: tictactoe", *NAMES)
    backup = back_up()
    sitting("resume", "3")
    copy_over(backup, state)
    said = sitting("resume")
    assert said == NOTHING_TO_RESUME
    assert listed() == ["game"]


def test_a_comment_that_saving_marks_as_a_note_is_still_the_same_comment(state, back_up):
    store(state, f"{OLD_NAME}.txt", ["1 1 X", "# size: large"], 0)
    backup = back_up()
    sitting("resume", "2 2 O")
    copy_over(backup, state)
    (text,) = texts()
    assert "# note: size: large" in text


def test_two_old_games_with_the_same_text_are_two_games(state):
    for name in (OLD_NAME, "2025-03-01-101900-ffffffff"):
        store(state, f"finished/{name}.txt", WON, 0, "game: tictactoe", *NAMES)
    assert totals()["Ann", "Ben"] == [2, 0, 0]


def test_a_sync_tools_trash_is_not_listed_and_stays_as_it_is(state):
    trashed = store(state, ".stversions/a.txt", ["1 1 X"], 0)
    sitting(f"load {trashed}", "2 2 O")
    assert listed() == ["game"]
    assert load(trashed).game.ply == 1


def test_a_damaged_copy_is_listed_and_hides_nothing(state):
    sitting(*BEGUN, "3")
    (state / "damaged.txt").write_text(f"{only_save(state).read_text()}9 9 X\n")
    assert len(saved_games()) == 2
    assert totals() == ANN_BEAT_BEN


def test_copies_of_a_win_make_no_run_of_wins(state):
    talk = start(seats=("human", "easy"))
    play_against_computer(talk, WON)
    shutil.copyfile(only_save(state), state / "copy.txt")
    talk("new")
    said = play_against_computer(talk, WON)
    assert "in a row against" not in said


# Copies that have parted ways


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_of_two_endings_both_are_listed_and_the_first_counts(order, state, two_computers):
    folders = two_computers(["resume", "9", "6"], ["resume", "3", "note mine"])
    shutil.rmtree(state)
    for index in order:
        copy_over(folders[index], state)
    assert [saved.is_spare for saved in saved_games()] == [True, False]
    assert "# mine" in texts()[0]
    assert totals() == BEN_BEAT_ANN


def test_two_unfinished_lines_both_survive_a_copy(state, two_computers):
    first, _ = two_computers(["resume", "9"], ["resume", "7"])
    copy_over(first, state)
    assert [saved.read().game.moves[-1] for saved in saved_games()] == ["0 2 X", "2 2 X"]


def test_two_notes_on_one_ending_both_survive_and_it_counts_once(state, two_computers):
    steps = [["games", "open", f"note {text}"] for text in ("Ann's", "Ben's")]
    first, _ = two_computers(*steps, shared=[*BEGUN, "3"])
    copy_over(first, state)
    assert sorted(text.splitlines()[-1] for text in texts()) == ["2 0 X # Ann's", "2 0 X # Ben's"]
    assert totals() == ANN_BEAT_BEN


def test_a_resignation_is_not_included_in_a_game_that_went_on(state, two_computers):
    first, _ = two_computers(["resume", "resign"], ["resume", "3"])
    copy_over(first, state)
    assert len(saved_games()) == 2
    assert totals() == BEN_BEAT_ANN


def test_practice_with_the_same_moves_does_not_hide_a_result(state, two_computers):
    first, _ = two_computers(["resume", "3"], ["resume", "swap", "3", "note mine"])
    copy_over(first, state)
    assert listed() == ["practice", "game"]
    assert totals() == ANN_BEAT_BEN


def test_the_same_ending_against_another_opponent_has_parted_ways(state):
    header = ["game: tictactoe", "id: 0123456789abcdef", "p1: human # name: Ann"]
    store(state, "finished/a.txt", WON, 0, *header, "p2: hard", "date: 2020-01-01")
    store(state, "finished/b.txt", WON, 0, *header, "p2: easy", "date: 2020-01-02")
    assert totals() == {("Ann", "hard"): [1, 0, 0]}


def test_an_ending_that_does_not_count_makes_no_run_of_wins(state):
    header = ["game: tictactoe", "id: 0123456789abcdef", "p2: easy"]
    store(state, "finished/a.txt", WON, 0, *header, "date: 2020-01-01")
    store(state, "finished/b.txt", [*"15243"], 0, *header, "date: 2020-01-02")
    said = play_against_computer(start(seats=("human", "easy")), WON)
    assert "You win" in said
    assert "in a row against" not in said


def test_the_first_ending_counts_even_if_a_later_copy_repeats_it(state):
    header = ["game: tictactoe", "id: 0123456789abcdef", *NAMES]
    for day, moves in enumerate(["14253", "142596", "14253"], 1):
        store(state, f"finished/{day}.txt", [*moves], 0, *header, f"date: 2020-01-0{day}")
    assert totals() == ANN_BEAT_BEN


def test_round_one_of_a_match_that_has_parted_counts_once(state, two_computers):
    shared = ["match", *BEGUN, "3", "new"]
    first, _ = two_computers(["resume", "1"], ["resume", "2"], shared)
    copy_over(first, state)
    assert len(saved_games()) == 2
    assert totals() == ANN_BEAT_BEN


def test_a_finished_match_counts_before_an_unfinished_copy(state, two_computers):
    shared = ["match", *BEGUN, "3", "new"]
    first, _ = two_computers(["resume", "1"], ["resume", "2", "resign"], shared)
    copy_over(first, state)
    assert totals()["Ann", "Ben"] == [1, 0, 1]


@pytest.mark.parametrize("shared", [BEGUN, ["match", *BEGUN, "3"]], ids=["game", "match"])
def test_a_line_whose_game_was_finished_elsewhere_goes_on_as_practice(shared, state, two_computers):
    ending, step = (["new", "resign"], "new") if "match" in shared else (["3"], "9")
    first, _ = two_computers(["resume", *ending], ["resume", "note mine"], shared)
    copy_over(first, state)
    before = totals()
    said = sitting("resume", step)
    assert TOLD in said
    assert "has a result in another save" in said
    assert "mine" in texts()[0]
    assert totals() == before


def test_such_practice_takes_the_place_of_the_line_that_it_continues(state, two_computers):
    first, _ = two_computers(["resume", "3"], ["resume", "9"])
    copy_over(first, state)
    sitting("resume", "6")
    assert listed() == ["practice", "game"]


def test_a_game_that_a_sync_finishes_while_it_is_open_goes_on_as_practice(state):
    talk = start()
    talk(*BEGUN)
    own = only_save(state)
    (state / "theirs.txt").write_text(f"{own.read_text()}2 0 X\n")
    talk.session.context.saver.autosave.release()  # Windows cannot remove an open file.
    own.unlink()
    said = talk("9")
    assert TOLD in said


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot rename an open file")
def test_renaming_the_open_game_does_not_make_it_practice(state):
    talk = start()
    talk(*BEGUN)
    only_save(state).rename(state / "mine.txt")
    talk("3")
    assert listed() == ["game"]
    assert totals() == ANN_BEAT_BEN


def test_an_open_game_whose_file_is_gone_is_saved_again(state):
    talk = start()
    talk(*BEGUN, "3")
    before = texts()
    talk.session.context.saver.autosave.release()
    only_save(state).unlink()
    talk("study")
    assert texts() == before


def test_the_list_says_which_copy_does_not_count(state, two_computers):
    first, _ = two_computers(["resume", "3"], ["resume", "9", "6"])
    copy_over(first, state)
    talk = start()
    said = talk("games")
    assert said.count("copy, tictactoe") == 1
    assert "this one does not count" in talk.scene.caption.text


# Taking things off the disk


def test_deleting_a_game_deletes_its_older_copies(state, back_up):
    sitting(*BEGUN)
    backup = back_up()
    sitting("resume", "3")
    shutil.copyfile(only_save(state), state / "copy.txt")
    copy_over(backup, state)
    sitting("games", "delete", "yes")
    assert list(state.rglob("*.txt")) == []


def test_deleting_one_ending_leaves_the_other_to_count(state, two_computers):
    first, _ = two_computers(["resume", "3"], ["resume", "9", "6"])
    copy_over(first, state)
    said = sitting("games", "select 2", "delete", "yes")
    assert "copy" not in said
    assert totals() == BEN_BEAT_ANN


@pytest.mark.parametrize(
    "steps", [["note"], ["note new"], ["study", "branch", "delete", "yes"]], ids=" ".join
)
def test_no_copy_brings_back_what_the_player_has_deleted(steps, state):
    sitting(*BEGUN, "undo", "9", "note old")
    shutil.copyfile(only_save(state), state / "copy.txt")
    before = texts()
    said = sitting("resume", *steps)
    assert "INVALID" not in said
    assert len(texts()) == 1
    assert texts() != before


def test_a_second_terminal_leaves_the_file_of_the_first(state):
    first = start()
    first(*BEGUN)
    path = only_save(state)
    sitting("resume", "9")
    assert path.exists()
    assert listed() == ["practice", "game"]


def test_play_leaves_a_copy_that_somebody_made(state):
    sitting(*BEGUN)
    os.utime(only_save(state), (1, 1))
    copy = shutil.copyfile(only_save(state), state / "copy.txt")
    sitting("resume", "3", "note new")
    assert load(copy).game.ply == 4


def test_a_file_of_save_in_the_state_folder_stays_and_counts_once(state):
    path = store(state, "mine.txt", [*"1425"], 0, "game: tictactoe", *NAMES)
    run("--commands", "--load", path, "--save", path, stdin="3\n")
    assert load(path).finished
    assert totals() == ANN_BEAT_BEN


def test_practice_does_not_replace_the_finished_file_that_it_came_from(tmp_path):
    path = tmp_path / "g.txt"
    sitting(*BEGUN, "resign", f"save {path}")
    before = path.read_bytes()
    said = sitting(f"load {path}", "undo", "3", f"save {path}")
    assert "already holds something else" in said
    assert path.read_bytes() == before


def test_the_file_of_save_is_moved_aside_for_such_practice(tmp_path):
    (path := tmp_path / "g.txt").write_text(lines(["# game: tictactoe", *WON]))
    run("--commands", "--load", path, "--save", path, stdin="undo\n9\n")
    assert load(f"{path}.1").finished


def test_saving_never_changes_the_record(state, tmp_path):
    path = tmp_path / "g.txt"
    sitting(*BEGUN, f"save {path}", "3", "note later")
    saver = start().session.context.saver
    record = saver.open(str(path))
    record.play("2 2 X")
    before = dump(record)
    saver.save(record)
    assert dump(record) == before
    assert len(saved_games()) == 2


# The path of a save


def test_a_path_from_the_list_still_opens_its_game_after_it_has_gone_on(state):
    sitting(*BEGUN)
    (saved,) = saved_games()
    sitting("resume", "3")
    said = sitting(f"load {saved.path}")
    assert "Ann wins" in said
    assert saved.read().finished


def test_a_missing_file_elsewhere_is_not_taken_for_the_save_of_that_name(state, tmp_path):
    sitting(*BEGUN)
    said = sitting(f"load {tmp_path / only_save(state).name}")
    assert said.startswith("INVALID: cannot load")
