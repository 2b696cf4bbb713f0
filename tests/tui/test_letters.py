"""A word that is typed without its colon runs once, or changes nothing."""

import pytest

from occurses.saves.writer import dump
from tests.crossing import COMMANDS
from tests.helpers import CHAOS_WINS, ORDER_WINS, kinds, load
from tests.network.test_mode import Side
from tests.tui.screen import Screen

NAMES = {name.ljust(3) for command in COMMANDS for name in command.names if len(name) > 1}
WORDS = sorted(
    NAMES | {"oops", "ok ", "oxen", "hello", "human", "hard", "pause", "run", "what", "Undo"}
)
PLACES = {
    "a new game": [],
    "a game": [*ORDER_WINS[:4], ":undo"],
    "a hint": [*ORDER_WINS[:8], ":hint"],
    "a walk": [*ORDER_WINS[:8], ":why"],
    "a finished game": ORDER_WINS,
    "a look back": [*ORDER_WINS, ":undo"],
    "a dead board": CHAOS_WINS[:-2],
    "a side line": [*ORDER_WINS, ":study", ":back", "4 4 O", "4 3 O", ":back"],
    "a question": [*ORDER_WINS[:3], ":study", "4 4 O", ":delete"],
    "a lesson": [":learn 3"],
    "the list": ["1 1 X", ":new", "2 2 O", ":games"],
    "the help": ["1 1 X", ":help"],
}


def state_of(screen, folder):
    session = screen.session
    modes = [
        (mode, dump(mode.record), mode.game.moves, mode.game.outcome) for mode in session.modes
    ]
    files = {path: path.read_bytes() for path in folder.rglob("*.txt")}
    return modes, files, session.overlay, session.question, session.running


@pytest.mark.parametrize("place", PLACES)
def test_a_word_changes_nothing_until_enter(place, state):
    screen = Screen(saves=True, seconds=0.001).type(*PLACES[place])
    before = state_of(screen, state)
    for word in WORDS:
        assert screen.hurry(word).view.editor.text == f":{word.lower()}"
        assert state_of(screen, state) == before, word
        screen.press("escape")
    screen.session.close()


def test_with_enter_it_runs_once():
    screen = Screen().type(*ORDER_WINS[:3])
    assert screen.hurry("undo\r").moves == ORDER_WINS[:2]
    assert screen.hurry("redo\r").moves == ORDER_WINS[:3]
    assert kinds(screen.hurry("opponent easy\r").session.mode.record) == ("human", "easy")
    assert "Rules" in screen.hurry("rules\r").text and screen.moves == ORDER_WINS[:3]
    assert not screen.hurry("exit\r").session.running


def test_a_computers_reply_to_a_words_first_letter_goes_with_it(state):
    screen = Screen(seats=("human", "easy"), saves=True)
    screen.app.feed("o")
    assert len(screen.settle().moves) == 2
    assert screen.hurry("pen").moves == [] and not list(state.rglob("*.txt"))


def test_an_opened_game_is_as_it_was_opened_after_a_word(tmp_path, state):
    (path := tmp_path / "game").write_text("1 1 X\n3 3 O\n")
    screen = Screen(saves=True).type(f":load {path}").hurry("oops").press("escape", "u")
    assert screen.session.mode.game.is_looking_back and screen.moves == ["1 1 X"]
    assert all(load(each).game.moves == ["1 1 X", "3 3 O"] for each in state.rglob("*.txt"))


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("x", ["1 1 X", "2 2 X"]),
        ("o", ["1 1 X", "2 2 O"]),
        ("xuo", ["1 1 X", "2 2 O"]),
        ("xuu", []),
        ("ururu", []),
    ],
)
def test_the_marks_undo_and_redo_do_not_wait(keys, moves):
    screen = Screen().type("1 1 X")
    for key in keys:
        screen.app.feed(key)
    assert screen.moves == moves == screen.hurry("").moves and not screen.view.editor.text


def test_a_key_that_cannot_be_taken_back_waits_for_a_pause_or_another_key():
    screen = Screen().type(*ORDER_WINS)
    assert screen.app.feed("n") and screen.moves == ORDER_WINS and "> n" in screen.text
    assert screen.app.timeout and screen.app.feed("") and screen.moves == []
    assert screen.app.timeout is None
    assert screen.hurry("xny").moves == [] and screen.hurry("xn\x1b[A").session.question


def test_a_word_sends_nothing_to_another_machine_but_a_mark_shows_at_once():
    guest = Side(1)
    screen = Screen(session=guest.session)
    guest.gets("move 1")
    screen.hurry("oops").press("escape").hurry("undo").press("escape")
    empty = screen.square(1, 1)
    screen.app.feed("o")
    assert guest.unsent == [] and screen.square(1, 1) != empty
    assert screen.hurry("").moves == ["0 0 X", "1 1 0"] and guest.unsent == ["move 1 1 0"]


def test_a_letter_that_is_no_key_opens_the_command_line_at_any_speed():
    screen = Screen().type("1 1 X", "board")
    assert screen.moves == ["1 1 X"] and "Chaos to move" in screen.message


def test_a_question_ignores_every_key_but_its_answers():
    screen = Screen().press("x", "n", "d", "o", "left", "enter", "1", "?")
    assert screen.session.question and screen.moves == ["2 2 X"] and not screen.view.editor.text
    assert not screen.press("escape").session.question and screen.moves == ["2 2 X"]


@pytest.mark.parametrize(("word", "moves"), [("yes", []), ("no", ["2 2 X"])])
def test_a_question_takes_its_answers_as_words_too(word, moves):
    screen = Screen().press("x", "up", "n").hurry(f"{word}\r")
    assert screen.moves == moves and not screen.session.question and "INVALID" not in screen.text


@pytest.mark.parametrize(("start", "rest"), [("un", "do"), ("op", "en"), ("no", "te")])
def test_the_start_of_a_command_survives_a_pause(start, rest):
    screen = Screen().type(*ORDER_WINS).hurry(start).press(rest)
    assert screen.view.editor.text == f":{start}{rest}" and screen.moves == ORDER_WINS
