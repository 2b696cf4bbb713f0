"""`puzzle missed`, the mistakes that join it, and what the first board says of it."""

import re
from itertools import count, islice

import pytest

from occurses import Game
from occurses.coach.mistakes import Goal
from occurses.engine import AnalysisScope, Clock, Engine
from occurses.puzzles.course import LESSONS
from occurses.puzzles.log import Log, log_in
from occurses.puzzles.missed import puzzle_from
from occurses.puzzles.progress import Act
from occurses.puzzles.puzzle import Puzzle
from occurses.rules import find_rules
from occurses.study.review import Review
from tests.helpers import (
    SPECS,
    Talk,
    contest,
    play_against_computer,
    random_game,
    returning_player,
    run,
    spec_id,
    store,
)
from tests.opponents import greedy
from tests.puzzles.helpers import puzzle, solve
from tests.tui.screen import Screen

pytestmark = pytest.mark.usefixtures("set_day", "answers_are_remembered")
# On other boards, no mistake is proven in a few random moves.
SMALL_SPECS = [spec for spec in SPECS if 1 < find_rules(*spec).grid.area <= 20]
BOTH_ERR = "5284"  # The second player errs at moves 2 and 4, and the first at move 3.


def another_run(**settings):
    return Talk(session=returning_player(**settings))


def against_the_computer(moves, seats=("easy", "human")):
    talk = another_run()
    talk("game tictactoe")
    talk.session.execute(f"players {' '.join(seats)}")
    play_against_computer(talk, moves)
    return talk


def missed_boards():
    return sorted(missed.puzzle.board for missed in Log(on_disk=True).read().missed.values())


def test_with_none_due_it_says_so_and_opens_nothing():
    talk = another_run()
    said = talk("puzzle missed")
    assert said == "No missed puzzle is due."
    assert talk.session.mode is talk.session.home


def test_the_subcommand_says_so_too():
    done = run("puzzle", "missed", stdin="1 1 X\n")
    assert done.stdout == "No missed puzzle is due.\n"
    assert done.returncode == 0


def test_the_subcommand_opens_what_is_due():
    Log(on_disk=True).add(Act.MISSED, puzzle())
    done = run("puzzle", "missed")
    assert "Missed 1 of 1" in done.stdout


def test_a_missed_puzzle_comes_back_turned_from_the_next_day(set_day):
    talk = another_run()
    talk("puzzle easy", "hint", "hint")
    first = talk.game.position
    said = talk("puzzle missed")
    assert said == "No missed puzzle is due. The next comes back tomorrow."
    set_day(2)
    said = talk("puzzle missed")
    assert said.startswith("Missed 1 of 1")
    assert talk.game.position.cells in talk.game.rules.grid.images(first.cells) - {first.cells}
    said = solve(talk)
    assert "Returns in 3 days." in said
    said = talk("new")
    assert "That was the last one. The next comes back in 3 days." in said


@pytest.mark.parametrize(
    ("seats", "moves", "boards"),
    [
        (("easy", "human"), "52843", ["---/-X-/---", "-0-/-X-/-X-"]),
        (("human", "easy"), BOTH_ERR, ["-0-/-X-/---"]),
    ],
)
def test_only_the_persons_own_mistakes_join_and_only_once_they_are_proven(seats, moves, boards):
    talk = against_the_computer(moves, seats)
    assert missed_boards() == []
    talk("study")
    assert [board for board in missed_boards() if board.count("-") > 5] == boards


def test_mistakes_against_a_person_do_not_join():
    another_run()("game tictactoe", *BOTH_ERR, "study")
    assert missed_boards() == []


def test_a_move_that_was_made_for_the_persons_side_does_not_join():
    talk = against_the_computer("52", ("human", "easy"))
    talk.session.execute("swap")
    play_against_computer(talk, "843")
    talk("study")
    assert "---/-X-/---" not in missed_boards()
    assert "-0-/-X-/-X-" in missed_boards()


def saved_mistake(folder, *header):
    return store(folder, "game.txt", [*"528"], 0, "game: tictactoe", "p1: hard", *header)


def test_a_mistake_in_an_automatic_save_joins_when_that_is_studied(state):
    run("review", saved_mistake(state), "--spoken")
    assert missed_boards() == ["---/-X-/---"]


@pytest.mark.parametrize("header", [[], ["kind: game", "id: 2026-03-01-120000-0123abcd"]], ids=len)
def test_a_mistake_in_somebody_elses_file_does_not_join_even_once_it_has_notes(header, tmp_path):
    path = saved_mistake(tmp_path, *header)
    for _ in range(2):
        done = run("review", path, "--spoken", stdin="note poor\n")
    assert "Move 2: square 2 (??)" in done.stdout
    assert missed_boards() == []


