"""Random keys, clicks, pastes and resizes through every view of every game."""

from itertools import cycle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from occurses import Game
from occurses.saves.files import Files
from occurses.tui.keys import SPELLINGS
from tests.helpers import SPECS, answer, random_game, spec_id
from tests.tui.screen import Screen

KEYS = [spellings[0] for spellings in SPELLINGS.values()] + list("xoXO urnhavtcpmybsgkdel#,.?:0159")
LINES = [":match", ":swap", ":opponent easy", ":players medium easy", ":game mnk 19,19,5", ":board"]
LINES += [":game morris adjacent", ":leave", ":resume", ":moves", ":puzzle easy", "1 1 x", "5 9"]
LINES += [":resign", ":games", ":learn 5", ":names 李雷,Zoe\u0301", ":position", "1 1 X, 2 2 O"]
VIEWS = ["", "?", "m", "v", "p", "a", "h", "n", ":"]

steps = st.one_of(
    st.sampled_from(KEYS),
    st.sampled_from(KEYS),
    st.sampled_from(LINES).map("{}\n".format),
    st.builds("\x1b[<0;{};{}M".format, st.integers(0, 90), st.integers(0, 30)),
    st.text(max_size=8).map("\x1b[200~{}\x1b[201~".format),
    st.text(max_size=4).filter(lambda text: "\x03" not in text),  # Ctrl-C ends the program
    st.tuples(st.integers(1, 45), st.integers(1, 150)),
)


@pytest.fixture(autouse=True)
def files_stay_in_scratch(tmp_path, monkeypatch):
    """Random keys reach Save, and may type any path. They reach Host too."""
    monkeypatch.setattr(Files, "typed", lambda _, name: str(tmp_path / name.encode().hex()[:99]))
    monkeypatch.setattr("occurses.network.opening.parse_address", lambda _: ("127.0.0.1", 0))


def known_styles():
    terminal = pytest.importorskip("occurses.tui.terminal", exc_type=ImportError)
    return {
        *terminal.UNCOLOURED,
        *(w + c for w in terminal.WEIGHTS for c in terminal.BASIC_COLOURS),
    }


@pytest.mark.sampled(1)
@pytest.mark.parametrize("spec", SPECS, ids=spec_id)
@settings(max_examples=9)
@given(
    st.sampled_from(VIEWS),
    st.integers(0, 40),
    st.booleans(),
    st.lists(steps, min_size=25, max_size=40),
)
def test_nothing_breaks(spec, view, length, ascii_only, steps):
    screen = (
        Screen(*spec, seconds=0.002, saves=True)
        .type(*random_game(spec, length, length).moves)
        .press(view)
    )
    screen.app.ascii_only = ascii_only
    for step, word in zip(steps, cycle(["yes", "no"])):
        was_asked = screen.session.question
        if isinstance(step, tuple):
            screen.app.size = step
        else:
            screen.app.feed(step)
            if len(step) > 1 or length % 2:  # Otherwise the next key follows with no pause.
                screen.app.feed("")
        screen.session.running = True
        if was_asked:  # It has had one random step, and now gets its answer.
            screen.spell_any_answer(word)
        if screen.session.request:
            screen.view.take(answer(screen.session))
        assert screen.text.isascii() or not ascii_only
        assert screen.styles("") <= known_styles()
        game = screen.session.mode.game
        replay = Game(*game.rules.spec, game.start)
        for move in game.moves:
            replay.play(move)
        assert (replay.position, replay.outcome) == (game.position, game.node.outcome)
    screen.session.close()
