"""Every command and key, in every mode, over every kind of game. crossing.py has the checks.

Between the random commands it backs up, restores, duplicates and renames saves, and leaves a
finishing game's old file behind as a kill would. OCCURSES_RUNS=500 makes it run for longer.
"""

import os
import tempfile
from functools import cache
from itertools import product
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from occurses import Game
from occurses.coach.inquiry import EngineQuestion
from occurses.engine import AnalysisScope
from occurses.players import Level, parse_player
from occurses.puzzles.course import LESSONS
from occurses.puzzles.judge import judge
from occurses.puzzles.making import Recipe
from occurses.record import Record
from occurses.rules.notation import format_board, format_move
from occurses.session.question import YesOrNo
from tests.crossing import COMMANDS, FORMS, KEYS, Pair, Program, StateFolder, check_the_list, forms
from tests.helpers import ORDER_WINS, legal_moves, make_puzzle, play_randomly, random_game

SPECS = [("tictactoe", rule, None) for rule in ("normal", "misere", "wild")]
SPECS += [("order-chaos", rule, None) for rule in ("five-or-more", "exactly-five")]
SPECS += [("mnk", None, (4, 3, 3)), ("morris", "adjacent", None)]
SEATS = [("human", "human"), ("human", "easy"), ("medium", "human"), ("easy", "easy")]
RECORD_STEPS = [
    *[["new"], ["resign", "new"], ["game tictactoe"], ["resume"], ["undo"], ["undo", "redo"]],
    *[["save a.txt"], ["overwrite a.txt"], ["load a.txt"], ["load a.txt", "note mine"]],
    *[["opponent easy"], ["undo", "swap"], ["names ann,BEN"], ["names Ann,Ben"]],
    *[["games", "open 2", "leave", "undo"], ["games", "select 2", "delete", "yes", "leave"]],
    *[["study", "back", "continue easy"], ["study", "back", "9", "promote", "yes", "leave"]],
    ["game tictactoe", "match", *"14253", "new", *"14297", "end"],
]
RUNS = int(os.environ.get("OCCURSES_RUNS", 25))  # of the machine, for each kind of start
judgements = {}


@cache
def quick_puzzle(parity):
    return make_puzzle(Recipe(str(parity), "easy", side=parity))


def quick_search(recipe, number, cancelled):
    return quick_puzzle(sum(recipe.seed.encode()) % 2)


def quick_judge(engine, node, goal, is_known, stop):
    """A try is searched until it is proven, which is too slow to do twice."""
    if (key := (engine.rules, node.parent.position, node.move, goal, is_known)) not in judgements:
        judgements[key] = judge(engine, node, goal, is_known, stop)
    ruling = judgements[key]
    return ruling._replace(
        reply=ruling.reply._replace(question=EngineQuestion(node, AnalysisScope.LINE))
    )


@pytest.fixture(autouse=True)
def fenced_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.setattr("occurses.puzzles.ladder.search_game", quick_search)
    monkeypatch.setattr("occurses.puzzles.attempt.judge", quick_judge)
    monkeypatch.setattr("occurses.puzzles.judge.PATIENCE", 0.2)
    monkeypatch.setattr("occurses.network.opening.parse_address", lambda _: ("127.0.0.1", 0))


def afresh(parent):
    """A folder for one run's own files and saves."""
    os.chdir(folder := tempfile.mkdtemp(dir=parent))
    os.environ["XDG_STATE_HOME"] = folder


def record_of(spec, marks, moves, seats, rounds):
    """From a position with so many marks, and perhaps in round two of a match."""
    start, random = random_game(spec, marks, marks), Random(moves)
    game = Game(*spec, format_board(start.rules, start.position))
    record = Record(game, tuple(map(parse_player, seats)), match=rounds > 0)
    if rounds == 2:
        while not game.outcome:
            play_randomly(game, random)
        record.start_second_round()
    while record.game.ply < moves and not record.game.outcome:
        play_randomly(record.game, random)
    for each in record.rounds:
        each.mark_played()
    return record


