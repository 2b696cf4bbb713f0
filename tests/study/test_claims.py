"""Every remark on many random games is checked against the board, by the rules alone."""

import re
from collections import Counter
from random import Random

import pytest

from occurses import Game
from occurses.coach.hints import hint_remark
from occurses.coach.inquiry import EngineQuestion, answer
from occurses.coach.move_phrases import purpose
from occurses.coach.remarks import Namer
from occurses.coach.steps import steps_of
from occurses.engine import AnalysisScope, Engine
from occurses.puzzles import feedback
from occurses.rules.notation import parse_move
from occurses.study.captions import mistake_steps
from occurses.study.mistake_phrases import mistake_made, move_explained
from occurses.study.review import Review
from occurses.study.story import how_it_was_won
from tests import claims
from tests.helpers import Talk, contest, from_position

MISSED_BLOCK = (
    "2 2 O, 3 3 O, 1 1 O, 4 4 X, 2 3 O, 2 1 X, 1 3 O, 4 3 X, "
    "1 4 O, 1 2 X, 4 2 X, 4 1 O, 0 5 O, 5 0 X, 3 2 O"
)


class Remarks:
    """The checks of all that is said about one game, with a count of the claims."""

    def __init__(self, game):
        self.game, self.rules, self.namer = game, game.rules, Namer(game.rules)
        self.checked = Counter()

    def board(self, node):
        return claims.board(node.position.cells, self.rules.rule == "exactly-five")

    def check(self, text, node):
        """Every move of the text is made at this node."""
        self.checked += claims.check(text, lambda _: self.board(node))

    def check_move_and_reply(self, text, node):
        """The text names the move that led to this node, and then perhaps a reply."""
        self.checked += claims.check(
            text, lambda move: self.board(node.previous if move == node.text else node)
        )

    def check_steps(self, steps):
        for step in steps:
            text = step.remark.said.aloud().replace("it builds four in the centre", "")
            self.checked += claims.check(text, lambda move, step=step: self.in_step(step, move))

    def in_step(self, step, move):
        """The board with the numbered ghost marks that come before this move."""
        ghosts = sorted(
            (int(sign.texts[1][0]), f"{square % 6} {square // 6} {sign.texts[0][0].upper()}")
            for (_, square), sign in step.remark.marks.signs.items()
            if sign.texts[-1][0].isdigit()
        )
        board, moves = self.board(step.board), [ghost for _, ghost in ghosts]
        for earlier in moves[: moves.index(move)] if move in moves else []:
            board = board.after(earlier)
        return board

    def check_mistake(self, review, mistake):
        node = mistake.node
        played, better = mistake_made(self.namer, review, mistake).split("; better is ")
        if avoided := re.search(r"avoids (.*)", better):
            self.check(f"{node.text} makes {avoided[1]}", node.previous)
            better = better.removesuffix(avoided[0])
        if named := re.search(rf"(?:allows|misses|with) {claims.TACTIC}", played):
            assert named[1] != "an unblocked four"
            assert not self.board(node).has_five or "loses at once" in played, played
            played = played.replace(named[0], "")
        self.check_move_and_reply(played, node)
        self.check(better, node.previous)
        self.check_steps(mistake_steps(self.rules, mistake))
        if mistake.allowed or node.outcome:
            refutation = mistake.allowed and mistake.allowed.analysis
            wrong = feedback.wrong(self.rules, node, mistake.goal, refutation)
            self.check_move_and_reply(f"{node.text}: {wrong.said.aloud()}", node)

    def check_hint(self, engine, node):
        found = answer(engine, EngineQuestion(node, AnalysisScope.LINE, 0.03))
        self.check(hint_remark(self.rules, found).said.aloud(), node)
        self.check_steps(steps_of(self.rules, found))

    def check_every_move(self, node):
        for move in self.rules.moves(node.position):
            told = purpose(self.namer, node.position, move)
            self.check(f"{self.namer.move(move)} {told}", node)

    def check_story(self):
        told = how_it_was_won(self.namer, self.game)
        if not told:
            return
        tactic, tracks = re.search(claims.TACTIC, told)[1], claims.tracks_in(told)
        last_reply = [node for node in self.game.line[1:] if node.position.side == 0][-1]
        faced, end = self.board(last_reply.previous), self.board(self.game.node)
        match tactic:
            case "an open four":
                is_true = all(map(faced.has_open_four, tracks))
            case "a double threat":
                is_true = len(tracks) > 1 and all(map(faced.finishers, tracks))
            case "a poisoned block":
                is_true = len(tracks) == 2 and set(tracks[0]) & set(tracks[1])
            case _:
                is_true = faced.can_be_held and any(map(end.five_on, tracks))
        assert is_true, (self.game.as_one_line, told)
        self.checked[tactic] += 1

    def check_all(self):
        engine, review = Engine(self.rules), Review([self.game], lambda: 0.03, 10)
        review.run(engine)
        for node in self.game.line[1:]:
            self.check(move_explained(self.namer, node), node.previous)
        for mistake in review.mistakes_in(self.game.line):
            self.check_mistake(review, mistake)
        for node in self.game.line[:-1][-6:]:
            self.check_hint(engine, node)
        for node in self.game.line[:-1][-3:]:
            self.check_every_move(node)
        self.check_story()
        return self.checked


def careless_game(rule, seed):
    players = Random(seed).choices(["easy", "medium", "hard"], k=2)
    return contest(("order-chaos", rule), players, seed)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("rule", ["five-or-more", "exactly-five"])
@pytest.mark.parametrize("first_seed", range(0, 40, 4))
def test_every_claim_is_true_of_the_board(rule, first_seed):
    checked = Counter()
    for seed in range(first_seed, first_seed + 4):
        checked += Remarks(careless_game(rule, seed)).check_all()
    assert {"makes", "blocks", "blocks_with"} <= set(checked)


def test_a_reply_that_makes_five_is_said_to():
    said = Talk(seconds=0.1)(f"position {MISSED_BLOCK}", "study", "go 14")
    assert "leaves the four on the diagonal from 5 0 to 0 5, and 3 2 O makes five" in said


@pytest.mark.parametrize(
    ("board", "move", "told"),
    [
        ("XX..XX/....../....../....../....../......", "2 0 X", "makes four X in row 0"),
        (".XXXX./....../OOO.../....../....../.....O", "3 2 O", "makes four O in row 2"),
    ],
    ids=["towards six", "beside an open four"],
)
def test_a_move_is_credited_with_its_own_four(board, move, told):
    game = Game(position=board)
    said = purpose(Namer(game.rules), game.position, parse_move(game.rules, game.position, move))
    assert said.startswith(told)


def test_a_four_that_was_left_is_not_named_if_another_line_has_won():
    game = from_position("XXXX../....../OOO.../....../....../.....O, 5 4 X, 3 2 O, 4 2 O")
    assert how_it_was_won(Namer(game.rules), game) == ""
