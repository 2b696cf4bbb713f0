"""Two linked sessions, with every line held back until the test lets it through."""

import re
from random import Random

import pytest

from occurses import Game
from occurses.network.channel import Channel, Incoming, State
from occurses.network.opening import as_host
from occurses.players import Person
from occurses.record import Record
from occurses.saves import read_game
from occurses.saves.writer import dump
from occurses.session.events import Bell
from tests.helpers import Talk, new_session
from tests.network.sides import Side
from tests.tui.screen import Screen


@pytest.mark.sampled(50)
@pytest.mark.parametrize("seed", range(150))
def test_the_sides_agree_however_their_lines_cross(seed):
    random, sides = Random(seed), [Side(side, match=seed % 2 == 0) for side in (0, 1)]
    lines = [*"123456789" * 2, "undo", "undo", "new", "swap", "yes", "yes", "no", "resign"]

    def deliver(side):
        said = sides[1 - side].gets(sides[side].unsent.pop(0))
        assert "has ended" not in said, said

    for _ in range(120):
        side = random.randrange(2)
        if sides[side].unsent and random.random() < 0.5:
            deliver(side)
        else:
            sides[side](random.choice(lines))
    while waiting := [side for side in (0, 1) if sides[side].unsent]:
        deliver(waiting[0])
    assert sides[0].state == sides[1].state


@pytest.mark.parametrize(
    "lines",
    [
        *[[line] for line in ["save x", "load x", "quit", "yes", "move 9 9 X", "move 2 2 0", ""]],
        ["move 5", "move 1"],
        ["ask new", "move 5"],
        ["ask new", "ask new"],
    ],
)
def test_the_other_side_can_do_nothing_else(lines):
    guest = Side(1)
    said = [guest.gets(line) for line in lines]
    assert "has ended" in said[-1]
    assert len(guest.game.moves) <= 1
    said = guest.gets("resign")
    assert said == ""
    assert guest.session.running
    assert guest.channel.is_closed


@pytest.mark.parametrize(
    "line",
    ["hint", "all", "review", "puzzle", "load x", "position 1 1 X", "game morris", "redo"],
)
def test_we_get_no_help_and_cannot_change_the_game_alone(line):
    host = Side(0)
    host("5")
    host.gets("move 1")
    said = host(line)
    assert "INVALID" in said
    assert host.unsent == ["move 1 1 X"]


def test_a_pasted_game_is_told_why_it_cannot_be_set_up():
    said = Side(0)("1 1 X, 0 0 0")
    assert ":leave ends it" in said


def test_an_undo_needs_agreement_and_goes_back_to_the_askers_turn():
    host = Side(0)
    host("5")
    host.gets("move 1")
    said = host("undo")
    assert "await the answer" in said
    said = host("9")
    assert "INVALID" in said
    said = host.gets("no")
    assert "not agreed" in said
    assert len(host.game.moves) == 2
    host("undo")
    said = host.gets("yes")
    assert "Took back 5 and 1" in said


def test_a_finished_game_can_be_studied_but_not_rewritten():
    host = Side(0)
    said = host("5", "resign", "review", "back", "1", "promote")
    assert "INVALID" in said
    said = host.gets("", State.GONE)
    assert "left" in said
    said = host("leave", "moves")
    assert said == "1 1 X."


@pytest.mark.parametrize("line", ["hint", "why", "all", "review"])
def test_the_refusal_of_help_says_why(line):
    said = Side(0)(line)
    assert said == "INVALID: the computer gives no help until this game is over"


def test_we_cannot_resign_while_we_await_an_answer():
    host = Side(0)
    said = host("5", "undo", "resign")
    assert said == "INVALID: wait for the answer"
    assert host.unsent == ["move 1 1 X", "ask undo"]
    assert not host.game.outcome


@pytest.mark.parametrize(
    ("saved", "given", "names"),
    [
        (["", ""], [], ["Host", "Guest"]),
        (["Ann", "Ben"], [], ["Ann", "Ben"]),
        (["Ann", "Ben"], ["Cy", "Di"], ["Cy", "Di"]),
    ],
)
def test_a_host_keeps_the_games_names_unless_given_others(saved, given, names):
    record = Record(Game(), tuple(map(Person, saved)))
    as_host(new_session(), record, ("127.0.0.1", 0), given).close()
    assert [player.label for player in record.players] == names