class Machine(RuleBasedStateMachine):
    """Most choices come from one seed, since hypothesis's own would favour a few commands."""

    def __init__(self, folder, is_linked, rounds, ran):
        super().__init__()
        afresh(folder)
        self.is_linked, self.rounds, self.ran, self.programs = is_linked, rounds, ran, []

    @initialize(seed=st.integers())
    def start(self, seed):
        self.random = random = Random(seed)
        choices = map(random.choice, (SPECS, (0, 0, 1, 2), (0, 3, 99), SEATS))
        record = record_of(*choices, self.rounds)
        self.pair = Pair(record) if self.is_linked else None
        self.programs = self.pair.programs if self.pair else [Program(record)]
        self.folder = StateFolder(self.programs[0].referee, random)

    def pick(self):
        """A program, after its computer and its link have had a little time, or none."""
        for sender in self.random.choices((0, 1), k=self.random.choice((0, 1, 6))):
            if self.pair:
                self.pair.deliver(sender)
        program = self.random.choice(self.programs)
        program.work(self.random.choice((0, 1, 9)))
        return program

    @rule()
    def any_line(self):
        self.pick().type(self.random.choice(FORMS))

    @rule()
    def any_key(self):
        self.pick().screen.press(self.random.choice(KEYS))

    @rule()
    def a_question_and_its_answer_in_full(self):
        self.pick().screen.press(self.random.choice("nuldkf"))
        self.pick()
        for program in self.programs:
            program.screen.spell_any_answer(self.random.choice(["yes", "no"]))

    @rule(count=st.integers(1, 4))
    def commands_on_offer(self, count):
        for _ in range(count):
            self.command(self.pick(), own=self.random.random() < 0.6)

    def command(self, program, own):
        """`own` keeps to those of the mode on top."""
        session = program.session
        offered = session.offered()
        owned = [each for each in offered if each in (*YesOrNo.commands, *session.mode.commands)]
        command = self.random.choice(owned if own and owned else offered)
        self.ran.add(command.usage)
        program.type(self.random.choice(forms(command)[:-2]))

    @rule(count=st.sampled_from([1, 2, 9]))
    def moves(self, count):
        for _ in range(count):
            self.move(self.pick())

    @rule(tries=st.integers(0, 2))
    def a_look_back(self, tries):
        program = self.pick()
        for line in self.random.choice([["review"], ["review", "back"], ["games"]]):
            program.type(line)
        if self.random.random() < 0.3:
            program.work(40)
            program.type("retry")
        for _ in range(tries):
            self.move(program)
        for _ in range(2):
            self.command(program, own=True)

    @rule()
    def to_the_end(self):
        for _ in range(9):
            if not (program := self.pick()).session.mode.game.outcome:
                self.move(program)

    @rule(count=st.integers(1, 3))
    def steps_that_bear_on_the_record(self, count):
        for _ in range(count):
            program = self.pick()
            for line in self.random.choice(RECORD_STEPS):
                program.type(line)
            self.move(program)

    @rule(count=st.integers(1, 3))
    def copies_of_the_saves(self, count):
        folder = self.folder
        for _ in range(count):
            self.random.choice([folder.back_up, folder.restore, folder.duplicate, folder.rename])()
            self.programs[0].referee.check()
            self.move(self.pick())

    @rule()
    def two_computers_that_sync(self):
        """Both go on from one backup, and then one's folder is copied over the other's."""
        if self.pair:
            return
        shared = self.folder.back_up()
        self.to_the_end()
        theirs = self.folder.back_up()
        self.folder.exchange_for(shared)
        self.start_again()
        self.to_the_end()
        self.folder.restore(theirs)
        self.programs[0].referee.check()

    @rule()
    def a_kill_between_the_two_steps_of_finishing(self):
        """The new save is written, and the program never gets to remove the old one."""
        for _ in range(9):
            program = self.pick()
            with patch("occurses.saves.autosave.os", wraps=os, remove=lambda _: None):
                self.move(program)
            if program.session.play.record.finished:
                break
        self.start_again()

    def start_again(self):
        """Give up the running program, unless it is linked to another, and resume in a new one."""
        if not self.pair:
            (old,) = self.programs
            old.close()
            self.programs = [Program(Record(Game("tictactoe")), referee=old.referee)]
            self.programs[0].type("resume")

    def move(self, program):
        program.type(self.random.choice(legal_moves(program.session.mode.game) or ["0 0 X"]))

    @invariant()
    def the_screen_draws_and_linked_games_agree(self):
        for program in self.programs:
            assert "q quit" in program.screen.text or program.screen.view.editor.text
        if self.programs and self.pair:
            self.pair.check()

    @invariant()
    def the_list_shows_everything_once(self):
        check_the_list()

    def teardown(self):
        for program in self.programs:
            program.close()


