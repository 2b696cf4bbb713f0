"""What two people meet in an evening's play, with the real program on a pseudo-terminal."""

import re

import pytest

from tests.helpers import CHAOS_WINS, lines, run, store
from tests.network.processes import INVITATION, LISTEN
from tests.terminal import DOWN, RIGHT, Terminal

READY = "q quit"
ROUND_ONE = ["11o", "00x", "22o", "50x", "33o", "05x", "44o", "10x", "55o"]
ROUND_TWO = ["22x", "00o", "55o", "33o", "12x", "05x", "32x", "50x", "42x"]  # It is too slow.


def key_bar(terminal):
    return " ".join(terminal.screen.display[-1].split())


def expect_moves(terminal, moves):
    """Ask for the list of moves, and fail unless the screen comes to show exactly these."""
    terminal.send(":moves\r").wait(f"\n {moves}. ")


@pytest.mark.parametrize(("word", "moves"), [("no", "2 2 X"), ("yes", "No moves yet")])
def test_an_answer_is_only_an_answer(word, moves):
    with Terminal() as terminal:
        terminal.wait(READY).send(f"x{RIGHT}n").wait("unfinished?").wait("y yes   n no")
        terminal.send(f"{word}\r")
        expect_moves(terminal, moves)


@pytest.fixture
def linked(tmp_path):
    """A host and a guest in a match, after a move each."""
    with Terminal("host", *LISTEN, "--match", "--names", "Ann") as host:
        host.wait(lambda: re.search(INVITATION, host.text))
        joining = "join", re.search(INVITATION, host.text)[0], "--names", "Ben"
        with Terminal(*joining, XDG_STATE_HOME=str(tmp_path / "bens")) as guest:
            host.wait("has joined").send("11x\r")
            guest.wait("played 1 1 X").send("00o\r")
            host.wait("played 0 0 O")
            yield host, guest


def test_no_to_a_friends_undo_plays_no_mark(linked):
    host, guest = linked
    guest.send("u")
    host.wait("Ben asks to take a move back").wait("y yes   n no").send("no\r")
    guest.wait("Ann has not agreed")
    expect_moves(host, "1 1 X, 0 0 O")


def test_n_is_no_to_a_friends_next_game(linked):
    host, guest = linked
    guest.send(":resign\rn")
    host.wait("Ben asks for the next game").send("n")
    guest.wait("Ann has not agreed")


def test_no_next_game_is_offered_once_the_friend_has_left(linked):
    host, guest = linked
    guest.send(":resign\rq")
    host.wait("Ben has left")
    host.wait(lambda: key_bar(host).startswith("v study") and "l leave" in key_bar(host))


def test_a_decided_match_is_announced_once_and_ends_without_a_resignation():
    with Terminal("--match", "--names", "Ann,Ben") as terminal:
        terminal.wait(READY).send(f"{lines(ROUND_ONE)}n").wait("Ben needs a five before move 9")
        terminal.send(lines(ROUND_TWO)).wait("The match is decided")
        terminal.send("40o\r").wait("played 4 0 O").wait(lambda: "decided" not in terminal.text)
        terminal.send("e").wait("Ann wins the match.").wait("Round 2 was not played out.")
        assert "resigned" not in terminal.text
        terminal.send("q").exit_status()
        assert b"--resume" not in terminal.output
    assert run("stats").stdout == lines(
        ["order-chaos\tAnn\tBen\t1\t0\t0", "order-chaos\tBen\tAnn\t0\t0\t1"]
    )


def test_the_menu_asks_before_it_resigns():
    with Terminal() as terminal:
        terminal.wait(READY).send(f"xm{DOWN * 6}").wait("► Resign").send("\r")
        terminal.wait("Resign this game for Chaos?").send("y").wait("Chaos resigned")


@pytest.mark.parametrize("look", [":stats", ":games"])
@pytest.mark.parametrize(("opening", "name"), [("p", "Puzzle"), (":learn 2\r", "Lesson 2")])
def test_escape_goes_back_to_the_puzzle_or_lesson(look, opening, name, state):
    store(state, "a.txt", ["1 1 X"], 0)
    with Terminal("--seed", 7) as terminal:
        terminal.wait(READY).send(opening).wait(name)
        terminal.send(f"{look}\r").wait("Game   ").send("\x1b")
        terminal.wait(name).wait("n skip")


def test_the_help_names_tab_and_the_keys_of_a_study():
    with Terminal(size=(100, 80)) as terminal:
        terminal.wait(READY).send("xv?")
        for keys in ("m Tab", "u , PgUp", "r . PgDn", "Up Ctrl-P", "Down Ctrl-N"):
            terminal.wait(keys)


def test_the_warning_of_a_failed_save_goes_with_a_save_that_works(state):
    state.parent.mkdir()
    state.write_text("in the way")
    with Terminal("--p1", "easy", "--p2", "easy") as terminal:
        terminal.wait("cannot save")
        state.unlink()
        terminal.wait(lambda: "cannot save" not in terminal.text)


def test_an_older_game_that_was_only_opened_is_not_the_one_to_resume(state):
    older = store(state, "older.txt", CHAOS_WINS[:2], 2)
    store(state, "newer.txt", CHAOS_WINS[:1], 1)
    with Terminal("--load", older) as terminal:
        terminal.wait(READY).send("q").exit_status()
        assert b"The game is saved: open it from :games" in terminal.output


def test_a_resignation_before_any_move_has_lasted_to_none():
    with Terminal("--names", "Ann,Ben") as terminal:
        terminal.wait(READY).send(":resign chaos\r:stats\r").wait("Ben vs Ann").wait("Clean solves")
        assert "lasted" not in terminal.text


def test_the_graph_has_no_row_of_question_marks():
    with Terminal("--game", "tictactoe") as terminal:
        terminal.wait(READY).send(lines("1297") + "v\x1b[H").wait("? ? ?")
        assert "???" not in terminal.text
