import string
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from occurses.players import KINDS, Person, parse_name, parse_player
from occurses.record import Record
from occurses.rules import Refusal
from occurses.rules.tokens import typed_move
from occurses.saves import read_game
from occurses.saves.limits import MAX_MOVES, MAX_NESTING
from occurses.saves.writer import dump
from tests.helpers import (
    ORDER_WINS,
    SPECS,
    from_position,
    kinds,
    lines,
    played,
    random_game,
    random_tree,
    tree,
)

EXACT = ("order-chaos", "exactly-five")
CLEAN = dump(
    Record(played(["1 2 X", "3 3 O"], *EXACT), (parse_player("human"), parse_player("hard")))
)
TEXT = CLEAN.decode()
HEADER = TEXT[: TEXT.index("1 2 X")]


@given(st.sampled_from(SPECS), st.integers(0, 99), st.tuples(*[st.sampled_from(KINDS)] * 2))
def test_any_game_survives_saving(spec, seed, seats):
    game = random_game(spec, seed, seed)
    record = read_game(dump(Record(game, tuple(map(parse_player, seats)))))
    assert record.game.rules.spec == game.rules.spec
    assert kinds(record) == seats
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
        *[
            f"{HEADER}{moves}".encode()
            for moves in [
                "1. 1 2 X\n1. 3 3 O",
                "1. 1 2 X\n3 3 O",
                "0. 1 2 X\n1. 3 3 O",
                "2. 3 3 O\n1. 1 2 X",
                "1. 1 2 X 3 3 O",
                "1 2 X, 3 3 O.",
                "1,2,X\n3,3,O",
                "1,2,X,3,3,O",
                '"1, 2 X"\n3 3, o',
                "12x\n33o\n# name: Morris",
                "x 1 2\no 3 3",
                "x 1 2 o 3 3",
                "12x33o",
                "(1, 2, X)\n(3, 3, O)",
                "(1,2,X) (3,3,O)",
                "(1,2) x\no (3, 3)",
                "1;2;X;;\n;;;;\n3;3;O;;",
                '"1","2","X"\n"3","3","O"',
                "1. 1 2 X!\n2: 3 3 O?!\n3)",
                "x,y,t\n1,2,X\n3,3,O",
                "```\n1 2 X\n---\n3 3 O\n```",
                "6 x 6 at 10 o'clock\n25 12 2026 at 19:30\n1 2 X\n3 3 O",
                "Order wins\n1 2 X\n3 3 O",
                "Moves\n-----\n► 1. 1 2 X ??\n  2. 3 3 O +",
                "1 2 X\n# 2 2 X\n3 3 O\n# note: a good game",
                "1. 1 2 X\n# 2. 2 2 X\n3. 3 3 O",
                "1. 1 2 X\n#2. 2 2 X\n2. 3 3 O",
                "# begun: ten o'clock\n# rules: we forgot some\n1 2 X\n3 3 O\n# match: a close one",
            ]
        ],
        f"Ann and Ben, 24 December 2026\n=====\n{TEXT}".encode(),
        f"1 2 X\n3 3 O\n{HEADER}".encode(),
        f"{HEADER}{TEXT}".encode(),
        f"Партия\n{TEXT}".encode("cp1251"),
        *[
            "".join(wrapping.format(line) for line in TEXT.splitlines()).encode()
            for wrapping in ("> {}\n", ">> {}\n>\n", '"{}"\n', "{},,\r\n", '"{}";;\n')
        ],
        f"{HEADER}1. 1 2 X # bold\n2) 3 3 O\n".encode(),
        f"{HEADER} 1. 1 2 X   2. 3 3 O\n\x1a".encode(),
    ],
)
def test_files_as_people_save_them(data):
    record = read_game(data)
    assert (record.game.rules.spec[:2], kinds(record)) == (EXACT, ("human", "hard"))
    assert record.game.moves == ["1 2 X", "3 3 O"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        (TEXT + "1 2 O\n", "line 10: 1 2 already holds X"),
        (TEXT + "q\n4 4 X\n", "line 10: a move is"),
        ("\n".join([*ORDER_WINS, "2 2 X"]), "line 10: the game is over"),
        ("# game: chess\n# format: 3\nnew things", "line 2: format 3 needs a newer occurses"),
        ("# format: one", "line 1: unknown format"),
        ("# game: chess", "line 1: there is no game 'chess'"),
        ("# game: morris\n# rule: wild", "line 2: morris has no rule"),
        ("# game: mnk\n# size: 99,9,5", "line 2: a board has 1 to 19"),
        ("# game: mnk\n# game: morris", "line 2: line 1 gives another game"),
        ("a shopping list\nmilk", "line 1: this is no game"),
        ("3. 1 2 X\n4. 3 3 O", "line 1: move number 3 is out of turn"),
        ("1. 1 2 X\n2. 2 2 X\n4. 3 3 O", "line 3: move number 4 is out of turn"),
        ("1. 1 2 X\n2. 2 2 X\n1. 3 3 O\n2. 4 4 O", "line 3: move number 1 is out of turn"),
        (TEXT + TEXT.replace("1 2", "4 4").replace("3 3", "5 5"), "line 10: a second game"),
        ("1 1 X\n???\n2 2 X", "line 2: a move is"),
        ("# game: tictactoe\n1. 5\n2.", "line 3: a move is"),
        (lines([*ORDER_WINS, "P2 WINS"]), "line 10: the moves above end otherwise"),
        (lines([*ORDER_WINS, "P1 WINS", "2 2 X"]), "line 11: the game has ended"),
        (TEXT + "DRAW", "line 10: the moves above do not finish"),
        *[(f"{typo}\n1 1 X", "line 1: ") for typo in ["2 2 Z", "Order: 2 2 X", "..X...", "2 2 XX"]],
        *[
            (f"# format: 2\n2 2 X{side_line}3 3 O", "line [23]: .*in square brackets")
            for side_line in (" (3 2 O) ", "\n(3 2 O)\n", " (3 2 O, 1 1 X) ", "\n(\n3 2 O\n)\n")
        ],
        ("# game: tictactoe\n5 (1) 9", "line 2: .*in square brackets"),
        ("# game: morris\n1, 5, 3, 4, 8, 7\n1 2 (2 1)", "line 3: .*in square brackets"),
        ("Ann: X 2 2\nO 3 3", "line 1: a move is"),
        ("Ann: 2 2\n3 3 O", "line 1: a move is"),
        *[
            (f"# game: tictactoe\n{first}\n1", "line 2: a move is")
            for first in ("5? too early", "Ann: 5", "Ann X 5", "5 7", "1 1 X 2.")
        ],
        *[(f"# game: tictactoe\n5\n{last}", "line 3: a move is") for last in ("1 0 q", "q\n1")],
        ("# game: tictactoe\n# rule: wild\n1x2 X", "line 3: a move is"),
        ("1 1 X, 2 2 O, 1 1 O", "line 1: move 3: 1 1 already holds X"),
        ("9,2,X,3,3,O", "line 1: columns run from 0 to 5"),
        ("X...../" * 5 + "......\n3 3 O", "line 1: a board goes after '# start:'"),
        ("# rule: exactly-five\n## Rules = five or more", "line 2: line 1 gives another rule"),
        ("Tic-tac-toe\n5\n7", "line 2: a move is.*Notice: line 1 looks like another game"),
        ("# format: 2\n1 1 X" + ", p1 resigns" * 5000, "line 2: the game is over"),
        ("1 1 X\n[\n2 2 X\n]", "line 2: a side line needs '# format: 2'"),
        ("1 1 X\np1 resigns", "line 2: a resignation needs"),
        ("# format: 2\n[\n2 2 X", "line 2: this side line is never closed"),
        ("# format: 2\n2 2 X ]", "line 2: there is no side line to close"),
        ("# format: 2\n[ 2 2 X\np1 resigns ]", "line 3: the game's own line may end"),
        ("# format: 2\np1 resigns\n2 2 X", "line 3: the game is over"),
        ("# format: 2\n# start: XX/XX", "line 2: a board is 6 rows"),
        ("# format: 2\n" + "[" * 9000, f"line 2: side lines nest at most {MAX_NESTING}"),
        ("# format: 2\n" + "[1 1 X]" * (MAX_MOVES + 1), "line 2: a file holds at most 20,000"),
        ("# p2: robot", "line 1: a player is one of"),
        ("# match: maybe", "line 1: match is yes or no"),
        ("# match: yes\n# round one: 1 1 X", "line 2: round one must be a finished game"),
    ],
    ids=lambda value: value[:40],
)
def test_a_wrong_file_gets_its_line_and_cause(text, message):
    with pytest.raises(Refusal, match=message):
        read_game(text.encode())


