"""The welcome before the first move, and the next level after a run of wins."""

import pytest

from occurses.saves import catalogue
from tests.helpers import (
    CHAOS_WINS,
    ORDER_WINS,
    Talk,
    kinds,
    new_session,
    play_against_computer,
    store,
)
from tests.tui.screen import Screen

ANN, BEN = "human # name: Ann", "human # name: Ben"


@pytest.fixture
def earlier(state):
    """The newest game is a finished one, and the newest unfinished save is damaged."""
    store(state, "old.txt", ORDER_WINS[:3], 3, f"p1: {ANN}", f"p2: {BEN}")
    store(state, "damaged.txt", ["9 9 X"], 2)
    header = ["game: tictactoe", "rule: wild", "p1: hard", f"p2: {ANN}"]
    store(state, "finished/last.txt", ["1 X", "2 X", "3 X"], 1, *header)
    store(state, "finished/study-1.txt", ORDER_WINS, 0)


def test_a_newcomer_is_offered_the_lessons_and_the_computer_until_the_first_move():
    screen = Screen(saves=True).settle()
    assert "[l] Learn the game" in screen.text
    assert "[c] Play the computer" in screen.text
    assert "either mark" in screen.text
    assert "[r]" not in screen.text
    assert "[n]" not in screen.text
    screen.press("l")
    assert "Lesson 1 of 8" in screen.text
    screen.press("escape")
    assert "[c] Play" in screen.text
    screen.press("x")
    assert screen.moves == ["2 2 X"]
    assert "[l]" not in screen.text
    screen.press("u")
    assert "either mark" not in screen.text
    screen.press("r")
    assert screen.moves == ["2 2 X"]


def test_only_what_fits_the_game_is_offered():
    text = Screen("tictactoe", seats=("human", "easy")).text
    assert not any(words in text for words in ("Learn", "Play the computer", "either mark"))


@pytest.mark.parametrize(
    ("keys", "seats"), [([], ("human", "medium")), (["down"], ("medium", "human"))]
)
def test_choosing_the_computer_asks_for_the_level_and_the_side(keys, seats):
    screen = Screen().press("c", "down", "enter")
    assert "Which side do you play?" in screen.text
    assert "Chaos, who moves second" in screen.text
    screen.press(*keys, "enter")
    assert kinds(screen.session.mode.record) == seats


def test_the_unfinished_game_is_named_and_opened(earlier):
    screen = Screen(saves=True).settle()
    assert "[r] Go on with the unfinished game: Ann vs Ben, move 3" in screen.text
    screen.click("Go on with")
    assert screen.moves == ORDER_WINS[:3]


def test_the_last_game_is_named_and_set_up_again(earlier):
    screen = Screen(saves=True).settle()
    assert "[n] Play again as last time: Tic-tac-toe, hard vs Ann" in screen.text
    record = screen.press("n").session.mode.record
    assert record.game.rules.rule == "wild"
    assert not record.started
    assert [player.label for player in record.players] == ["hard", "Ann"]


