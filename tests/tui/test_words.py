"""What the screen says around the board."""

import re

import pytest

from occurses.players import parse_player
from occurses.session.events import Said
from tests.helpers import CHAOS_WINS, ORDER_WINS, SPECS, Talk, run, spec_id
from tests.tui.screen import Screen

FOUR = ":position XXXX../....../....../....../....../OO...."


@pytest.mark.parametrize(
    ("seats", "banner", "style"),
    [
        (("human", "easy"), "You win as Order", "lit good"),
        (("medium", "human"), "You lose as Chaos", "lit bad"),
        (("human", "human"), "Order wins", "lit good"),
        (("medium", "easy"), "Order wins", "lit good"),
    ],
)
def test_the_banner_tells_one_person_how_it_went(seats, banner, style):
    screen = Screen(seats=seats).type(FOUR)
    screen.type(*["4 0 X"] * (seats[0] == "human")).settle()
    assert banner in screen.text
    assert screen.styles(banner) == {style} == {screen.style(0, 0)}
    verdicts = re.findall(r"(?i)\b(wins?|lose)\b", "\n".join(screen.rows[-8:]))
    assert len(verdicts) == 1


def test_a_draw_is_neither_and_a_match_goes_by_its_own_winner():
    screen = Screen("mnk", None, (2, 1, 2), seats=("human", "easy")).type("0 0").settle()
    assert screen.styles("It is a draw") == {"lit bold"}
    assert "You" not in screen.message
    screen = Screen(seats=("human", "easy"), match=True).type(":resign")
    assert "Round 1: You lose as Order" in screen.text
    screen.press("n").settle().type(":resign")
    assert "easy wins the match" in screen.text
    screen = Screen(match=True).type(*ORDER_WINS, ":new", "0 2 O", "5 1 O", *ORDER_WINS[:-1])
    screen.session.mode.record.change_seats(
        (screen.session.mode.record.players[0], parse_player("easy"))
    )
    screen.type(ORDER_WINS[-1])
    assert "easy wins the match" in screen.text
    assert screen.styles("wins the match") == {"lit bad"}


def test_a_listener_is_told_too():
    said = Talk(seats=("human", "easy"))("resign")
    assert said.startswith("You lose as Order: Order resigned.")
    said = Talk()("resign")
    assert "You " not in said


def test_a_five_that_chaos_completes_is_said_to_be_its_own():
    said = Talk()(FOUR, "5 5 O", "4 0 X")
    assert "five X in a row, completed by Chaos" in said
    said = Talk()(FOUR, "4 0 X")
    reply = Talk()("1 1 X", "resign")
    assert "completed" not in said + reply
    said = Talk()("position XXXXX./....../....../....../....../O.....")
    assert "completed" not in said


def test_the_small_games_speak_in_their_numbers():
    screen = Screen("tictactoe").type("5", "8")
    assert "Player 0 took square 8." in screen.message
    assert "sent 1 2 0" in screen.text
    assert "1. 5   2. 8" in screen.text
    assert "P2" not in screen.text
    screen.type("8")
    assert "square 8 already holds 0" in screen.message
    screen.press("u")
    assert "Took back 8." in screen.message
    said = Talk("tictactoe", "wild")("3 0")
    assert "P1 placed 0 at square 3." in said
    said = Talk("morris")(*"123687", "1 5")
    assert "from square 1 to square 5." in said
    said = Talk("morris")(*"123687", "hint")
    assert re.match(r"Play square \d to \d\b", said)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("spec", [s for s in SPECS if s[0] in ("tictactoe", "morris")], ids=spec_id)
def test_no_sentence_of_a_small_game_has_coordinates(spec):
    talk, said = Talk(*spec, seconds=99), []
    while not talk.game.outcome and talk.game.ply < 9:
        said += map(talk, ["hint", "why", "all", "lines", talk.game.legal_moves[-1]])
    said += map(talk, ["study", "turning", "back", "best"])
    assert not re.findall(
        r".{0,30}(?:[012] [012] [XO0]|(?:column|row) \d(?!:)).{0,9}", " ".join(said)
    )