def test_a_long_run_of_carriage_returns_is_so_many_lines():
    with pytest.raises(Refusal, match="line 900001: "):
        read_game(b"\r" * 900_000 + b"nonsense")


def test_utf_16_that_was_cut_short_is_refused():
    with pytest.raises(Refusal, match="its utf-16-le text is damaged at byte 8"):
        read_game("1 2 X".encode("utf-16-le")[:-1])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_misere_may_have_its_accent(encoding):
    record = read_game("# game: Tic-Tac-Toe\n# rule: Misère\n5".encode(encoding))
    assert record.game.rules.rule == "misere"


def test_flags_name_the_game_of_bare_moves_but_never_override_a_header():
    record = read_game(b"5\n7\n", ("tictactoe", None, None))
    assert record.game.moves == ["1 1 X", "0 2 0"]
    with pytest.raises(Refusal, match="line 3: the rule here is exactly-five"):
        read_game(CLEAN, (None, "five-or-more", None))


SIX = [f"{x} 0 X" for x in (0, 1, 2, 4, 5, 3)]


@pytest.mark.parametrize("below", [False, True])
@pytest.mark.parametrize(
    "line",
    [
        *["# rules: exactly-five", "# rule = exactly-five", "## rule: exactly-five"],
        *[
            "# rule: exactly-five",
            "rule: exactly-five",
            "# Rule - Exactly five",
            "// rule exactly 5",
        ],
        *[
            "# variant: exactly-five",
            "# ruel: exactly-five",
            "> # Rule: exactly_five # as Ann likes it",
        ],
    ],
)
def test_a_rule_holds_however_it_is_written(line, below):
    game = read_game(lines([*SIX, line] if below else [line, *SIX]).encode()).game
    assert (game.rules.rule, game.moves, game.outcome) == ("exactly-five", SIX, None)


