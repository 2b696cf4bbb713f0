"""The name of the way in which Order has won."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from occurses import Game
from occurses.coach.endings import ending_of
from occurses.coach.tactics import Tactic
from occurses.puzzles.course import LESSONS
from tests.helpers import CHAOS_WINS, DATA, Talk, contest, from_position, played, random_game
from tests.opponents import greedy
from tests.referee import naive_runs
from tests.tui.screen import Screen

SAMPLES = [line.split("\t") for line in (DATA / "tactics.tsv").read_text().splitlines()]
OPEN_FOUR, DOUBLE_THREAT, POISONED_BLOCK = (lesson.board for lesson in LESSONS[1:4])
WON_BY_DOUBLE_THREAT = f"{DOUBLE_THREAT}, 4 1 X, 5 1 O, 4 0 X"


@pytest.mark.parametrize(("name", "moves"), SAMPLES)
def test_the_sample_games_get_their_names(name, moves):
    game = played(moves.split(", "))
    assert ending_of(game).tactic.value == name


@pytest.mark.parametrize(
    ("game", "name"),
    [
        (WON_BY_DOUBLE_THREAT, "double threat"),
        (f"{DOUBLE_THREAT}, 4 1 X, 5 1 X", "double threat"),  # Chaos completes the five.
        (f"{POISONED_BLOCK}, 5 1 X, 4 1 O, 4 0 O", "poisoned block"),
        (f"{POISONED_BLOCK}, 5 1 X, 0 0 O, 4 1 X", "poisoned block"),
        (f"{OPEN_FOUR}, 0 2 X, 4 2 X", "block a four"),
        (f"{OPEN_FOUR}, 4 2 X, p2 resigns", "open four"),
        (f"{OPEN_FOUR}, 0 2 X, p2 resigns", None),
        (f"{OPEN_FOUR}, 0 0 O, 4 2 X, 5 2 X", None),  # Chaos has made the four itself.
        (f"{OPEN_FOUR}, 4 2 X", None),
        ("XXXX../OO..../....../....../....../......, 4 0 X", None),
        (", ".join(CHAOS_WINS), None),
    ],
)
def test_the_name_of_an_ending(game, name):
    ending = ending_of(from_position(game))
    assert (ending and ending.tactic.value) == name


@pytest.mark.parametrize(
    ("interlude", "name"), [("", "poisoned block"), ("0 5 X, 2 5 O, ", "open four")]
)
def test_a_forced_block_decides_the_game_if_chaos_had_no_free_move_after_it(interlude, name):
    board = "....../OXXX../....O./....O./....../......"
    game = from_position(f"{board}, 5 1 X, 4 1 O, {interlude}4 4 O, 4 0 X, 4 5 O")
    assert ending_of(game).tactic.value == name


def test_a_block_that_the_five_uses_is_poisoned_even_if_a_safe_one_was_there():
    """Under exactly-five, 0 1 X would have stopped the four as well."""
    board = "....../.XXX../....O./....O./....O./O...X."
    game = from_position(f"{board}, 5 1 X, 4 1 O, 4 0 O", "order-chaos", "exactly-five")
    assert ending_of(game).tactic is Tactic.POISONED_BLOCK


def test_other_games_have_no_names():
    game = played("1259467", "tictactoe")
    assert ending_of(game) is None


def has_five(rules, cells):
    return bool(naive_runs(rules.grid.split(cells), 5, rules.rule == "exactly-five"))


def placed(cells, square, mark):
    return cells[:square] + mark + cells[square + 1 :]


def moves_on(cells):
    return [(square, mark) for square, cell in enumerate(cells) if cell == "." for mark in "XO"]


def finishers(rules, cells):
    return {move for move in moves_on(cells) if has_five(rules, placed(cells, *move))}


def is_safe(rules, cells):
    return not (has_five(rules, cells) or finishers(rules, cells))


def names_that_fit(game):
    """Apply each definition to the letter, with a referee that shares no code with the rules."""
    rules, replies = game.rules, game.line[2::2]
    faced, names = replies[-1].parent.position.cells, set()
    threats = finishers(rules, faced)
    gaps = {square for square, _ in threats}
    stops = [
        move for move in moves_on(faced) if not still_open(rules, placed(faced, *move), threats)
    ]
    can_be_stopped = any(is_safe(rules, placed(faced, *move)) for move in stops)
    texts = ["".join(faced[square] for square in track) for track in rules.grid.tracks]
    if threats and can_be_stopped and still_open(rules, replies[-1].position.cells, threats):
        names.add("block a four")
    if {".XXXX.", ".OOOO."} & set(texts):
        names.add("open four")
    if len(gaps) > 1 and not stops:
        names.add("double threat")
    if threats and not can_be_stopped and (stops or len(gaps) == 1):
        names.add("poisoned block")
    five = {rules.grid.square(*point) for run in game.outcome.runs for point in run}
    for node in replies:
        if node.move.square in five:
            earlier = finishers(rules, node.parent.position.cells)
            if earlier and not still_open(rules, node.position.cells, earlier):
                names.add("poisoned block")
    return names


def still_open(rules, cells, threats):
    """Whether there is a five, or one of these moves still makes one."""
    open_ones = (move for move in threats if cells[move[0]] == ".")
    return has_five(rules, cells) or any(has_five(rules, placed(cells, *m)) for m in open_ones)


def generated_game(rule, seed):
    """Between careless players, or from a lesson's position with a random defence."""
    random = Random(seed)
    if seed % 4 == 0:
        return random_game(("order-chaos", rule), seed)
    if seed % 4 == 1:
        game = Game(rule=rule, position=DOUBLE_THREAT)
        while not game.outcome:
            player = greedy(1 if game.turn == "p1" else 100)
            game.play(game.after(player(game, random)).text)
        return game
    return contest(("order-chaos", rule), (greedy(4), greedy(random.choice([0, 4, 300]))), seed)