def test_a_script_still_gets_the_one_notation():
    out = run("review", "--game", "tictactoe", "--position", "5, 2", "--plain").stdout
    assert re.search(r"2\t1 0 0\t\?\? .*better is \d \d 0, ", out)


def test_open_lines_are_counted_only_when_they_are_few():
    talk = Talk()
    assert not talk.scene.notes
    talk = Talk("mnk")
    assert not talk.scene.notes
    talk = Talk("tictactoe")
    assert not talk.scene.notes
    talk = Talk()
    talk("position XOXO../OXOO.X/XX.XO./O.XOX./..OXOO/.X.OX.", "4 0 X")
    assert talk.scene.notes[0] == "Only 3 places left for five in a row"


def test_each_side_keeps_its_column_of_moves_which_stays_off_the_edge():
    rows = Screen().type(*CHAOS_WINS).rows
    order, chaos = rows[2].index("1. 0 0 X"), rows[2].index("2. 1 0 O")
    assert all(row.endswith(" ") for row in rows)
    assert "36. 5 5 X" in rows[19]
    screen = Screen().type(":position X...../....../....../....../....../......", "1 1 O", "2 2 O")
    assert (screen.rows[2].index("1. 1 1 O"), screen.rows[3].index("2. 2 2 O")) == (chaos, order)


@pytest.mark.parametrize(
    ("spec", "lines", "prompt"),
    [
        ((), [], "> type a move like 1 2 X, or a command like :help"),
        (("mnk",), ["7 7"], "> type a move like 1 2 O, or"),
        (("tictactoe",), [], "> type a move like 5, or"),
        (("morris",), [*"123687"], "> type a move like 1 5, or"),
        ((), ORDER_WINS, "> type a command like :help"),
    ],
)
def test_the_empty_prompt_says_what_it_takes(spec, lines, prompt):
    screen = Screen(*spec).type(*lines)
    assert prompt in screen.rows[-2]


def test_a_question_has_no_prompt_beneath_it():
    screen = Screen().press("x", "n")
    assert "type" not in screen.rows[-2]


def test_a_message_names_a_command_as_it_is_typed(tmp_path):
    (tmp_path / "notes").write_text("mine")
    screen = Screen().type(":what")
    assert ":help lists" in screen.message
    screen = Screen().type(f":save {tmp_path / 'notes'}")
    assert ":overwrite" in screen.message


@pytest.mark.parametrize("line", ["9 9 X", "1 1 O", ":what", ":time soon", ":undo 3"])
def test_a_bad_move_or_line_is_invalid(line):
    screen = Screen().type("1 1 X", line)
    assert screen.styles("INVALID:") - {"plain"} == {"bad"}


def test_a_command_with_nothing_to_do_is_not_invalid():
    screen = Screen().press("r")
    assert "There is nothing to redo." in screen.message
    screen = Screen("tictactoe").type("5").press("v").settle().press("t")
    assert "No move is proven to be a mistake." in screen.message
    assert "INVALID" not in screen.text


@pytest.mark.parametrize("line", ["9 9 X", ":undo"])
def test_news_takes_the_place_of_an_old_refusal(line):
    screen = Screen().type(line)
    screen.view.take([Said("Ben has not agreed."), Said("Hi.")])
    assert [text for text, _ in screen.view.messages] == ["Ben has not agreed.", "Hi."]


@pytest.mark.parametrize("spec", [(), ("tictactoe",)])
def test_enter_on_a_taken_square_sends_nothing(spec):
    screen = Screen(*spec).press("x", "enter")
    assert "square is taken" in screen.message
    assert not re.search("sent|INVALID", screen.text)


@pytest.mark.parametrize("line", ["7 0", "7,0", ":(7, 0)"])
def test_the_only_mark_need_not_be_typed(line):
    screen = Screen("mnk").type("7 7", line)
    assert screen.moves == ["7 7 X", "7 0 O"]


