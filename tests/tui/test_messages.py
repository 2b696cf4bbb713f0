"""A message about a state is gone once that state has changed."""

from itertools import permutations

import pytest

from occurses import Game
from occurses.network.channel import State
from occurses.puzzles.course import LESSONS
from occurses.record import Record
from tests.crossing import Pair
from tests.helpers import ORDER_WINS, Talk, answer, store
from tests.tui.screen import Screen

HOST, GUEST = 0, 1
# Each change of a link: what the network reports, and what the screen then says.
CHANGES = {
    "joined": ("Ben", State.ARRIVED, "has joined"),
    "lost": ("", State.LOST, "connection is lost"),
    "back": ("", State.BACK, "connection is back"),
    "left": ("", State.GONE, "has left"),
    "broken": ("it timed out", State.GONE, "has ended"),
}
# After a goodbye only a new guest can come, and only to the host.
SEQUENCES = [
    *((HOST, *changes) for changes in permutations(["joined", "lost", "back"], 2)),
    *((GUEST, *changes) for changes in permutations(["lost", "back"], 2)),
    *((end, a, b) for end in (HOST, GUEST) for a in ("lost", "back") for b in ("left", "broken")),
    (HOST, "joined", "left"),
    (HOST, "left", "joined"),
    (HOST, "broken", "joined"),
]


@pytest.fixture
def pair(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    linked = Pair(Record(Game("tictactoe")))
    yield linked
    for program in linked.programs:
        program.close()


def change(pair, end, name):
    line, state, _ = CHANGES[name]
    pair.programs[end].screen.view.take(pair.ends[end].hear(line, state))


def finish(pair):
    for line in ("5", "resign"):
        pair.programs[HOST].type(line)
        pair.deliver(HOST)


@pytest.mark.parametrize("is_in_study", [False, True])
@pytest.mark.parametrize(("end", "earlier", "later"), SEQUENCES)
def test_only_the_present_state_of_a_link_is_shown(pair, end, earlier, later, is_in_study):
    screen = pair.programs[end].screen
    if is_in_study:
        finish(pair)
        screen.press("v")
    change(pair, end, earlier)
    assert CHANGES[earlier][-1] in screen.text
    change(pair, end, later)
    assert CHANGES[later][-1] in screen.text
    assert CHANGES[earlier][-1] not in screen.text


@pytest.mark.parametrize("keys", [[], ["v", "escape"]])
@pytest.mark.parametrize("offer", ["plays again", "changes sides"])
def test_no_next_game_is_offered_with_somebody_who_has_left(pair, keys, offer):
    screen = pair.programs[HOST].screen
    finish(pair)
    assert offer in screen.text
    change(pair, HOST, "left")
    screen.press(*keys)
    assert offer not in screen.text


@pytest.mark.parametrize(
    ("end", "earlier", "later"),
    [(HOST, "left", "joined"), (HOST, "back", "left"), (GUEST, "back", "left")],
)
def test_the_question_before_leaving_goes_when_the_other_player_comes_or_goes(
    pair, end, earlier, later
):
    screen = pair.programs[end].screen
    change(pair, end, earlier)
    screen.press("l")
    assert "y yes" in screen.text
    change(pair, end, later)
    assert "y yes" not in screen.text


@pytest.mark.parametrize(("moves", "is_asked"), [(ORDER_WINS[:8], False), (ORDER_WINS[:2], True)])
def test_the_question_about_an_unfinished_game_lasts_until_that_ends(moves, is_asked):
    screen = Screen(seconds=0.01).type(*moves, ":opponent medium order").press("n")
    screen.settle()
    assert len(screen.moves) == len(moves) + 1
    assert ("unfinished?" in screen.text) == is_asked


@pytest.mark.parametrize(
    ("spec", "keys", "advice"),
    [
        (["order-chaos"], ["enter"], "Either mark may go here"),
        (["tictactoe"], ["x", "enter"], "This square is taken"),
        (["morris"], [*"1\r2\r3\r5\r8\r7\r", "enter"], "Pick up a piece"),
    ],
)
def test_what_is_said_of_a_square_goes_when_the_cursor_leaves_it(spec, keys, advice):
    screen = Screen(*spec).press(*keys)
    assert advice in screen.text
    screen.press("left")
    assert advice not in screen.text


def test_a_second_click_is_not_offered_once_the_first_has_lapsed():
    screen = Screen("tictactoe").click(0)
    assert "Click again" in screen.text
    screen.press("right")
    assert "Click again" not in screen.text


@pytest.mark.exhaustive
def test_advice_does_not_hide_the_verdict_on_a_try():
    screen = Screen().type(":learn 2", "0 0 X").press("s")
    assert "is no key here" in screen.text
    screen.settle()
    assert "Not that one" in screen.text


@pytest.mark.parametrize("moves", ["52", "51"], ids=["a mistake", "none"])
def test_no_mistake_yet_goes_when_the_review_knows_more(moves):
    screen = Screen("tictactoe").type(*moves).press("v", "t")
    assert "to be a mistake yet" in screen.message
    screen.settle()
    assert "yet" not in screen.message


def test_no_mistake_yet_goes_with_the_first_mistake_while_the_review_goes_on():
    screen = Screen("tictactoe").type("5", "2", "1").press("v", "t")
    while "??" not in screen.text:
        screen.view.take(answer(screen.session))
    assert screen.session.request
    assert "yet" not in screen.message


@pytest.mark.parametrize(
    ("moves", "outcome"), [("52", "Mistake 1 of 1"), ("51", "No move of yours is proven to be a")]
)
def test_a_retry_that_is_asked_for_at_once_waits_for_the_review(moves, outcome):
    screen = Screen("tictactoe").type(*moves).press("v", "y")
    assert "The retry starts as soon as" in screen.message
    screen.settle()
    assert outcome in screen.text
    assert "as soon as" not in screen.text


def test_a_step_calls_off_a_retry_that_is_waiting():
    screen = Screen("tictactoe").type("5", "2").press("v", "y")
    screen.press("u").settle()
    assert "Move 1 of 2" in screen.text


def test_the_review_leaves_other_news_on_show():
    screen = Screen("tictactoe").type("5", "2").press("v").type(":note a slip")
    screen.settle()
    assert "The note on move 2 is set" in screen.text


def test_the_pairs_go_when_the_game_is_resigned():
    screen = Screen().type(f":position {LESSONS[-1].board}").press("w").settle().type("0 4 O")
    assert "•" in screen.board
    screen.type(":resign")
    assert "•" not in screen.board


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("side", "ending"),
    [
        ("order", "Chaos wins: Order resigned in a winning position."),
        ("chaos", "Order wins: Chaos resigned."),
    ],
)
def test_a_study_does_not_say_who_is_winning_after_a_resignation(side, ending):
    talk = Talk(seconds=0.1)
    said = talk("2 2 X", "0 5 O", "1 2 X", "5 5 X", "3 2 X", "4 2 O", f"resign {side}", "study")
    assert said.endswith(ending)
    assert not [note for note in talk.scene.notes if note.startswith("Order")]


