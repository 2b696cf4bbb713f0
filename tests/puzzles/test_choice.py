"""Both sides in turn, and the player's choice of grade, side and tactic."""

import pytest

from occurses.puzzles.choice import PuzzleChoice, parse_choice
from occurses.puzzles.log import Log
from occurses.puzzles.making import GRADES_WITH
from occurses.puzzles.progress import Act
from occurses.puzzles.puzzle import Puzzle
from occurses.rules import CHAOS, ORDER, Refusal
from tests.helpers import Talk, returning_player, run
from tests.puzzles.helpers import solve
from tests.tui.screen import Screen

pytestmark = pytest.mark.usefixtures("set_day")


def posed(talk, line, count):
    """The puzzles that a line and then `new` bring."""
    puzzles = []
    for each in [line] + ["new"] * (count - 1):
        talk(each)
        puzzles.append(talk.session.mode.puzzle)
    return puzzles


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("", PuzzleChoice()),
        ("Hard  ORDER", PuzzleChoice("hard", ORDER)),
        ("chaos easy", PuzzleChoice("easy", CHAOS)),
        ("double threat medium", PuzzleChoice("medium", tactic="double threat")),
        ("hard open\tfour order", PuzzleChoice("hard", ORDER, "open four")),
        ("poisoned block", PuzzleChoice(tactic="poisoned block")),
        ("block a four", PuzzleChoice(side=CHAOS, tactic="block a four")),
        ("daily", PuzzleChoice(series="daily")),
    ],
)
def test_the_words_come_in_any_order(text, choice):
    assert parse_choice(text) == choice


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("easy hard", "only one grade"),
        ("order chaos", "only one side"),
        ("open four double threat", "only one tactic"),
        ("order block a four", "only Chaos"),
        ("missed hard", "missed goes with no other"),
        ("double", '"double" is no kind of puzzle; choose a grade'),
        ("open fourhard", '"open" is no kind'),
    ],
)
def test_a_choice_that_cannot_be_met_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_choice(text)


@pytest.mark.sampled(1)
@pytest.mark.parametrize(
    "line", ["puzzle easy", "puzzle medium", "puzzle hard", "puzzle open four"]
)
def test_the_sides_alternate_and_order_begins(line):
    puzzles = posed(Talk(seed=7), line, 4)
    assert [each.result for each in puzzles] == ["p1", "p2", "p1", "p2"]


def test_they_alternate_from_one_run_to_the_next():
    runs = [posed(Talk(session=returning_player()), "puzzle easy", 1) for _ in range(2)]
    assert [puzzle.result for (puzzle,) in runs] == ["p1", "p2"]


@pytest.mark.sampled(1)
@pytest.mark.parametrize(("day", "sides"), [(1, ["p1", "p2"]), (2, ["p2", "p1"])])
def test_the_days_puzzle_changes_sides_daily_and_the_next_has_the_other(day, sides, set_day):
    set_day(day)
    puzzles = posed(Talk(session=returning_player()), "puzzle", 2)
    assert [each.result for each in puzzles] == sides


def test_after_midnight_the_new_days_puzzle_comes_next(set_day):
    talk = Talk(session=returning_player())
    talk("puzzle")
    set_day(2)
    said = talk("new")
    assert said.startswith("Puzzle of the day")


@pytest.mark.parametrize(("side", "result"), [("order", "p1"), ("chaos", "p2")])
def test_a_chosen_side_stays(side, result):
    puzzles = posed(Talk(), f"puzzle {side}", 2)
    assert [each.result for each in puzzles] == [result, result]


def test_a_chosen_tactic_stays():
    puzzles = posed(Talk(), "puzzle double threat", 3)
    assert {each.tactic for each in puzzles} == {"double threat"}


@pytest.mark.parametrize(
    ("text", "side", "grade"),
    [
        ("hard open four", ORDER, "medium"),
        ("hard double threat", ORDER, "easy"),
        ("easy poisoned block", ORDER, "medium"),
        ("easy poisoned block", CHAOS, "easy"),
    ],
)
def test_a_chosen_tactic_takes_the_nearest_grade_that_has_it(text, side, grade):
    recipe = parse_choice(text).recipe("seed", "easy", side, "")
    assert (recipe.tactic, recipe.grade) == (text[5:], grade)


