"""Comments and titles: they open, they are kept in place, and they get a notice if they matter."""

import re
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from occurses.game import Game
from occurses.players import Person, StandIn, parse_player
from occurses.record import Record
from occurses.rules import Refusal
from occurses.saves import read_game
from occurses.saves.writer import dump
from tests.helpers import (
    DATA,
    ORDER_WINS,
    SPECS,
    kinds,
    lines,
    played,
    random_tree,
    tree,
    without_new_lines,
)

BOARD = "X....." + "/......" * 5
HEADER_2 = without_new_lines(dump(Record(played([])))).decode()
HEADER = HEADER_2.replace("format: 2", "format: 1")

KEYS = ["format", "game", "Rules", "size", "p2", "match", "start", "round one", "round 1", "name"]
KEYS += ["kind", "id", "round one p1"]
VALUES = ["1", "2", "morris", "wild", "exactly five", "3,3,3", "hard", "yes", BOARD, "p1 resigns"]
VALUES += ["practice", "0123456789abcdef"]
WORDS = st.sampled_from([*KEYS, *VALUES, "2 2 X", "1.", "[", "]", "#", ">", '"', "q", "\0", "\x1a"])
COMMENTS = st.one_of(
    st.builds(
        "#{}{}{}{}".format,
        *map(st.sampled_from, (["", " ", "# "], KEYS, [": ", " ", " = "], [*VALUES, "2 2 x, no"])),
    ),
    st.lists(WORDS | st.text(st.characters(codec="utf-8", exclude_characters="\r\n")), max_size=4)
    .map(" ".join)
    .map(lambda text: f"#{text}".strip()),
)


def essence(record):
    games = [(g.rules.spec, g.start, g.moves, g.resigned, tree(g.root)) for g in record.played]
    return games, record.match, [(each.kind, each.name, each.program) for each in record.players]


def nodes(node):
    return [node, *(below for child in node.children for below in nodes(child))]


@pytest.mark.parametrize(
    ("text", "number", "likeness"),
    [
        (f"{HEADER}1 2 X\n# p2: hard\n3 3 O", 8, "a setting"),
        (f"{HEADER}1 2 X\n# size: 6,6,5\n3 3 O", 8, "a setting"),
        (f"{HEADER}1 2 X\n# rule exactly five\n3 3 O", 8, "a setting"),
        (f"{HEADER}1 2 X\n# round 1: 2 2 x was bad\n3 3 O", 8, "a setting"),
        (f"{HEADER}# round 1: 2 2 x was bad\n1 2 X\n3 3 O", 7, "a setting"),
        (f"{HEADER}# mode: exactly-five\n1 2 X\n3 3 O", 7, "a setting"),
        ("1 2 X\n3 3 O\n# game: tictactoe", 3, "a setting"),
        ("1 2 X # rule: exactly-five\n3 3 O", 1, "a setting"),
        ("1 2 X\n3 3 O\n# rule: exactly-fiv", 3, "a setting"),
        ("1 2 X\n3 3 O\n# format: 3", 3, "a setting"),
        ("## rule: wild\n1 2 X\n3 3 O", 1, "a setting"),
        ("# grid: 7,6,4\n1 2 X\n3 3 O", 1, "a setting"),
        ("# round-one: 0 0 X\n1 2 X\n3 3 O", 1, "a setting"),
        ("# format: 1 # rule: exactly-five\n1 2 X\n3 3 O", 1, "a setting"),
        (f"# p1: human # name: {'n' * 41}\n1 2 X\n3 3 O", 1, "a setting"),
        (f"# format: 1\n# start: {BOARD}\n1 2 X\n3 3 O", 2, "a board"),
        (f"# start: {BOARD.replace('X', 'Z')}\n1 2 X\n3 3 O", 1, "a board"),
        (f"# format: 2\n# position: {BOARD}\n1 2 X\n3 3 O", 2, "a board"),
        ("# . . X . . .\n1 2 X\n3 3 O", 1, "a board"),
        ("# Morris\n1 2 X\n3 3 O", 1, "another game or rule"),
        ("Exactly 5, with Ann\n1 2 X\n3 3 O", 1, "another game or rule"),
        ("Ann opens 2 2\n1 2 X\n3 3 O", 1, "a move"),
        ("1,2,X\n#N/A,2,X\n3,3,O", 2, "a move"),
        ("two two X\n1 2 X\n3 3 O", 1, "a move"),
    ],
    ids=lambda value: str(value).removeprefix(HEADER)[:40],
)
def test_what_might_have_mattered_gets_a_notice_and_the_game_opens(text, number, likeness):
    record = read_game(text.encode())
    game = played(["1 2 X", "3 3 O"])
    assert essence(record) == essence(Record(game))
    (notice,) = record.notices
    assert notice.startswith(f"Notice: line {number} looks like {likeness},")