@pytest.mark.parametrize("ending", ["P1 WINS", "Result: Order wins."])
def test_numbers_down_two_columns_and_a_true_result(ending):
    numbered = [f"{number}. {move}" for number, move in enumerate(ORDER_WINS, 1)]
    rows = map("   ".join, zip(numbered[:5], [*numbered[5:], ""], strict=True))
    record = read_game(lines([*rows, ending]).encode())
    assert record.game.moves == ORDER_WINS


@given(st.sampled_from(SPECS), st.integers(0, 99))
def test_a_game_on_one_line_reads_back(spec, seed):
    game = random_game(spec, seed, seed + 1)
    assert from_position(game.as_one_line, *spec).moves == game.moves
    record = read_game(f"{game.as_one_line}.".encode(), game.rules.spec)
    assert record.game.moves == game.moves


@pytest.mark.parametrize(
    ("spec", "text", "moves"),
    [
        (("tictactoe",), "5, 7, 8", ["1 1 X", "0 2 0", "1 2 X"]),
        (("tictactoe",), "1, 2 o", ["0 0 X", "1 0 0"]),
        (("tictactoe",), "1, 2 x", ["1 2 X"]),
        (("tictactoe",), "1,2,X,0,0,0", ["1 2 X", "0 0 0"]),
        (("tictactoe",), "x 5 o 7", ["1 1 X", "0 2 0"]),
        (("tictactoe",), "1. 1 1 X 0 2 0", ["1 1 X", "0 2 0"]),
        (("morris",), "1,2", ["0 0 X", "1 0 O"]),
        (("morris",), "XX./OO./X.O, 1,3, 4 6", ["0 0 2 0", "0 1 2 1"]),
        (("morris",), "XX./OO./X.O, (0,0) (2,0)", ["0 0 2 0"]),
        (("tictactoe",), "X--\n-0-\n---", []),
        (("order-chaos",), "X-----" + "/------" * 5 + ", 1 1 O", ["1 1 O"]),
    ],
)
def test_where_one_move_ends_and_the_next_begins(spec, text, moves):
    assert from_position(text, *spec).moves == moves