def test_a_finished_game_keeps_its_players_when_it_is_hosted_and_joined(state):
    first = Talk(seats=("human", "easy"), saves=True)
    first("resign")
    first.session.close()
    (path,) = state.rglob("*.txt")
    session, saved = new_session(saves=True), path.read_bytes()
    record = session.context.saver.open(str(path))
    host = Talk(session=session, mode=as_host(session, record, ("127.0.0.1", 0), []))
    channel = Channel("token", print)
    said = host.hear(session.mode._receive(Incoming(channel, "Cy", State.ARRIVED)))
    assert "Cy has joined" in said
    assert [each.label for each in host.record.players] == ["", "easy"]
    assert [each.label for each in session.mode.next_record().players] == ["Host", "Cy"]
    channel.is_closed = True
    session.close()
    assert path.read_bytes() == saved == dump(record)


def by_key(side, key):
    return side.hear(side.session.execute(side.session.keymap()[key], by_key=True))


def test_the_key_asks_before_it_ends_a_link():
    host = Side(0)
    host("5")
    said = by_key(host, "l")
    assert "End the link with Ben?" in said
    said = host("no")
    assert said == ""
    assert host.session.play.is_shared
    assert "bye" not in host.unsent


def test_leaving_goes_on_with_the_same_game_at_this_keyboard(state):
    talk = Talk(saves=True)
    talk("host 127.0.0.1:0")
    linked = talk.session.mode
    talk.hear(linked._receive(Incoming(Channel("token", print), "Ben", State.ARRIVED)))
    linked.link.channel.is_closed = True  # so that nobody waits for the goodbye to arrive
    talk("2 2 X")
    by_key(talk, "l")
    said = talk("yes")
    assert "the game is saved" in said
    assert "'occurses host --resume' to go on with Ben" in said
    said = talk("3 3 O", "moves")
    assert said == "2 2 X, 3 3 O."
    assert len(list(state.rglob("*.txt"))) == 1
    said = talk("host 127.0.0.1:0")
    assert "occurses join" in said
    assert talk.record is linked.record
    assert talk.session.mode.is_waiting
    said = talk("leave", "new")
    assert "Ben" not in said


def test_after_leaving_the_next_game_has_the_usual_players():
    host = Side(0)
    host.channel.is_closed = True
    host("5", "leave", "new")
    assert [player.name for player in host.record.players] == ["", ""]


def test_a_guest_whose_host_has_gone_is_shown_the_way_out():
    guest = Side(1)
    guest.gets("move 5")
    guest.gets("", State.GONE)
    assert "leave" in guest.scene.commands
    said = by_key(guest, "l")
    assert "host --resume" in said
    assert guest.game.moves == ["1 1 X"]


def test_the_ending_offers_to_swap_and_the_next_game_keeps_the_new_sides():
    host = Side(0)
    assert "swap" not in host.session.keymap().values()
    said = host("5", "resign")
    assert "'swap' changes sides" in said
    assert "swap" in host.scene.commands
    by_key(host, "f")
    assert host.unsent[-1] == "ask swap"
    assert host.game.outcome
    host.gets("yes")
    assert host.state[:2] == ([([], None)], ["Ben", "Ann"])
    assert host.session.mode.is_waiting
    host.gets("ask new")
    host("yes")
    assert host.state[1] == ["Ben", "Ann"]


@pytest.mark.parametrize(("theirs", "first"), [("swap", "Ben"), ("new", "Ann")])
def test_a_swap_that_crosses_a_request_needs_the_same_one(theirs, first):
    host = Side(0)
    host("5", "swap")
    host.gets(f"ask {theirs}")
    assert host.state[1][0] == first
    assert bool(host.game.moves) == (theirs == "new")


@pytest.mark.parametrize("proposal", ["undo", "new", "swap"])
def test_a_request_waits_until_the_friend_comes_back_from_study(proposal):
    host = Side(0)
    host("5", "resign", "study", "back")
    study = host.session.mode
    said = host.gets(f"ask {proposal}")
    assert "Type leave, and then yes or no" in said
    assert host.session.mode is study
    assert "Go back to answer" in host.scene.status[0]
    said = host("leave")
    assert "Type yes or no" in said
    host("yes")
    assert host.unsent[-1] == "yes"
    assert not host.game.outcome