@pytest.mark.exhaustive
def test_every_name_is_true_and_none_is_left_out():
    named = Counter()

    @settings(max_examples=80)
    @given(st.sampled_from(["five-or-more", "exactly-five"]), st.integers(0, 10**6))
    def check(rule, seed):
        game = generated_game(rule, seed)
        ending = ending_of(game)
        fitting = names_that_fit(game) if game.outcome.result == "p1" else set()
        assert ending.tactic.value in fitting if fitting else ending is None
        named[ending and ending.tactic] += 1

    check()
    assert set(named) == {*Tactic, None}


def test_the_story_starts_with_the_name_and_draws_its_lines():
    screen = Screen(seconds=0.01).type(f":position {WON_BY_DOUBLE_THREAT}")
    screen.press("v").settle()
    caption, strokes = screen.session.scene().caption, screen.session.scene().marks.strokes
    assert caption.text.startswith("Order won with a double threat, in this column and this row.")
    assert [stroke.squares for stroke in strokes] == [range(4, 29, 6), range(7, 12)]


def test_the_story_draws_nothing_on_the_first_board():
    screen = Screen(seconds=0.01).type(f":position {WON_BY_DOUBLE_THREAT}")
    screen.press("v", "home").settle()
    assert "Order won with a double threat. " in screen.message
    assert not screen.session.scene().marks.strokes


@pytest.mark.parametrize("key", ["escape", "n"])
def test_one_key_opens_the_lesson_and_it_returns_to_the_study(key):
    screen = Screen(seconds=0.01).type(f":position {WON_BY_DOUBLE_THREAT}").press("v").settle()
    study = screen.text
    screen.press("e")
    assert "Lesson 3 of 8" in screen.text
    screen.press(key).settle()
    assert screen.text == study


@pytest.mark.parametrize(
    "name", [tactic.value for tactic in Tactic if "double" not in tactic.value]
)
def test_a_listener_hears_the_name_and_can_take_its_lesson(name):
    talk = Talk(seconds=0.001)
    story = talk(f"position {dict(SAMPLES)[name]}", "study")
    talk("lesson")
    assert story.startswith("Order won with ")
    assert name in story
    assert name.capitalize() in talk.scene.notes