def test_a_tactic_that_is_only_often_missed_gives_way_to_the_grade():
    recipe = PuzzleChoice().recipe("seed", "hard", CHAOS, "block a four")
    assert (recipe.tactic, recipe.grade) == ("", "hard")


@pytest.mark.parametrize(("grade", "is_told"), [("hard", True), ("easy", False)])
def test_the_player_is_told_if_the_grade_has_given_way(grade, is_told):
    said = Talk()(f"puzzle block a four {grade}")
    assert ("nearest grade" in said) == is_told


def test_the_subcommand_takes_a_choice():
    done = run("puzzle", "Double", "threat", "medium", "chaos")
    puzzle = Log(on_disk=True).read().unfinished
    assert "Chaos's only defence (medium)" in done.stdout
    assert puzzle.tactic == "double threat"


def test_the_subcommand_refuses_a_bad_one():
    done = run("puzzle", "order", "chaos")
    assert done.returncode == 2
    assert "choose only one side" in done.stderr


def test_the_menu_leads_to_a_side_and_a_grade():
    screen = Screen().press("m").click("Puzzles…").click("As Chaos…").click("Medium").settle()
    assert "Chaos's only defence (medium)" in screen.message


def test_the_menu_has_every_tactic_and_only_sound_choices():
    rows, tactics = list(Screen().view.main_menu().submenu("Puzzles").rows.values()), set()
    for row in rows:
        for item in row.rows.values() if hasattr(row, "rows") else [row]:
            tactics.add(parse_choice(item.arguments).tactic)
    assert tactics - {""} == {tactic for _, tactic in GRADES_WITH}


def test_the_end_of_a_lesson_offers_the_puzzles_of_its_tactic():
    screen = Screen(seconds=0.1, has_screen=True).type(":learn 5", "1 3 O").settle()
    assert "[p] gives puzzles like this." in screen.message
    screen.press("p").settle()
    assert screen.session.mode.puzzle.tactic == "block a four"


def test_a_listener_is_given_the_words_for_them():
    said = Talk(seconds=0.1)("learn 5", "1 3 O")
    assert said.endswith("'puzzle block a four' gives puzzles like this.")


@pytest.mark.parametrize(
    "lines", [["learn 1", "5 2 O"], ["learn 5"], ["learn 5", "0 0 X"]], ids=str
)
def test_only_a_solved_lesson_on_a_tactic_offers_them(lines):
    talk = Talk(seconds=0.1)
    talk(*lines)
    assert talk.session.keymap()["p"] == "puzzle"


def test_a_lesson_over_a_game_on_two_machines_offers_none():
    talk = Talk(seconds=0.1)
    talk("learn 5")
    talk.session.home.is_shared = True
    said = talk("1 3 O")
    assert said.endswith("'new' gives the next.")


@pytest.mark.sampled(2)
@pytest.mark.parametrize("tactic", ["open four", "double threat", "poisoned block"])
@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_why_after_a_defence_shows_the_tactic_that_the_puzzle_names(tactic, grade):
    talk = Talk(seconds=0.2)
    talk(f"puzzle chaos {grade} {tactic}")
    solved = solve(talk)
    said = talk("why")
    assert f"Tactic: {tactic}." in solved
    assert said.startswith("Order threatens")
    assert f" {tactic}, " in said.split(". ")[0]
    assert "holds a pair" in said or "Chaos has a proven win" in said


def test_a_defence_is_filed_under_the_attack_that_is_shown():
    board = ".O..X./.OXXX./.O.O../.XOOX./OX.O../.X...O"
    Log(on_disk=True).add(Act.POSED, Puzzle(board, "p2", None, "easy", "open four"))
    said = Talk(session=returning_player())("puzzle", "2 2 X")
    assert "Tactic: poisoned block." in said


def test_a_defence_without_pairs_is_said_to_be_proven():
    board = ".X..../XO...O/.XXOX./....O./.OXOOO/...XOX"
    Log(on_disk=True).add(Act.POSED, Puzzle(board, "p2", None, "hard"))
    said = Talk(session=returning_player())("puzzle", "4 1 X", "why")
    assert said.endswith("Chaos has a proven win. The rest is too long to show.")
