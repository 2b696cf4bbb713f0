"""Every hint, caption, step and verdict can be read at a glance, at 80x24."""

import re
from itertools import product
from random import Random

import pytest

from occurses.coach.endings import Pattern
from occurses.coach.hints import hint_remark
from occurses.coach.inquiry import EngineAnswer, EngineQuestion
from occurses.coach.mistakes import Goal, Mistake
from occurses.coach.reasons import Point, Reason
from occurses.coach.tactics import Tactic
from occurses.engine import Analysis, AnalysisScope, Five
from occurses.players import Person
from occurses.study.captions import on_mistake
from occurses.study.review import Review
from occurses.tui.frame import wrap
from tests.helpers import SPECS, contest, played, spec_id
from tests.opponents import OPPONENTS
from tests.study.helpers import MOVE, glance
from tests.tui.screen import Screen

DEFENCES = [f":puzzle chaos {kind}" for kind in ("hard", "double threat", "poisoned block")]
LONG_NAMES = Person("W" * 40), Person("李" * 40)


def walk(screen):
    """Check every step of `why`, if it has any here."""
    under = screen.session.overlay
    if screen.press("w").settle().session.overlay is under:
        return
    steps = re.search(r"step 1 of (\d+)", screen.text)
    for _ in range(int(steps[1]) if steps else 1):
        glance(screen)
        screen.press("w") if steps else None
    screen.press("escape")


def go_over(game):
    """Study a game, with a hint now and then, and retry its mistakes with random moves."""
    screen, random = Screen(*game.rules.spec, seconds=0.02), Random(0)
    screen.type(f":position {game.as_one_line}").session.mode.record.replace_players(LONG_NAMES)
    glance(screen.press("v").settle())
    for _ in range(3):
        if not screen.press("t").settle().view.messages:
            glance(screen)
            walk(screen)
    screen.press("home")
    for ply in range(1, game.ply + 1):
        glance(screen.press("r").settle())
        if ply % 3 == 0 and ply < game.ply:
            glance(screen.press("h").settle())
            walk(screen)
    if "Mistake 1 of" in screen.press("y").text:
        for move in random.sample(screen.session.mode.game.legal_moves, 2):
            glance(screen)
            glance(screen.type(move).settle())
            walk(screen)
            screen.press("u")


@pytest.fixture(autouse=True)
def quick_judge(monkeypatch):
    monkeypatch.setattr("occurses.puzzles.judge.PATIENCE", 0.05)


@pytest.mark.exhaustive
@pytest.mark.parametrize("rule", ["five-or-more", "exactly-five"])
@pytest.mark.parametrize("seed", range(12))
def test_order_and_chaos(rule, seed):
    players = Random(seed).choices(list(OPPONENTS.values()), k=2)
    go_over(contest(("order-chaos", rule), players, seed))


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    "spec", [s for s in SPECS if s[0] != "order-chaos" and s[2] != (1, 1, 1)], ids=spec_id
)
@pytest.mark.parametrize("seed", range(2))
def test_the_other_games(spec, seed):
    go_over(contest(spec, ("medium", "easy"), seed, 0.05))


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    "line",
    [
        *(f":learn {number}" for number in range(8, 0, -1)),
        ":puzzle easy",
        ":puzzle medium",
        *DEFENCES,
    ],
)
def test_lessons_and_puzzles(line):
    screen, random = Screen(seconds=0.2, has_screen=True).type(line).settle(), Random(0)
    for move in random.sample(screen.session.mode.game.legal_moves, 3):
        glance(screen)
        glance(screen.type(move).settle())
        walk(screen)
        screen.press("u")
    while "Your move" in screen.text:
        hint = glance(screen.press("h").settle().press("h").settle())
        glance(screen.type(re.search(MOVE, hint)[0]).settle())
    assert "Solved" in screen.text
    walk(screen)


@pytest.mark.parametrize("point", Point)
@pytest.mark.parametrize("spec", [("order-chaos",), ("mnk",)], ids=spec_id)
def test_the_longest_wording_of_every_reason_fits(spec, point, monkeypatch):
    """Generated games seldom bring the longest names, counts and reasons together."""
    game = played(["5 5 X" if spec == ("order-chaos",) else "12 12 X"], *spec)
    rules, (start, node) = game.rules, game.line
    column, rising, falling = (
        Five(next(line for line in rules.grid.lines if line.step == rules.grid.columns + more), "O")
        for more in (0, -1, 1)
    )
    has_one_line = point in (
        Point.COMPLETES,
        Point.OPEN_FOUR,
        Point.THREAT,
        Point.HELPS,
        Point.UNLIKE_ENDS,
    )
    reasons = [Reason(point, (rising,), 3, is_open_three=True)]
    if point in (Point.DOUBLE_THREAT, Point.POISONED_BLOCK):
        reasons = []
    if not has_one_line and (rules.either_mark or point is not Point.POISONED_BLOCK):
        reasons += [Reason(point, (rising, other), 3) for other in (column, falling)]
    found = EngineAnswer(
        EngineQuestion(start, AnalysisScope.LINE), Analysis("p2", (node.move,), 2, 9)
    )
    review = Review([game], lambda: 1, 1)
    if spec == ("order-chaos",):
        monkeypatch.setattr(Mistake, "pattern", lambda *_: Pattern(Tactic.POISONED_BLOCK, ()))
    for reason in reasons:
        monkeypatch.setattr(
            "occurses.coach.move_phrases.main_reason", lambda *_, reason=reason: reason
        )
        monkeypatch.setattr(
            "occurses.study.mistake_phrases.difference", lambda *_, reason=reason: reason
        )
        remarks = [hint_remark(rules, found)]
        for result, moves in product(("p1", "p2"), (4, None)):
            mistake = Mistake(node, Goal(result, 6), found, None, moves)
            remarks.append(on_mistake(rules, review, mistake, is_ahead=True))
        for said, _ in remarks:
            assert len(wrap(said.on_screen(lambda _: "[w]"), 78)) <= 2, said.text