def test_a_mark_is_still_needed_where_there_is_a_choice_and_in_plain_mode():
    screen = Screen().type("1 1")
    other_screen = Screen("mnk").type("77", "7")
    assert screen.moves == [] == other_screen.moves
    screen = Screen("tictactoe").type("5", "1 0", "2 2")
    assert screen.moves == ["1 1 X", "0 0 0"]
    done = run("--game", "mnk", stdin="7 7\n")
    assert done.stdout.endswith("INVALID\n")


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (["Ann", "quox Ben"], ["Ann", "quox Ben"]),
        (["Ann,Ben"], ["Ann", "Ben"]),
        (["Ann", ""], ["Ann", "Di"]),
        (["", "Ben"], ["", "Ben"]),
    ],
)
def test_the_menu_asks_for_each_name_in_turn(typed, names):
    screen = Screen().type(":names Cy,Di").press("m").click("Name the players")
    assert "who moves first?" in screen.message
    screen.type(*typed)
    assert [player.name for player in screen.session.mode.record.players] == names
    screen.press("x")
    assert screen.moves == ["2 2 X"]


def test_one_person_is_asked_for_one_name_and_escape_drops_the_question():
    screen = Screen(seats=("human", "easy")).press("m").click("Name the players").type("Ann")
    assert "Order is Ann" in screen.message
    screen = Screen().press("m").click("Name the players").type("Ann")
    assert "other player's name?" in screen.message
    screen.press("escape")
    assert "name?" not in screen.text
    screen.type("1 1 X")
    assert screen.moves == ["1 1 X"]


def test_the_screen_has_one_word_for_study_and_both_commands_work():
    screen = Screen().sized(99, 80).type(*ORDER_WINS)
    texts = [screen.text, screen.press("?").text, screen.press("escape", "m").text]
    assert all("study" in text.lower() and "review" not in text.lower() for text in texts)
    assert all(
        Screen().type("1 1 X", word).session.mode.is_replay for word in (":review", ":study")
    )


def test_the_help_fills_a_tall_window():
    rows = Screen("tictactoe").sized(50, 160).press("?").rows
    assert "Rules" in rows[2]
    assert "q quit" in rows[-1]
    assert rows[-3].strip()


def test_a_move_in_a_message_is_bold_and_its_mark_has_its_colour():
    spans = Screen().type("1 2 O").app.frame().spans
    line, move, mark = (span for span in spans if span.y == 21)
    assert (move.text, move.style, mark.text, mark.style) == ("1 2 O", "bold", "O", "nought")
    assert move.x == line.x + line.text.index("1 2 O") == mark.x - 4
    screen = Screen("tictactoe").type("5")
    assert screen.styles("square 5") == {"plain", "bold"}


@pytest.mark.parametrize(
    ("opponent", "banner"), [("easy", "Order wins"), ("human", "You win as Order")]
)
def test_a_loaded_game_that_a_program_lost_is_not_your_loss(opponent, banner):
    screen = Screen().paste(f"# p1: {opponent}\n# p2: run:bot.py\n" + "\n".join(ORDER_WINS))
    assert screen.styles(banner) == {"lit good"}
    assert "You lose" not in screen.text


def test_a_refused_move_is_not_shown_as_sent():
    screen = Screen().press("x")
    assert "sent 2 2 X" in screen.rows[-2]
    screen.press("o")
    assert "refused 2 2 O" in screen.rows[-2]
    assert "sent" not in screen.text


def test_the_panel_keeps_clear_of_the_row_numbers():
    screen = Screen(match=True).type(":names Annabelle Lee Smith,Ann", *ORDER_WINS, ":new")
    screen.type(*CHAOS_WINS[:9])
    assert "Decided" in screen.text
    rows = [row for row in screen.rows if re.search(r"\d│", row)]
    assert len(rows) == 6
    assert all(re.search(r"   \d│", row) for row in rows)
