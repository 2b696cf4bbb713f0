"""Undo takes nothing out of a file, the list of games or the score."""

import pytest

from tests.helpers import ORDER_WINS, Talk, kinds, lines, load, only_save, run, score, tree

ENDINGS = {"a five": ORDER_WINS, "a resignation": [*ORDER_WINS[:5], "resign"]}


def saves(state):
    return set(state.rglob("*.txt"))


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(
    "looking_back",
    [
        ["undo"] * 3,
        ["undo"] * 3 + ["redo"] * 3,
        ["undo"] * 6 + ["redo"],
        ["undo", "study", "first", "leave"],
        ["undo"] * 3 + ["names Cy,Di"],
        ["undo"] * 3 + ["names Cy,Di"] + ["redo"] * 3,
    ],
    ids=" ".join,
)
def test_a_finished_game_stays_finished(ending, looking_back, state):
    talk = Talk(saves=True, seconds=0.001)
    talk("names Ann,Ben", *ENDINGS[ending])
    path = only_save(state)
    saved = path.read_bytes()
    talk(*looking_back)
    assert only_save(state) == path
    assert path.read_bytes() == saved
    talk("new", "names Ann,Ben")
    assert score(talk) == "Ann 1, Ben 0"


def test_the_same_moves_played_again_by_hand_change_nothing(state):
    talk = Talk(saves=True)
    talk(*ORDER_WINS, "undo", "undo", "undo", ORDER_WINS[6])
    assert load(only_save(state)).game.moves == ORDER_WINS
    said = talk(*ORDER_WINS[7:])
    assert "Order wins" in said
    assert score(talk) == "Order 1, Chaos 0"


@pytest.mark.parametrize(("line", "tally"), [("3 3 O", ""), ("resign", "Order 0, Chaos 1")])
def test_a_different_move_makes_the_old_ending_a_side_line(line, tally, state):
    talk = Talk(saves=True)
    talk(*ORDER_WINS, "undo", "undo", "undo", line)
    saved = load(only_save(state)).game
    assert saved.moves == talk.game.moves != ORDER_WINS
    assert tuple(ORDER_WINS) in tree(saved.root)
    assert score(talk) == tally


def test_new_players_go_on_from_a_finished_game_in_a_save_of_their_own(state):
    talk = Talk(saves=True)
    talk(*ORDER_WINS, "undo", "opponent easy")
    path = only_save(state)
    saved = path.read_bytes()
    talk("3 3 O")
    (other,) = saves(state) - {path}
    assert path.read_bytes() == saved
    assert kinds(load(path)) == ("human", "human")
    assert kinds(load(other)) == ("human", "easy")


def test_round_one_stays_finished_too(state):
    Talk(saves=True, match=True)(*ORDER_WINS, "undo")
    assert load(only_save(state)).between_rounds


def test_the_list_still_has_the_result():
    run("--commands", stdin=lines([*ORDER_WINS, "undo", "undo", "undo"]))
    done = run("games")
    assert done.stdout.split("\t")[3:5] == ["P1 WINS", "9"]


def test_leaving_a_finished_game_needs_no_question():
    talk = Talk()
    talk(*ORDER_WINS, "undo")
    talk.session.execute("new", by_key=True)
    assert talk.game.moves == []


def test_an_opened_game_survives_an_undo_to_its_start(state):
    run("--commands", stdin=lines(ORDER_WINS[:3]))
    saved = only_save(state).read_bytes()
    run("--resume", "--commands", stdin="undo\n" * 3)
    assert only_save(state).read_bytes() == saved


def test_undo_leaves_the_moves_in_the_file_of_save(tmp_path):
    (path := tmp_path / "game").write_text(lines(ORDER_WINS[:3]))
    run("--load", path, "--save", path, "--commands", stdin="undo\nundo\n")
    assert load(path).game.moves == ORDER_WINS[:3]


def test_a_game_under_way_resumes_where_it_stood_and_redo_still_works():
    run("--commands", stdin=lines([*ORDER_WINS[:3], "undo", "undo"]))
    out = run("--resume", "--spoken", stdin="moves\nredo\nredo\nmoves\n").stdout
    assert "'redo' plays the moves that followed" in out
    assert "\n0 0 X.\n" in out
    assert out.endswith("0 0 X, 0 5 O, 1 0 X.\n")


def test_study_covers_the_whole_game_while_undo_looks_back():
    talk = Talk("tictactoe", seconds=99)
    talk(*"14253", "undo", "undo", "study")
    assert talk.scene.notes[0] == "Move 3 of 5"
    said = talk("last", "delete")
    assert "INVALID" in said
    said = talk("leave", "moves")
    assert said == "0 0 X, 0 1 0, 1 0 X."


def test_promote_asks_first_and_leaves_the_finished_game_and_its_score(state):
    talk = Talk("tictactoe", saves=True, seconds=99)
    asked = talk(*"14253", "study", "back", "9", "6", "promote")
    said = talk("yes")
    results = {each.kind.value: each.game.outcome.result for each in map(load, saves(state))}
    assert "Player 0 will be the winner, as practice" in asked
    assert "This is practice, and does not count. The finished game stays" in said
    assert score(talk) == "Player X 1, Player 0 0"
    assert results == {"game": "p1", "practice": "p2"}


def test_a_game_that_promote_finishes_is_practice(state):
    talk = Talk("tictactoe", saves=True, seconds=99)
    talk(*"1425", "study", "3", "promote", "yes")
    assert score(talk) == ""
    assert load(only_save(state)).kind.value == "practice"


def test_a_game_that_was_given_finished_is_not_scored_by_looking_back():
    talk = Talk()
    talk(", ".join(ORDER_WINS), "undo", "redo", "undo", ORDER_WINS[-1])
    assert score(talk) == ""


def test_the_computer_does_not_play_over_a_resignation_that_is_only_looked_at(state):
    talk = Talk(seats=("human", "easy"), saves=True)
    for line in ("1 1 X", "resign"):  # before the computer has answered
        talk.session.execute(line)
    said = talk("undo")
    assert "Paused" in said
    assert load(only_save(state)).game.outcome
    talk("continue")
    assert len(load(only_save(state)).game.moves) == 2