@pytest.mark.parametrize(
    "text", ["#1 2 2 X", "# format: 1 # and then 1 2 X 3 3 O", "# 1. 5\n# game: tictactoe"]
)
def test_the_only_moves_behind_a_number_sign_get_a_notice(text):
    record = read_game(text.encode())
    assert record.game.moves == []
    assert "line 1 looks like moves" in record.notices[0]


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}1 2 X # game 2\n# game over\n# better is 2 2 X\n# 2 2 X\n# Morris next\n3 3 O",
        f"{HEADER}1 2 X\n# ------\n# p1 blunders\n",
        "Friday with Morrisson, 6x6, 2026-12-25\nOrder and Chaos\nGame 2\n1 2 X",
        "# rule: exactly-five\n# not five or more\n1 2 X",
        *(path.read_text() for path in sorted(DATA.glob("releases/*/*.txt"))),
    ],
    ids=lambda text: text[-30:],
)
def test_ordinary_words_get_no_notice(text):
    record = read_game(text.encode())
    assert record.notices == []


@pytest.mark.parametrize("line", [f"# start: {BOARD}", f"Start = {BOARD}"])
def test_a_starting_board_holds_without_a_format_line(line):
    record = read_game(f"{line}\n1 2 X".encode())
    assert (record.game.start, record.game.moves, record.notices) == (BOARD, ["1 2 X"], [])
    with pytest.raises(Refusal, match="line 2: 0 0 already holds X"):
        read_game(f"{line}\n0 0 O".encode())


@pytest.mark.parametrize(
    "text",
    [
        "1 2 X\n# game: over",
        f"# position: {BOARD}\n1 2 X",
        "1,2,X\n#N/A,2,X",
        "# format: 1\n# 1 2 X",
        "# Morris\n1 2 X # tictactoe",
        "1 2 X # game: hard to say",
    ],
)
def test_a_file_that_the_program_wrote_gets_no_notice(text):
    record = read_game(text.encode())
    assert record.notices
    read_back = read_game(dump(record))
    assert not read_back.notices


@pytest.mark.parametrize("is_round_one", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "2 2 X!\n[\n1 1 O?!\n]\n3 3 O?? # why\n4 4 X",
        "1. 2 2 X ! [1 1 O ?!] 2. 3 3 O ??+\n# why\n3. 4 4 X",
    ],
)
def test_the_signs_after_a_move_are_saved_again(text, is_round_one):
    record = read_game(f"# format: 2\n# match: yes\n{text}\np1 resigns".encode())
    if is_round_one:
        record.start_second_round()
    written = dump(read_game(dump(record))).decode()
    assert re.findall(r"\d \d [XO][?!+]*(?!:)", written) == [
        "2 2 X!",
        "1 1 O?!",
        "3 3 O??",
        "4 4 X",
    ]


def test_a_title_with_a_squares_number_gets_a_notice():
    record = read_game(b"Game 2\n5", ("tictactoe", None, None))
    assert record.game.moves == ["1 1 X"]
    assert "line 1 looks like a move" in record.notices[0]


def test_many_notices_are_few_lines():
    first, second, rest = read_game(lines(["1 1 X", *["# rule: none"] * 100]).encode()).notices
    assert "line 2 " in first
    assert "line 3 " in second
    assert rest.startswith("The same goes for line 4, line 5")
    assert "line 13 and 88 more" in rest


def test_a_setting_below_the_moves_only_fills_a_gap():
    record = read_game(b"# p1: easy\n1 2 X\n# p1: hard\n# p2: hard\n# p2: easy")
    assert kinds(record) == ("easy", "hard")
    assert len(record.notices) == 2


@pytest.mark.parametrize(
    "comment",
    [
        "# rule_ exactly-five",
        "# ruleé exactly-five",
        "# - # rule: exactly-five",
        "# p2 hard,",
        "# player2: hard",
        "# round-one: p1 resigns",
        "# seat: by the window",
        f"# position: {BOARD}",
    ],
)
def test_what_a_release_saves_as_a_comment_stays_one(comment):
    record = read_game(f"{HEADER_2}# match: yes\n{comment}\n1 2 X\np1 resigns\n".encode())
    read_back = read_game(f"{HEADER_2}# match: yes\n1 2 X\np1 resigns".encode())
    assert essence(record) == essence(read_back)


def test_a_late_setting_leaves_bare_moves_to_the_game_being_played():
    morris = played([], "morris").rules.spec
    record = read_game(b"1 1 X\n# p2: hard", default=morris)
    assert record.game.rules.name == "morris"
    record = read_game(b"# p2: hard\n1 1 X", default=morris)
    assert record.game.rules.name == "order-chaos"


def test_comments_and_their_bytes_go_back_as_they_came():
    header = HEADER_2.replace("p1: human", "p1: human # name: Zoé")
    text = f"# Zoé's game\n{header}# début\n1 2 X # p2: hard\n# Bold!\n3 3 O\n# game over\n"
    for encoding in ("utf-8", "cp1252"):
        record = read_game(text.encode(encoding))
        assert dump(record) == text.encode(encoding)
        assert record.players[0].name[:2] == "Zo"
    record = read_game(b"# p2: hard # as at the club\n1 2 X")
    assert b"\n# as at the club\n1 2 X" in dump(record)