@pytest.mark.exhaustive
@given(st.sampled_from(SPECS), st.integers(0, 99), st.data())
def test_one_wrong_character_gives_no_other_game_unless_it_spells_another_move(spec, seed, data):
    moves = random_game(spec, seed, 1 + seed % 9).moves
    at = data.draw(st.integers(0, len(moves) - 1))
    before = played(moves[:at], *spec)
    # A # first makes the line a comment, as it is meant to.
    for column, new in product(
        range(len(moves[at])), ["", *string.printable.strip().replace("#", ""), " "]
    ):
        typo = moves[at][:column] + new + moves[at][column + 1 :]
        try:
            found = read_game(lines([*moves[:at], typo, *moves[at + 1 :]]).encode(), spec).game
        except Refusal:
            continue
        meant = typed_move(before.rules, before.position, typo)
        assert found.moves == [*moves[:at], meant, *moves[at + 1 :]], typo


@pytest.mark.parametrize(("name", "text"), [("tictactoe", "1,2,0"), ("morris", "1,2,O")])
def test_a_move_out_of_turn_is_not_read_as_two_others(name, text):
    with pytest.raises(Refusal, match="X's turn"):
        read_game(text.encode(), (name, None, None))


def test_a_refusal_quotes_its_line_safely():
    with pytest.raises(Refusal) as refusal:
        read_game(b"1 1 X\n2 \x1b[31m" + b"!" * 5000)
    assert '"2 ?[31m!!!' in str(refusal.value)
    assert len(str(refusal.value)) < 200


@given(st.text(st.characters(categories=["L", "M", "N", "P", "S"]), min_size=1, max_size=12))
def test_a_name_survives_saving(name):
    name = parse_name(name)
    data = dump(Record(played(["1 1 X"]), (Person(name), Person("# p1: hard"))))
    assert [player.name for player in read_game(data).players] == [name, "# p1: hard"]


@given(st.sampled_from(SPECS), st.integers(0, 999))
def test_any_tree_survives_saving(spec, seed):
    game = random_tree(spec, seed)
    data = dump(Record(game))
    again = read_game(data).game
    assert (again.start, again.moves, again.outcome) == (game.start, game.moves, game.outcome)
    assert tree(again.root) == tree(game.root)
    assert dump(Record(again)) == data
    assert data.startswith(b"# format: 2\n")


def test_undone_moves_are_saved_as_a_side_line():
    game = played(["1 1 X", "2 2 O"])
    game.undo()
    assert dump(Record(game)).endswith(b"1 1 X\n[\n  2 2 O\n]\n")


def test_words_after_start_are_a_comment_in_format_1():
    record = read_game(b"# format: 1\n# start: ten o'clock\n1 2 X")
    read_back = read_game(dump(record))
    assert record.game.moves == read_back.game.moves == ["1 2 X"]