def test_a_mistake_in_a_copy_of_an_automatic_save_joins(tmp_path):
    against_the_computer("528")(f"save {tmp_path / 'copy.txt'}")
    another_run()(f"load {tmp_path / 'copy.txt'}", "study")
    assert missed_boards() == ["---/-X-/---"]


@pytest.fixture
def two_due(set_day):
    for number in (1, 2):
        Log(on_disk=True).add(Act.MISSED, puzzle(number))
    set_day(2)


def test_drop_removes_a_missed_puzzle_and_goes_on(two_due):
    said = another_run()("puzzle missed", "drop")
    assert said.startswith("It is dropped for good. Missed 2 of 2")
    assert missed_boards() == [puzzle(2).board]


@pytest.mark.parametrize(("answer", "left"), [("y", 1), ("n", 2)])
def test_the_key_to_drop_one_is_shown_and_asks_first(answer, left, two_due):
    screen = first_board().press("y")
    assert "d drop" in screen.rows[-1]
    screen.press("d")
    assert "Drop this puzzle for good?" in screen.text
    screen.press(answer)
    assert len(missed_boards()) == left


def test_a_miss_under_a_clock_that_ran_ahead_is_due_at_once(set_day):
    set_day(31)
    Log(on_disk=True).add(Act.MISSED, puzzle())
    set_day(1)
    said = another_run()("puzzle missed")
    assert said.startswith("Missed 1 of 1")


def test_a_mistake_whose_proof_may_rest_on_a_repetition_does_not_join():
    talk = another_run()
    talk("game morris", "opponent easy")
    there_and_back = ["8 5", "7 4", "5 8", "4 7"]
    play_against_computer(talk, [*"123687", *there_and_back, "8 9", "2 5"])
    talk("study")
    (mistake,) = talk.session.mode._review.mistakes_in([talk.game.line[11]])
    assert puzzle_from(talk.game.rules, mistake).board not in missed_boards()


def test_a_wrong_try_that_is_studied_in_a_retry_does_not_join():
    talk = another_run()
    talk("game tictactoe", *BOTH_ERR, "study", "retry")
    talk("4", "study")
    assert missed_boards() == []


def test_a_mistake_that_is_proven_during_a_retry_joins():
    session = against_the_computer("52843").session
    screen = Screen(session=session).press("v", "y").settle()
    assert "Mistake 1 of" in screen.text
    assert len(missed_boards()) >= 2


def test_a_mistake_comes_back_with_its_proven_answer(set_day):
    against_the_computer("52843")("study")
    set_day(2)
    talk = another_run()
    said = talk("puzzle missed")
    assert "This is from a game of yours." in said
    move = re.search(r"Play square (\d)", talk("hint"))[1]
    said = talk(move)
    assert "Solved, with help." in said


def test_the_hint_for_a_stored_defence_says_how_long_it_is_proven_to_last(set_day):
    Log(on_disk=True).add(Act.MISTAKE, Puzzle(LESSONS[4].board, "p1", 2, answer="1 3 O"))
    set_day(2)
    said = another_run()("puzzle missed", "hint", "hint")
    assert said.endswith("Then Order needs at least 2 moves to win.")


def meets_its_goal(made):
    """Ask a fresh engine, with no limit, about the position after the stored answer."""
    game = Game(*made.rules.spec, made.board)
    side, goal, engine = game.position.side, Goal(made.result, made.moves), Engine(game.rules)
    game.play(made.answer)
    if goal.moves is None:
        return engine.analyse(game.position, Clock(), AnalysisScope.RESULT).result == goal.result
    if game.outcome:
        return game.outcome.result == goal.result == ("p1", "p2")[side]
    found = engine.settle(game.position, goal.result, goal.moves - 1, Clock(), frozenset())
    return (found.at_most is not None) == (goal.result == ("p1", "p2")[side])


def mistakes_from(rule, first_seed):
    """Yield the mistakes after the opening of one generated game after another."""
    for seed in count(first_seed):
        game = contest(("order-chaos", rule), (greedy(12), greedy(12)), seed)
        review = Review([game], lambda: 0.02, 10)
        review.run(Engine(game.rules))
        yield from review.mistakes_in(game.line[10:])


@pytest.mark.exhaustive
@pytest.mark.parametrize("rule", ["five-or-more", "exactly-five"])
@pytest.mark.parametrize("seed", range(0, 500, 100))
def test_every_puzzle_made_from_a_mistake_has_a_proven_answer_any_way_round(rule, seed):
    for number, mistake in enumerate(islice(mistakes_from(rule, seed), 7)):
        turned = puzzle_from(find_rules(rule=rule), mistake).images()[number]
        turned.check()
        assert meets_its_goal(turned), turned