SIDE_LINE = "1 2 X\n# a\n[\n  # b\n  4 2 X\n  # c\n]\n# d\n3 3 O\n# e\n"
PROMOTED = "1 2 X\n# a\n[\n  # d\n  3 3 O\n  # e\n]\n# b\n4 2 X\n# c\n"


def test_a_comment_stays_in_its_own_line_of_play():
    record = read_game((HEADER_2 + SIDE_LINE).encode())
    assert dump(record).decode() == HEADER_2 + SIDE_LINE
    (side_line := record.game.line[1].children[1]).promote()
    record.game.go_to(side_line)
    assert dump(record).decode() == HEADER_2 + PROMOTED


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("[ #2 3 2 O\n3 2 O ] # out\n1 1 X", "[\n  #2 3 2 O\n  3 2 O\n]\n# out\n1 1 X\n"),
        ("1 1 X [2 2 O] # out", "1 1 X\n# out\n[\n  2 2 O\n]\n"),
        ("[ # in\n[1 1 O] 2 2 O ]", "[\n  1 1 O\n]\n[\n  # in\n  2 2 O\n]\n"),
        ("[1 1 X # a\n] 1 1 X # b", "1 1 X # a\n# b\n"),
    ],
)
def test_a_comment_by_a_bracket(given, written):
    record = read_game((HEADER_2 + given).encode())
    assert dump(record).decode().endswith(f"human\n{written}")


def test_round_one_keeps_its_comments():
    record = read_game(f"# match: yes\n{ORDER_WINS[0]} # Bold!\n{lines(ORDER_WINS[1:])}".encode())
    record.start_second_round()
    again = read_game(dump(record))
    assert b"at 0 0 X: Bold!" in dump(again)
    assert not again.notices


@pytest.mark.parametrize("comment", ["#", "#\0 late", "#\n# late", "#\r late", "# \t", "#\tlate"])
def test_a_blank_start_leaves_a_comment_of_round_one_at_its_move(comment):
    record = Record(played(ORDER_WINS), match=True)
    record.game.node.comments += [("beside", comment), ("below", "# Bold!")]
    record.start_second_round()
    again = read_game(dump(record))
    assert dump(again) == dump(record)
    assert len(again.played[0].node.comments) == 2


@pytest.mark.parametrize("board", ["XXX/00-/---", "XX-/000/X--", "X0X/X00/0XX"])
def test_a_round_with_no_moves_is_kept(board):
    record = Record(Game("tictactoe", position=board), match=True)
    record.start_second_round()
    read_back = read_game(dump(record))
    assert essence(read_back) == essence(record)


@pytest.mark.parametrize("comment", ["#\0 looks like UTF-16", "# one\n2 2 X", "# one\r2 2 X"])
def test_no_character_takes_a_comment_out_of_its_line(comment):
    record = Record(played(["1 1 X"]))
    record.preface = (comment,)
    record.game.node.comments.append(("beside", comment))
    read_back = read_game(dump(record))
    assert essence(read_back) == essence(record)


@given(st.sampled_from(SPECS), st.integers(0, 999), st.lists(COMMENTS, min_size=1, max_size=6))
def test_any_game_with_any_comments_survives_writing_and_reading(spec, seed, comments):
    game, random = random_tree(spec, seed), Random(seed)
    record = Record(
        game, (Person("Ann"), random.choice([parse_player("hard"), StandIn("bot # 2")]))
    )
    if game.outcome and seed % 2:
        record.match = True
        record.start_second_round()
    for text in comments:
        node = random.choice([game.root, *game.root.children, random.choice(nodes(game.root))])
        if random.random() < 0.2:
            record.preface += (text,)
        else:
            node.comments.append((random.choice(["above", "beside", "below"]), text))
    data = dump(record)
    again = read_game(data)
    assert essence(again) == essence(record)
    assert dump(again) == data
    assert not again.notices
    assert all(text.replace("\0", " ").strip("# ").encode() in data for text in comments)


@given(st.sampled_from(SPECS), st.integers(0, 999), COMMENTS)
def test_a_comment_line_among_the_moves_never_changes_a_full_save(spec, seed, comment):
    record = Record(random_tree(spec, seed))
    written = dump(record).decode().splitlines()
    first_move = next((at for at, line in enumerate(written) if line[0] != "#"), None)
    fills_a_gap = re.fullmatch(rf"[# ]+(match\W+yes|start\W+{BOARD})\W*", comment)
    assume(first_move and not fills_a_gap and not re.match(r"# ?format ?: ?\d", comment))
    written.insert(Random(seed).randint(first_move + 1, len(written)), comment)
    read_back = read_game(lines(written).encode())
    assert essence(read_back) == essence(record)
