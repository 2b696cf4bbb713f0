import os
import sys
from itertools import takewhile

import pytest

from occurses.library.listing import print_games, row_of
from occurses.library.stats import print_stats
from occurses.puzzles.log import Log
from occurses.puzzles.progress import Act
from occurses.saves import catalogue
from occurses.saves.copies import saved_games
from occurses.tui.frame import columns
from tests.helpers import CHAOS_WINS, ORDER_WINS, Talk, lines, run, store
from tests.tui.screen import Screen


def test_the_spoken_mode_saves_by_itself_and_games_lists_it(state):
    run("--plain", "--commands", "--names", "Ann,Ben", stdin="1 1 X\n")
    run("--resume", "--plain", "--commands", stdin="2 2 O\n")
    (path,) = state.iterdir()
    os.utime(path, (1, 1))
    (state / ("new.txt" if os.name == "nt" else "new\tone.txt")).write_text("# format: 3")
    damaged, good = (line.split("\t") for line in run("games").stdout.splitlines())
    assert good[1:] == ["order-chaos", "Ann vs Ben", "unfinished", "2", str(path.resolve())]
    assert len(damaged) == 6
    assert "format 3 needs a newer" in damaged[3]
    done = run("--resume")
    assert "..O..." in done.stdout
    assert "format 3 needs a newer" in done.stderr


def test_the_list_of_games_opens_and_deletes(state):
    talk = Talk(saves=True, seconds=0.01)
    for age, moves in enumerate([ORDER_WINS, ["1 1 X"], ["2 2 O"], ["3 3 X"]]):
        talk("new", *moves)
        os.utime(talk.session.context.saver.path_of(talk.record), (age, age))
    said = talk("resume", "moves")
    assert said == "2 2 O."
    said = talk("games")
    assert "4 saved games" in said
    said = talk("select 4")
    assert "Order wins, 9" in said
    said = talk("back", "delete")
    assert "Delete game 3" in said
    said = talk("no", "moves")
    assert said == "1 1 X."
    said = talk("delete", "yes")
    assert "deleted" in said
    assert len(list(state.rglob("*.txt"))) == 3
    said = talk("select 2", "delete", "yes")
    assert "that game is open" in said
    assert talk.session.question is None
    said = talk("open 1", "4 4 X", "moves")
    assert said == "3 3 X, 4 4 X."
    said = talk("games", "open 3")
    assert "Move 9: Order played 4 0 X." in said
    talk.session.close()
    assert len(list(state.rglob("*.txt"))) == 3


def test_the_list_of_games_stops_at_both_ends():
    talk = Talk(saves=True)
    talk("1 1 X", "new", "2 2 O", "games")
    said = talk("next", "next")
    assert said.startswith("2: ")
    said = talk("back", "back")
    assert said.startswith("1: ")


def test_no_one_file_breaks_the_list(state, monkeypatch):
    state.mkdir(parents=True)
    for name, text in (("good", "1 1 X"), ("fault", "2 2 X")):
        (state / f"{name}.txt").write_text(text)
    read_game = catalogue.read_game
    monkeypatch.setattr(
        catalogue, "read_game", lambda data: (data == b"2 2 X" and 1 / 0) or read_game(data)
    )
    fault, good = sorted(saved_games(), key=lambda saved: saved.path)
    good = good._replace(seconds=10**18)
    assert row_of(good, good.read()) == ("-", "order-chaos", "two people", "unfinished", "1")
    assert "cannot be read: internal error" in row_of(fault, fault.read()).result


def test_the_list_of_games_reads_only_what_it_shows(state, monkeypatch):
    state.mkdir(parents=True)
    for age in range(1000):
        (path := state / f"{age}.txt").write_text(f"{age % 6} 0 X" if age < 999 else "9 9 X")
        os.utime(path, (age, age))
    read, games = catalogue.read_game, []
    monkeypatch.setattr(catalogue, "read_game", lambda data: games.append(data) or read(data))
    screen = Screen().press("m").click("Saved games")
    unwrapped = "".join(screen.text.split())  # where lines break depends on the folder's name
    assert "Game 1 of 1000" in screen.text
    assert "999.txtcannotberead:line1" in unwrapped
    screen.press("enter")
    assert "Cannot load" in screen.message
    assert 0 < len(games) < 30
    screen.press("down")
    assert "X" in screen.board
    screen.press("d")
    assert "Delete game 2" in screen.text
    screen.press("y")
    assert "of 999" in screen.text
    screen.press("enter")
    assert screen.moves == ["1 0 X"]


def test_a_finished_game_opens_in_study_and_still_says_whose_seat_was_a_programs(state):
    state.mkdir(parents=True)
    (state / "game.txt").write_text(f"# p2: run:bot.py\n{lines(ORDER_WINS)}")
    said = Talk(saves=True, seconds=0.001)("games", "open")
    assert "Move 9: Order played 4 0 X." in said
    assert "the seat of the program bot.py" in said