@pytest.mark.sampled(1)
@pytest.mark.parametrize("spec", SMALL_SPECS, ids=spec_id)
def test_the_mistakes_of_every_game_come_back_and_take_their_answers(spec, set_day):
    talk = another_run(seconds=0.02)
    for seed in range(3):
        game = random_game(spec, seed, 14)
        review = Review([game], lambda: 0.02, 10)
        review.run(Engine(game.rules))
        for mistake in review.mistakes_in(game.line):
            if not mistake.node.previous.repeats:
                log_in(talk.session.context).add(Act.MISTAKE, puzzle_from(game.rules, mistake))
    set_day(2)
    said = talk("puzzle missed")
    assert said.startswith("Missed 1 of")
    assert "damaged" not in said
    while talk.session.mode is not talk.session.home:
        reply = talk(talk.session.mode.puzzle.answer)
        assert "Right" in reply
        talk("new")


def first_board():
    return Screen(session=returning_player()).settle()


def test_the_first_board_offers_the_days_puzzle_with_the_streak_and_what_is_due(set_day):
    Log(on_disk=True).add(Act.SOLVED, puzzle(1), daily="2026-03-01")
    Log(on_disk=True).add(Act.MISSED, puzzle())
    screen = first_board()
    assert "[p] More puzzles; today's done (1 day in a row)" in screen.text
    screen = first_board()
    assert "missed" not in screen.text
    set_day(2)
    screen = first_board()
    assert "[p] Today's puzzle (1 day in a row)" in screen.text
    assert "[y] Retry missed: 1 due" in screen.text
    screen.press("y")
    assert "Missed 1 of 1" in screen.text


def test_the_first_board_offers_what_has_fallen_due_overnight(set_day):
    Log(on_disk=True).add(Act.MISSED, puzzle())
    screen = first_board()
    set_day(2)
    screen.press("left")
    assert "[y] Retry missed: 1 due" in screen.text
    screen.press("y")
    assert "Missed 1 of 1" in screen.text


def test_the_first_board_follows_another_terminal():
    screen = first_board()
    Log(on_disk=True).add(Act.SOLVED, puzzle(), daily="2026-03-01")
    assert "today's done" in screen.text


def test_the_table_of_statistics_follows_the_date(set_day):
    Log(on_disk=True).add(Act.MISSED, puzzle())
    screen = Screen(session=returning_player(has_screen=True)).type(":stats").settle()
    set_day(2)
    assert "with 1 due" in screen.text


def test_a_listener_hears_what_today_holds(set_day):
    Log(on_disk=True).add(Act.POSED, puzzle(1))
    Log(on_disk=True).add(Act.MISSED, puzzle())
    set_day(2)
    said = another_run().opening
    assert "Type 'puzzle' to finish your last puzzle, then today's." in said
    assert "Type 'puzzle missed' to retry what you missed: 1 due." in said


def test_all_six_offers_fit_under_the_board(state, set_day):
    store(state, "a.txt", ["1 1 X"], 0, "p2: easy")
    Log(on_disk=True).add(Act.MISSED, puzzle())
    set_day(2)
    screen = first_board()
    keys = [re.findall(r"\[(.)\]", row) for row in screen.rows[16:20]]
    assert keys == [["l", "c"], ["p", "y"], ["r"], ["n"]]
    screen.click("Retry missed: 1")
    assert "Missed 1 of 1" in screen.text


def test_the_lessons_are_offered_until_all_are_done():
    for lesson in LESSONS[1:]:
        Log(on_disk=True).add(Act.LESSON, lesson=lesson.topic)
    screen = first_board()
    screen.press("l").type("5 2 O").press("escape").settle()
    assert "[c] Play the computer" in screen.text
    assert "[l]" not in screen.text


def test_the_first_frame_does_not_read_the_log(monkeypatch):
    Log(on_disk=True).add(Act.MISSED, puzzle())
    monkeypatch.setattr(Log, "read", lambda _: pytest.fail("the log was read"))
    screen = Screen(session=returning_player())
    assert "q quit" in screen.text


def test_stats_counts_the_clean_solves_of_each_tactic():
    for number, tactic in enumerate(["poisoned block", "open four", "poisoned block"]):
        Log(on_disk=True).add(Act.CLEAN, puzzle(number, tactic=tactic))
    said = another_run()("stats")
    assert "open four 1, double threat 0, poisoned block 2, block a four 0." in said