@pytest.mark.parametrize("line", ["games", "puzzle", "host 127.0.0.1:0"])
def test_playing_on_from_study_is_no_way_round_the_link(line):
    said = Side(0)("5", "resign", "study", "back", "continue easy", line)
    assert "INVALID" in said


def test_the_seats_are_flipped_in_round_two_of_a_match():
    ann, ben = Side(0, match=True), Side(1, match=True)
    ann("resign", "new")
    for line in ann.unsent:
        ben.gets(line)
    ben("yes", "5")
    for line in ben.unsent:
        ann.gets(line)
    assert ann.state[1] == ben.state[1] == ["Ben", "Ann"]
    assert ann.game.moves == ["1 1 X"]
    assert (ann.record.own_seat, ben.record.own_seat) == (0, 1)


@pytest.mark.parametrize(("name", "is_here"), [("Ann", [False, True]), ("Ben", [True, False])])
@pytest.mark.parametrize("ending", ["", "p1 resigns"])
def test_a_host_who_takes_up_round_two_has_the_other_side_than_in_round_one(name, is_here, ending):
    players = "# p1: human # name: Ben\n# p2: human # name: Ann"
    record = read_game(f"{players}\n# match: yes\n# round one: p2 resigns\n1 1 X\n{ending}")
    session = new_session()
    mode = as_host(session, record, ("127.0.0.1", 0), [name])
    talk = Talk(session=session, mode=mode)
    channel = Channel("token", print)
    channel.is_closed = True  # Then nobody waits for the goodbye to arrive.
    talk.hear(mode._receive(Incoming(channel, "", State.ARRIVED)))
    assert [player.is_here for player in mode.record.seated] == is_here
    assert [player.name for player in mode.record.players] == ["Ben", "Ann"]
    assert [player.name for player in mode.next_record().players] == ["Ann", "Ben"]
    session.close()


@pytest.mark.parametrize("side", [0, 1])
def test_the_panel_says_which_player_is_you(side):
    screen = Screen(session=Side(side).session)
    assert f"as {'X0'[side]} (you)" in screen.text
    assert screen.text.count("(you)") == 1


@pytest.mark.parametrize(
    ("seconds", "line", "rings"),
    [(11, "move 1", True), (11, "resign", True), (9, "move 1", False)],
)
def test_the_bell_rings_when_a_long_wait_ends(seconds, line, rings, monkeypatch):
    now = [0]
    monkeypatch.setattr("occurses.network.link.monotonic", lambda: now[0])
    host = Side(0)
    now[0] += 100  # The host's own thinking is no wait.
    host("5")
    now[0] += seconds
    events = host.receives(line)
    assert any(isinstance(event, Bell) for event in events) == rings


def test_between_rounds_the_key_bar_has_no_gap_for_a_swap():
    host = Side(0, match=True)
    host("resign")
    screen = Screen(session=host.session)
    assert re.search(r"next round {2,3}v study", screen.rows[-1])


@pytest.mark.parametrize("has_vi_keys", [False, True])
@pytest.mark.parametrize("lines", [["study"], ["study", "back", "1"]], ids=["study", "side line"])
def test_the_key_of_the_swap_keeps_its_meaning_in_study(lines, has_vi_keys):
    host = Side(0)
    host.session.context.has_vi_keys = has_vi_keys
    host("5", "resign")
    (key,) = [key for key, name in host.session.keymap().items() if name == "swap"]
    host(*lines)
    assert host.session.keymap()[key] == "swap"


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("is_match", [False, True])
def test_the_key_bar_offers_no_request_after_the_friend_has_left(side, is_match):
    player = Side(side, match=is_match)
    player("resign")
    screen = Screen(session=player.session)
    screen.view.take(player.receives("", State.GONE))
    assert " ".join(screen.rows[-1].split()) == "v study # numbers l leave m menu ? help q quit"


def test_the_key_bar_offers_no_move_while_an_answer_is_awaited():
    host = Side(0)
    host("5", "undo")
    screen = Screen(session=host.session)
    assert " ".join(screen.rows[-1].split()) == "m menu ? help q quit"
