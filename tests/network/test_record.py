"""A game on two machines counts once on each, for that machine's player."""

import pytest

from tests.helpers import ORDER_WINS, Talk, environment, lines, load, run, store
from tests.network.processes import LISTEN, ending, tell
from tests.network.sides import Side
from tests.network.sittings import begin, play

FIRST, SECOND = ORDER_WINS[::2], ORDER_WINS[1::2]


def on(machine, *arguments, **options):
    return run(*arguments, env=environment(XDG_STATE_HOME=str(machine)), **options)


def stats(machine):
    return [line.split("\t")[1:] for line in on(machine, "stats").stdout.splitlines()]


@pytest.mark.exhaustive
def test_a_player_without_a_name_is_the_same_as_host_and_as_guest(start, anns, bens):
    play(start, (anns, [], FIRST), (bens, [], SECOND))
    play(start, (bens, [], FIRST), (anns, [], SECOND))
    assert stats(anns) == [["human", "friend", "1", "0", "1"]]


@pytest.mark.sampled(1)
@pytest.mark.parametrize("host", ["Ann", "Ben"])
def test_two_ends_on_one_account_count_the_game_once_each(host, start, anns):
    begin(start, anns, anns)
    own, theirs = (FIRST[1:], SECOND[1:]) if host == "Ann" else (SECOND[1:], FIRST[1:])
    play(start, (anns, ["--resume", "--names", host], own), (anns, [], theirs))
    assert stats(anns) == [["Ann", "Ben", "1", "0", "0"], ["Ben", "Ann", "0", "0", "1"]]
    assert len(list(anns.rglob("*.txt"))) == 2


@pytest.mark.exhaustive
def test_both_ends_find_their_game_again_after_others(start, anns, bens):
    begin(start, anns, bens)
    for machine in (anns, bens):
        on(machine, "--commands", stdin=lines(["0 0 X", "new", "0 0 X", "0 5 O"]))
    play(start, (anns, ["--resume"], FIRST[1:]), (bens, [], SECOND[1:]))
    assert stats(anns) == [["Ann", "Ben", "1", "0", "0"]]
    assert stats(bens) == [["Ben", "Ann", "0", "0", "1"]]
    assert len(list(bens.rglob("*.txt"))) == 3


def test_host_resumes_no_game_from_this_keyboard(state):
    store(state, "a.txt", ["1 1 X"], 0)
    done = run("host", "--resume", "--listen", "127.0.0.1:0")
    assert done.returncode == 1
    assert "no unfinished game on two machines" in done.stderr


@pytest.mark.exhaustive
@pytest.mark.parametrize("given", ["--load", "--position"])
def test_a_finished_game_that_is_hosted_counts_nowhere(given, start, anns, bens, tmp_path):
    (path := tmp_path / "g.txt").write_text(lines(ORDER_WINS))
    game = path if given == "--load" else ", ".join(ORDER_WINS)
    host = start("host", *LISTEN, "--commands", given, game, "--names", "Ann", machine=anns)
    guest = start("join", host.invitation, "--commands", moves=[], machine=bens)
    _, shown = ending(guest)
    tell(host, "note mine", "quit")
    host.wait(60)
    assert "P1 WINS" in shown
    assert stats(anns) == stats(bens) == []


@pytest.mark.exhaustive
def test_a_hosted_list_of_moves_is_practice_for_both(start, anns, bens):
    arguments = ["--position", ", ".join(ORDER_WINS[:7])]
    said = play(start, (anns, arguments, FIRST[4:]), (bens, [], SECOND[3:]))
    assert ["This is practice" in each for each in said] == [True, True]
    assert stats(anns) == stats(bens) == []


def test_another_friend_in_the_seat_makes_practice(start, anns, bens, tmp_path):
    begin(start, anns, bens)
    play(start, (anns, ["--resume"], FIRST[1:]), (tmp_path / "cys", ["--names", "Cy"], SECOND[1:]))
    assert stats(anns) == []


@pytest.mark.parametrize(("steps", "kind"), [(["1"], "game"), (["1", "2"], "practice")])
def test_moving_for_a_friend_who_is_not_linked_makes_practice(steps, kind):
    host = Side(0)
    host("5")
    host.gets("move 9")
    host("leave", *steps)
    assert host.record.kind.value == kind


def test_a_game_from_an_earlier_release_counts_for_both_as_it_did_even_with_a_note(state):
    names = ["p1: human # name: Ann", "p2: human # name: Ben"]
    store(state, "finished/a.txt", ORDER_WINS, 0, *names, "seat: first")
    Talk(saves=True, seconds=0.001)("games", "open", "note mine")
    assert len(stats(state.parent)) == 2


def test_a_guest_does_not_take_an_older_finished_game_for_the_hosts(start, anns, bens):
    state = bens / "occurses"
    finished = store(state, "finished/a.txt", ["0 0 X", "p2 resigns"], 1, "seat: second")
    store(state, "finished/b.txt", ["5 5 O", "p2 resigns"], 0, "seat: second")
    play(start, (anns, ["--position", "0 0 X"], []), (bens, [], SECOND[:1]))
    assert load(finished).finished


def test_the_guest_who_leaves_is_told_with_whom_to_go_on():
    guest = Side(1)
    guest.gets("move 5")
    said = guest("leave")
    assert "to go on with Ann." in said
