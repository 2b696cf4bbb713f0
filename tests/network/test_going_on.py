"""A game that is broken off and taken up again keeps its seats and its files."""

import pytest

from occurses.network.rejoining import continue_in_file
from occurses.network.seats import own_seat
from occurses.rules import Refusal
from occurses.saves import read_game
from occurses.saves.saver import Saver
from tests.helpers import ORDER_WINS, lines, load, only_save, run, without_new_lines
from tests.network.processes import LISTEN, ending, read_until, tell
from tests.network.sittings import WORDS, begin, play


def only_game(machine):
    record = load(only_save(machine))
    return [player.name for player in record.players], list(record.game.moves)


@pytest.mark.exhaustive
@pytest.mark.parametrize("anns_name", [[], ["--names", "Ann"]])
@pytest.mark.parametrize("bens_name", [[], ["--names", "Ben"]])
def test_the_former_guest_hosts_from_his_own_seat(start, anns, bens, anns_name, bens_name):
    begin(start, anns, bens)
    play(
        start, (bens, ["--resume", *bens_name], ORDER_WINS[3:4]), (anns, anns_name, ORDER_WINS[2:3])
    )
    assert only_game(anns) == only_game(bens) == (["Ann", "Ben"], ORDER_WINS[:4])


@pytest.mark.exhaustive
def test_two_players_without_names_keep_their_seats_too(start, anns, bens):
    play(start, (anns, [], ORDER_WINS[:1]), (bens, [], ORDER_WINS[1:2]))
    play(start, (bens, ["--resume"], ORDER_WINS[3:4]), (anns, [], ORDER_WINS[2:3]))
    assert only_game(anns) == only_game(bens) == (["", ""], ORDER_WINS[:4])


@pytest.mark.exhaustive
@pytest.mark.parametrize("host", ["Ann", "Ben"])
def test_the_seats_are_kept_in_round_two(start, anns, bens, host):
    first = start("host", *LISTEN, WORDS, "--match", "--names", "Ann", machine=anns)
    second = start("join", first.invitation, WORDS, "--names", "Ben", machine=bens)
    read_until(first.stderr, "has joined")
    tell(first, ORDER_WINS[0], "resign", "new")
    read_until(second.stdout, "asks for")
    tell(second, "yes", ORDER_WINS[0], "quit")
    read_until(first.stderr, "has left")
    tell(first, "quit")
    status = first.wait(60)
    other_status = second.wait(60)
    assert status == other_status == 0
    seats = [(anns, ORDER_WINS[1:2]), (bens, ORDER_WINS[2:3])]
    (here, own), (there, theirs) = seats if host == "Ann" else seats[::-1]
    play(start, (here, ["--resume"], own), (there, [], theirs))
    assert only_game(anns) == only_game(bens) == (["Ben", "Ann"], ORDER_WINS[:3])


@pytest.mark.sampled(1)
@pytest.mark.parametrize(
    "bens_name", [["--names", "Ben"], ["--names", "Ben,Ann"], ["--names", ",Ann"]]
)
def test_names_tell_the_seats_of_a_save_with_no_note(start, anns, bens, tmp_path, bens_name):
    """As release 1.1.0 saved it."""
    path = tmp_path / "old.txt"
    path.write_text(lines(["# p1: human # name: Ann", "# p2: human # name: Ben", *ORDER_WINS[:2]]))
    host = start("host", *LISTEN, WORDS, "--load", path, *bens_name, machine=bens)
    guest = start("join", host.invitation, WORDS, "--names", "Ann", machine=anns)
    read_until(host.stderr, "Ann has joined")
    tell(guest, ORDER_WINS[2])
    read_until(host.stdout, "Ann placed X at column 1, row 0")
    assert only_game(bens) == (["Ann", "Ben"], ORDER_WINS[:3])