def test_a_listener_hears_the_ten_newest_games(state):
    state.mkdir(parents=True)
    for number in range(12):
        (state / f"{number}.txt").write_text("1 1 X")
    said = Talk()("games")
    assert said.count("unfinished") == 10
    assert "10: " in said
    assert "12 saved games" in said


def test_a_click_and_the_long_keys_go_to_a_row(state):
    state.mkdir(parents=True)
    for age in range(30):
        (path := state / f"{age}.txt").write_text(f"# p2: human # name: Ben{30 - age}x\n1 1 X")
        os.utime(path, (age, age))
    screen = Screen().type(":games")
    screen.click("Ben3x")
    assert "Game 3 of 30" in screen.text
    for key, row in (("page-down", 13), ("end", 30), ("page-up", 20), ("home", 1)):
        screen.press(key)
        assert f"Game {row} of 30" in screen.text
        assert ("▼" in screen.text) == (row != 30)


def test_a_program_is_listed_by_its_name(state):
    state.mkdir(parents=True)
    (state / "a.txt").write_text("# p1: human # name: Ann\n# p2: human # program: bot.py\n1 1 X\n")
    done = run("games")
    assert done.stdout.split("\t")[2] == "Ann vs bot.py"


@pytest.mark.parametrize(
    ("moves", "header", "shown", "printed"),
    [
        (ORDER_WINS, ["p1: human # name: Ann"], "Ann wins", "P1 WINS"),
        (ORDER_WINS, ["p2: easy"], "You win", "P1 WINS"),
        (CHAOS_WINS, ["p2: easy"], "easy wins", "P2 WINS"),
        (CHAOS_WINS, [], "Chaos wins", "P2 WINS"),
        ([*"159287364"], ["game: tictactoe"], "draw", "DRAW"),
    ],
)
def test_the_list_names_the_winner_and_a_script_gets_the_result_line(
    moves, header, shown, printed, state
):
    store(state, "finished/a.txt", moves, 0, *header)
    screen = Screen().type(":games")
    assert shown in screen.rows[2]
    (saved,) = saved_games()
    assert row_of(saved, saved.read(), is_for_script=True).result == printed


def test_help_in_the_list_has_only_the_keys_that_work_there(state):
    store(state, "a.txt", ["1 1 X"], 0)
    text = Screen().sized(80, 80).type(":games").press("?").text
    assert ":open" in text
    assert "place that mark" not in text
    assert "Signs" not in text


def test_the_list_says_which_saves_are_practice_and_a_script_gets_the_usual_fields():
    Talk(saves=True)("1 1 X", "position 2 2 O")
    rows = Screen().type(":games").rows[2:4]
    printed = [line.split("\t")[1:5] for line in run("games").stdout.splitlines()]
    assert ["practice" in row for row in rows] == [True, False]
    assert printed == [["order-chaos", "human vs human", "unfinished", "1"]] * 2


def at_a_terminal(command, width, monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", str(width))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    command()
    return capsys.readouterr().out.splitlines()


@pytest.mark.parametrize(
    ("command", "heading", "value"),
    [(print_games, "Result", "unfinished"), (print_stats, "Opponent", "hard")],
)
@pytest.mark.parametrize("width", [60, 80, 200])
def test_a_terminal_gets_aligned_headings_that_fit(
    command, heading, value, width, state, monkeypatch, capsys
):
    store(state, "a.txt", ["1 1 X"], 0)
    store(state, "finished/b.txt", ORDER_WINS, 1, "p2: hard")
    store(state, "finished/c.txt", ORDER_WINS, 2, f"p1: human # name: {'名' * 30}", "p2: easy")
    headings, first, *rest = takewhile(bool, at_a_terminal(command, width, monkeypatch, capsys))
    assert headings.index(heading) == first.index(value)
    assert max(map(columns, [headings, first, *rest])) <= width
    assert ("名" * 30 in rest[-1]) == (width == 200)


@pytest.mark.parametrize("command", [print_games, print_stats])
def test_a_terminal_is_told_if_there_is_nothing_to_list(command, monkeypatch, capsys):
    (line,) = takewhile(bool, at_a_terminal(command, 80, monkeypatch, capsys))
    assert line.startswith("No game has been")


def test_a_terminal_gets_the_training_after_the_results(monkeypatch, capsys):
    Log(on_disk=True).add(Act.LESSON, lesson="pairs")
    printed = at_a_terminal(print_stats, 80, monkeypatch, capsys)
    assert printed[2].startswith("Lessons done: 1 of 8. Puzzle grade: easy.")
    assert printed[3].startswith("Rating: 1000. Missed puzzles: 0")


def test_a_pipe_gets_no_training(state):
    store(state, "finished/b.txt", ORDER_WINS, 1, "p2: hard")
    Log(on_disk=True).add(Act.LESSON, lesson="pairs")
    done = run("stats")
    assert done.stdout == "order-chaos\thuman\thard\t1\t0\t0\n"
