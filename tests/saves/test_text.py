import pytest
from hypothesis import given
from hypothesis import strategies as st

from occurses.record import PLAYERS, Record
from occurses.rules import Refusal
from occurses.saves.text import dump, parse
from tests.helpers import DATA, ORDER_WINS, SPECS, played, random_game

CLEAN = dump(Record(played(["1 2 X", "3 3 O"], "order-chaos", "exactly-five"), ("human", "hard")))
TEXT = CLEAN.decode()
HEADER = TEXT[: TEXT.index("1 2 X")]

# Every later version must open these files as they are. Add to them; never change them.
RELEASED = {
    "order-chaos": (
        "exactly-five",
        ("human", "expert"),
        "....../....../.X..../...O../....../......",
    ),
    "match": ("five-or-more", ("hard", "human"), "....../....../..O.../....../....../......"),
    "tictactoe": ("wild", ("easy", "human"), "---/-X-/0X-"),
    "mnk": (None, ("human", "medium"), "X.........../...........O"),
    "morris": ("adjacent", ("human", "human"), ".OX/.XO/OX."),
}


@pytest.mark.parametrize("name", RELEASED)
def test_format_1_opens_whole(name):
    record = parse((DATA / "format-1" / f"{name}.txt").read_bytes())
    assert (record.game.rules.rule, record.seats, "/".join(record.game.board)) == RELEASED[name]
    assert record.match == (name == "match")
    assert not record.match or record.first_round.moves == ORDER_WINS


@given(st.sampled_from(SPECS), st.integers(0, 99), st.tuples(*[st.sampled_from(PLAYERS)] * 2))
def test_any_game_survives_saving(spec, seed, seats):
    game = random_game(spec, seed, seed)
    record = parse(dump(Record(game, seats)))
    assert record.game.rules.spec == game.rules.spec and record.seats == seats
    assert (record.game.moves, record.game.outcome) == (game.moves, game.outcome)


@pytest.mark.parametrize(
    "data",
    [
        *[TEXT.replace("\n", end).encode() for end in ("\r\n", "\r", "\r\r\n", " \t\n\n  ")],
        *[
            TEXT.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ],
        *[text.encode() for text in (TEXT.upper(), TEXT.lower(), TEXT.strip(), TEXT + "Q\n\n")],
        *[TEXT.replace(" ", blank).encode() for blank in ("\t", "   ", "\xa0")],
        TEXT.replace("# ", "#").replace(": ", " : ").encode(),
        f"# Zoé's game: a good one\n{TEXT}# game: over\n".encode("cp1252"),
        f"{HEADER}1. 1 2 X # bold\n2) 3 3 O\n".encode(),
        f"{HEADER} 1. 1 2 X   2. 3 3 O\n\x1a".encode(),
    ],
)
def test_files_as_people_save_them(data):
    assert dump(parse(data)) == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no saved game"),
        (TEXT + "1 2 O\n", "line 9: 1 2 already holds X"),
        (TEXT + "q\n4 4 X\n", "line 9: a move is"),
        ("\n".join([*ORDER_WINS, "2 2 X"]), "line 10: the game is over"),
        ("# game: chess\n# format: 2\nnew things", "line 2: format 2 needs a newer occurses"),
        ("# format: one", "line 1: unknown format"),
        ("# game: chess", "line 1: there is no game 'chess'"),
        ("# game: morris\n# rule: wild", "line 2: morris has no rule"),
        ("# game: mnk\n# size: 99,9,5", "line 2: a board has 1 to 19"),
        ("# game: mnk\n# game: morris", "line 2: line 1 gives another game"),
        ("# p2: robot", "line 1: a player is one of"),
        ("# match: maybe", "line 1: match is yes or no"),
        ("# match: yes\n# round one: 1 1 X", "line 2: round one must be a finished game"),
    ],
)
def test_a_wrong_file_gets_its_line_and_cause(text, message):
    with pytest.raises(Refusal, match=message):
        parse(text.encode())


def test_a_long_run_of_carriage_returns_is_so_many_lines():
    with pytest.raises(Refusal, match="line 900001: "):
        parse(b"\r" * 900_000 + b"nonsense")


def test_flags_name_the_game_of_bare_moves_but_never_override_a_header():
    assert parse(b"5\n7\n", ("tictactoe", None, None)).game.moves == ["1 1 X", "0 2 0"]
    with pytest.raises(Refusal, match="line 3: the rule here is exactly-five"):
        parse(CLEAN, (None, "five-or-more", None))