def test_a_friend_takes_the_computers_seat(start, anns, bens, tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(lines(["# p1: easy", "# p2: human # name: Ben", *ORDER_WINS[:2]]))
    play(
        start,
        (bens, ["--load", path, "--names", "Ben"], ORDER_WINS[3:4]),
        (anns, ["--names", "Ann"], ORDER_WINS[2:3]),
    )
    assert only_game(anns) == only_game(bens) == (["Ann", "Ben"], ORDER_WINS[:4])


def test_a_guest_repeats_his_line_and_goes_on_in_the_same_files(start, anns, bens, tmp_path):
    path = tmp_path / "g.txt"
    host = start("host", *LISTEN, WORDS, "--names", "Ann", machine=anns)
    tell(host, *ORDER_WINS[::2])
    for move in ORDER_WINS[1::2]:
        line = ["join", host.invitation, WORDS, "--names", "Ben", "--save", path]
        assert ending(start(*line, moves=[move], machine=bens))[0] == 0
        path.write_text(f"{path.read_text()}# after {move}\n")
    assert only_game(bens) == (["Ann", "Ben"], ORDER_WINS)
    assert list(load(path).game.moves) == ORDER_WINS
    assert path.read_text().count("# after") == 4
    assert list(tmp_path.glob("g.txt*")) == [path]


@pytest.mark.exhaustive
def test_another_game_with_the_same_moves_has_a_file_of_its_own(start, anns, bens, tmp_path):
    begin(start, anns, bens)
    begin(start, anns, bens)
    path = tmp_path / "cys.txt"
    path.write_text(lines(ORDER_WINS[:3]))
    play(start, (anns, ["--load", path, "--names", "Cy"], []), (bens, [], ORDER_WINS[3:4]))
    assert sorted(len(load(each).game.moves) for each in bens.rglob("*.txt")) == [2, 2, 4]


@pytest.mark.sampled(1)
@pytest.mark.parametrize("other", [["5 5 O"], ORDER_WINS[:7], ["my diary"]])
def test_a_file_that_holds_something_else_is_kept_and_the_host_waits(start, tmp_path, other):
    game, path = tmp_path / "game.txt", tmp_path / "g.txt"
    game.write_text(lines(ORDER_WINS[:2]))
    path.write_text(lines(other))
    host = start("host", *LISTEN, "--load", game, moves=ORDER_WINS[2::2])
    refused = run("join", host.invitation, "--save", path)
    assert refused.returncode == 1
    assert "already holds something else" in refused.stderr
    assert path.read_text() == lines(other)
    read_until(host.stderr, "connection is lost")
    guest = start("join", host.invitation, moves=ORDER_WINS[3::2])
    assert ending(guest)[1].endswith("P1 WINS\n")


@pytest.mark.exhaustive
def test_a_host_goes_on_in_the_file_that_he_kept_as_a_guest(start, anns, bens, tmp_path):
    path = tmp_path / "g.txt"
    play(start, (anns, [], ORDER_WINS[:1]), (bens, ["--save", path], ORDER_WINS[1:2]))
    play(start, (bens, ["--resume", "--save", path], ORDER_WINS[3:4]), (anns, [], ORDER_WINS[2:3]))
    assert list(load(path).game.moves) == ORDER_WINS[:4]


@pytest.mark.sampled(1)
@pytest.mark.parametrize(
    "seat",
    ["# seat: second", "# Played on two machines; this one had the second move."],
    ids=["today", "1.2.0"],
)
def test_a_guest_goes_on_in_his_newest_save_with_its_notes(start, anns, bens, tmp_path, seat):
    names = ["# p1: human # name: Ann", "# p2: human # name: Ben"]
    (path := tmp_path / "game.txt").write_text(lines([*names, *ORDER_WINS[:3]]))
    (saved := bens / "occurses" / "old.txt").parent.mkdir(parents=True)
    saved.write_text(lines([seat, *names, "0 0 X # bold", "[5 5 X]", "0 5 O", "# format: 2"]))
    play(start, (anns, ["--load", path], []), (bens, [], ORDER_WINS[3:4]))
    assert only_game(bens) == (["Ann", "Ben"], ORDER_WINS[:4])
    text = without_new_lines(only_save(bens).read_bytes()).decode()
    assert "# seat: second\n0 0 X # bold\n[\n  5 5 X\n]\n" in text
    assert "Played on" not in text


def test_a_guest_who_joins_a_finished_game_again_keeps_one_file(start, anns, bens):
    host = start("host", *LISTEN, WORDS, machine=anns)
    tell(host, *ORDER_WINS[::2])
    for moves in (ORDER_WINS[1::2], []):
        assert ending(start("join", host.invitation, WORDS, moves=moves, machine=bens))[0] == 0
    assert only_game(bens) == (["", ""], ORDER_WINS)


@pytest.mark.parametrize(
    ("in_game", "in_file", "kept"),
    [("", "# b", "# b"), ("# a", "", "# a"), ("# a", "# a", "# a"), ("# a", "# b", None)],
)
def test_of_a_game_and_its_earlier_file_the_one_with_all_notes_goes_on(
    in_game, in_file, kept, tmp_path
):
    record, saver = read_game(f"0 0 X {in_game}\n0 5 O"), Saver(automatic=False)
    (path := tmp_path / "g.txt").write_text(f"0 0 X {in_file}")
    if kept is None:
        with pytest.raises(Refusal, match="other notes"):
            continue_in_file(saver, record, str(path))
    else:
        continue_in_file(saver, record, str(path))
        news = saver.save(record)
        assert news == []
        assert path.read_text().endswith(f"0 0 X {kept}\n0 5 O\n")


def test_a_file_from_round_one_goes_on_in_round_two(tmp_path):
    record, saver = read_game("# match: yes\n0 0 X\np2 resigns"), Saver(automatic=False)
    record.start_second_round()
    (path := tmp_path / "g.txt").write_text("# match: yes\n0 0 X # bold")
    continue_in_file(saver, record, str(path))
    saver.save(record)
    text = without_new_lines(path.read_bytes()).decode()
    assert text.endswith("0 0 X, p2 resigns\n# in round 1, at 0 0 X: bold\n")


@pytest.mark.parametrize(
    ("noted", "name", "seat"),
    [
        ("", "", 0),
        ("", "ben", 1),
        ("second", "", 1),
        ("second", "Cy", 1),
        ("second", "Ann", 0),
        ("first", "Ben", 1),
    ],
)
def test_the_hosts_seat_is_the_named_one_or_the_noted_one_or_the_first(noted, name, seat):
    names = "# p1: human # name: Ann\n# p2: human # name: Ben"
    record = read_game(f"{names}\n# seat: {noted}\n0 0 X")
    assert own_seat(record, name, "") == seat