def test_the_first_frame_reads_no_save_and_a_key_may_come_before_they_are_read(
    earlier, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(catalogue, "state_folder", lambda: pytest.fail("the saves were listed"))
        screen = Screen(saves=True)
        assert "[c] Play the computer" in screen.text
    screen.press("r")
    assert screen.moves == ORDER_WINS[:3]


def test_a_deleted_game_is_no_longer_offered(state):
    store(state, "a.txt", ["1 1 X"], 0)
    screen = Screen(saves=True).settle()
    assert "two people, move 1" in screen.text
    assert "Play again" not in screen.text
    screen.type(":games").press("d", "y", "escape").settle()
    assert "Go on" not in screen.text


def test_a_listener_hears_the_welcome(earlier):
    said = Talk(saves=True).opening
    assert all(f"Type '{word}' to " in said for word in ("learn", "computer", "resume", "again"))


@pytest.mark.parametrize("size", [(24, 80), (22, 80), (40, 120), (24, 60)])
@pytest.mark.parametrize("game", ["order-chaos", "gomoku"])
def test_the_welcome_leaves_the_board_whole(game, size, earlier):
    screen = Screen(game, saves=True).settle().sized(*size)
    assert "[c]" in screen.text
    assert "[r]" in screen.text
    assert screen.board.count(".") == len(screen.app.frame().squares)


def test_three_wins_in_a_row_bring_the_next_level_even_over_several_runs():
    for number in (1, 2, 3):
        talk = Talk("tictactoe", seats=("human", "easy"), saves=True)
        said = play_against_computer(talk, "14253")
        assert ("3 wins in a row against easy. 'harder' plays medium." in said) == (number == 3)
        talk.session.close()
    assert "harder" in talk.scene.commands
    said = talk("harder")
    assert "You vs medium" in said
    assert kinds(talk.record) == ("human", "medium")
    said = play_against_computer(talk, "14253")
    assert "in a row against" not in said


@pytest.mark.parametrize(
    ("moves", "header", "is_run"),
    [
        (CHAOS_WINS, ["p2: easy"], False),
        (CHAOS_WINS, ["p2: hard"], True),
        (CHAOS_WINS, [f"p1: {ANN}", "p2: easy"], True),
        (CHAOS_WINS[:5], ["p2: easy"], True),
    ],
)
def test_only_your_own_loss_to_that_level_breaks_the_run(moves, header, is_run, state):
    store(state, "finished/a.txt", ORDER_WINS, 3, "p2: easy")
    store(state, "finished/b.txt", moves, 2, *header)
    store(state, "finished/c.txt", CHAOS_WINS, 1, "p1: easy")
    talk = Talk(seats=("human", "easy"), saves=True)
    said = play_against_computer(talk, ORDER_WINS)
    assert ("'harder'" in said) == is_run


def test_there_is_no_level_after_expert():
    talk = Talk("tictactoe", seats=("human", "expert"), saves=True)
    for _ in range(3):
        talk("new")
        said = play_against_computer(talk, "14253")
    assert "You win" in said
    assert "in a row against" not in said


def test_practice_makes_no_run_of_wins():
    talk = Talk("tictactoe", seats=("human", "easy"), saves=True)
    for _ in range(2):
        play_against_computer(talk, "14253")
        talk("new")
    in_practice = talk("position XX-/00-/---", "3")
    talk("new", "position 1, 4, 2, 5, 9, 6", "new")
    in_a_game = play_against_computer(talk, "14253")
    assert "in a row against" not in in_practice
    assert "3 wins in a row against easy" in in_a_game


def test_long_names_are_shortened_and_every_offer_stays(state):
    names = [f"p{side}: human # name: {'Name ' * 7}{side}" for side in (1, 2)]
    store(state, "a.txt", ["1 1 X"], 0, *names)
    offers = [row.split()[0] for row in Screen(saves=True).settle().rows[16:20]]
    assert offers == ["[l]", "[c]", "[r]", "[n]"]


def test_the_welcome_reads_only_a_few_saves_whatever_the_folder_holds(state, monkeypatch):
    for age in range(200):
        store(state, f"{age}.txt", ["p1 resigns"], age)
    read, games = catalogue.read_game, []
    monkeypatch.setattr(catalogue, "read_game", lambda data: games.append(data) or read(data))
    screen = Screen(saves=True).settle()
    assert "Go on" not in screen.text
    assert 0 < len(games) < 40


def test_a_lost_first_round_breaks_the_run_though_the_second_is_practice(state):
    for age in (3, 2):
        store(state, f"finished/{age}.txt", ORDER_WINS, age, "p2: easy")
    header = ["p1: easy", "kind: practice", "match: yes", "round one: p1 resigns"]
    store(state, "match.txt", [], 1, *header, "round one kind: game")
    said = play_against_computer(Talk(seats=("human", "easy"), saves=True), ORDER_WINS)
    assert "You win" in said
    assert "in a row against" not in said


def test_practice_is_offered_to_go_on_with_and_not_to_play_again(state):
    store(state, "a.txt", ["3"], 0, "game: tictactoe", "p2: hard", "start: X0-/---/---")
    text = Screen(saves=True).settle().text
    assert "Go on with the unfinished practice" in text
    assert "Play again" not in text


LONGER_LOSS = ["0 2 O", "5 1 O", *ORDER_WINS]
NEW_BEST = "You lasted to move 9, which is your best against hard."


@pytest.mark.parametrize(
    ("moves", "header", "told"),
    [
        (LONGER_LOSS, ["p1: hard"], "You lasted to move 9; your best against hard is move 11."),
        (CHAOS_WINS, ["p1: hard"], "your best against hard is a win."),
        (["1 1 X", "p1 resigns"], ["p1: hard"], "your best against hard is a win."),
        (["1 1 X", "p2 resigns"], ["p1: hard"], NEW_BEST),
        (LONGER_LOSS, ["p1: expert"], NEW_BEST),
        (LONGER_LOSS, ["p2: hard"], NEW_BEST),
        (LONGER_LOSS, ["p1: hard", f"p2: {ANN}"], NEW_BEST),
        (LONGER_LOSS, ["p1: hard", "kind: practice"], NEW_BEST),
        (LONGER_LOSS, ["p1: hard", "rule: exactly-five"], NEW_BEST),
        (LONGER_LOSS[:-1], ["p1: hard"], NEW_BEST),
    ],
)
def test_a_loss_as_chaos_is_set_beside_the_best_game_against_that_level(moves, header, told, state):
    store(state, "finished/old.txt", moves, 99, *header)
    for age in range(catalogue.RECENT):
        store(state, f"finished/{age}.txt", ORDER_WINS, age)
    said = lose_as_chaos(new_session(seats=("hard", "human"), saves=True))
    assert said.endswith(told)


def lose_as_chaos(session):
    talk = Talk()
    talk.session = session
    session.open()  # The computer's first move is left for the script.
    return play_against_computer(talk, ORDER_WINS)


def test_the_longest_loss_may_be_round_one_of_a_match(state):
    header = ["p2: hard", "match: yes", f"round one: {', '.join(LONGER_LOSS)}"]
    store(state, "match.txt", [], 1, *header)
    said = lose_as_chaos(new_session(seats=("hard", "human"), saves=True))
    assert said.endswith("your best against hard is move 11.")


def test_the_screen_says_how_long_chaos_lasted_only_while_it_shows_the_end():
    session = new_session(seats=("hard", "human"), saves=True)
    lose_as_chaos(session)
    screen = Screen(session=session).settle()
    assert NEW_BEST in screen.text
    screen.press("u")
    assert "lasted" not in screen.text


def test_a_second_round_that_is_practice_does_not_tell_of_the_first():
    session = new_session(seats=("hard", "human"), saves=True, match=True)
    first_round = lose_as_chaos(session)
    session.execute("new")
    session.home.record.make_practice()
    second_round = play_against_computer(Talk(session=session), ORDER_WINS)
    assert first_round.endswith(NEW_BEST)
    assert "lasted" not in second_round


def test_practice_is_not_set_beside_the_best_game():
    session = new_session(seats=("hard", "human"), saves=True)
    session.home.record.make_practice()
    said = lose_as_chaos(session)
    assert "You lose" in said
    assert "lasted" not in said