def test_the_warning_of_a_failed_save_goes_when_a_later_one_works(state):
    screen = Screen(seats=("human", "easy"), saves=True)
    state.parent.mkdir()
    state.write_text("in the way")
    screen.press("x")
    assert "cannot save" in screen.message
    state.unlink()
    screen.settle()
    assert "cannot save" not in screen.message


def test_the_warning_stays_while_the_computers_move_cannot_be_saved_either(state):
    screen = Screen(seats=("human", "easy"), saves=True)
    state.parent.mkdir()
    state.write_text("in the way")
    screen.press("x").settle()
    assert "cannot save" in screen.message


@pytest.mark.parametrize(
    ("lines", "how"),
    [
        ([], "open it from :games to go on"),
        (["5 5 O"], "occurses --resume continues it"),
    ],
)
def test_resume_is_advised_only_for_the_game_that_it_would_open(lines, how, state):
    store(state, "older.txt", ["1 1 X"], 2)
    store(state, "newer.txt", ["2 2 X"], 1)
    talk = Talk(saves=True)
    talk("games", "open 2", *lines)
    words = talk.session.context.saver.parting_words(talk.record, on_screen=True)
    assert words == [f"The game is saved: {how}."]


def test_nor_is_it_advised_for_a_save_that_was_moved_among_the_finished_ones(state):
    store(state, "finished/a.txt", ["1 1 X"], 0)
    talk = Talk(saves=True)
    talk("games", "open")
    words = talk.session.context.saver.parting_words(talk.record, on_screen=True)
    assert words == ["The game is saved: open it from :games to go on."]


def test_host_resume_is_advised_only_for_the_game_that_it_would_open(state):
    store(state, "older.txt", ["1 1 X"], 2, "seat: first")
    store(state, "newer.txt", ["2 2 X"], 1, "seat: first")
    said = Talk(saves=True)("games", "open 2", "host 127.0.0.1:0", "leave")
    assert "Open the game from :games, and type :host" in said


def test_a_resignation_before_any_move_is_no_defence():
    talk = Talk(saves=True)
    talk("names Ann,Ben", "resign chaos")
    said = talk("stats")
    assert "As Chaos: 1 lost." in said
    assert "lasted" not in said


def test_nor_is_it_one_against_a_computer_that_is_still_thinking():
    screen = Screen(seats=("hard", "human"), saves=True)
    screen.type(":resign").settle()
    assert "lasted" not in screen.text


def test_the_graph_dims_what_is_not_proven():
    screen = Screen().type(*ORDER_WINS).press("v")
    assert screen.styles("· ") - {"bold"} == {"dim"}  # The title has a bold dot.


def test_mistakes_in_a_row_do_not_run_together_under_the_graph():
    screen = Screen("tictactoe").type(*"1297").press("v").settle()
    screen.press("home")
    assert "? ? ?" in screen.text
    assert "???" not in screen.text