@pytest.mark.exhaustive
@pytest.mark.parametrize(("is_linked", "rounds"), list(product([False, True], [0, 1, 2])))
def test_whatever_is_done_the_game_stays_sound(is_linked, rounds, tmp_path):
    ran = set()
    run_state_machine_as_test(
        lambda: Machine(tmp_path, is_linked, rounds, ran),
        settings=settings(max_examples=RUNS, stateful_step_count=25, phases=[Phase.generate]),
    )
    assert len(ran) > 15


WON = [*"5219743"]
SITUATIONS = {
    "a new game": [],
    "a finished game": WON,
    "a resigned game": ["5", "resign"],
    "a hint": ["5", "hint"],
    "the values": ["5", "all"],
    "a paused game": ["5", "1", "players easy easy", "undo"],
    "between rounds": ["match", *WON],
    "a decided match": ["match", *"14253", "new", *"14297"],
    "an ended match": ["match", *"14253", "new", *"14297", "end"],
    "a study": [*WON, "review", "turning"],
    "another try": [*WON, "review", "retry"],
    "a walk": ["5", "2", "hint", "why"],
    "pairs": ["game order-chaos", f"position {LESSONS[-1].board}", "why", "0 4 O"],
    "the last lesson": ["learn 8", "0 4 O"],
    "a side line": ["5", "resign", "review", "back", "1"],
    "a question": ["5", "review", "1", "delete"],
    "playing on": [*WON, "review", "back", "continue easy"],
    "a lesson": ["learn 2"],
    "a failed puzzle": ["learn 3", "4 0 X"],
    "a named ending": ["game order-chaos", *ORDER_WINS, "review"],
    "its lesson": ["game order-chaos", *ORDER_WINS, "review", "lesson"],
    "a missed puzzle": ["puzzle easy", "hint", "hint"],
    "the list": ["5", "new", "1", "games"],
    "an empty list": ["5", "new", "games", "delete", "yes"],
    "an invitation": ["host"],
    "three wins": ["opponent easy", *["new", "4", "5", "6"] * 3],
}
LINKED = {"a link": [], "a request": ["5", "undo"], "a linked study": ["resign", "review"]}


def first_free_square(level, turn, stop):
    return format_move(turn.rules, turn.rules.moves(turn.node.position)[0])


def reach(situation):
    """The programs, of which the last is in that situation."""
    record = Record(Game("tictactoe"))
    pair = Pair(record) if situation in LINKED else None
    programs = pair.programs if pair else [Program(record)]
    for line in (SITUATIONS | LINKED)[situation]:
        programs[-1 if line == "review" else 0].type(line)
        assert not any(each.was_refused for each in programs)
        with patch.object(Level, "choose", first_free_square):
            programs[0].work(0 if line.startswith("players") else 99)
        if pair:
            pair.deliver(0)
    return programs


@pytest.mark.sampled(1)
@pytest.mark.parametrize("situation", SITUATIONS | LINKED)
def test_every_form_of_every_command_has_its_effect_or_is_refused(situation, tmp_path):
    programs = []
    for form in FORMS:
        if not programs:
            afresh(tmp_path)
            programs = reach(situation)
        program = programs[-1]
        offered = {name for c in program.session.offered() for name in (c.name, *c.aliases.split())}
        program.type(form)
        if not program.was_refused:
            assert form.split()[0] in offered
            assert program.screen.text
            program.work(3)
            while programs:
                programs.pop().close()
    for program in programs:
        program.close()


@pytest.mark.exhaustive
def test_the_situations_between_them_offer_every_command(tmp_path):
    offered = []
    for situation in SITUATIONS | LINKED:
        afresh(tmp_path)
        programs = reach(situation)
        offered += programs[-1].session.offered()
        for program in programs:
            program.close()
    declared = {command.usage for command in COMMANDS}
    assert {command.usage for command in offered} == declared - {"missed"}  # It needs a next day.
