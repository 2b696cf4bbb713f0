"""The list of games and the reader get the same facts from a header."""

import os
from datetime import datetime, timedelta, timezone

import pytest

from occurses.round import Kind
from occurses.saves import read_game
from occurses.saves.catalogue import describe
from occurses.saves.writer import dump
from tests.helpers import Talk, environment, lines, run, store

ID = "0123456789abcdef"
OWN_DATE = "2021-02-03 04:05:06.000+00:00"


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("2020-05-01", datetime(2020, 5, 1).astimezone()),
        ("2020-05-01 18:05", datetime(2020, 5, 1, 18, 5).astimezone()),
        ("2020-05-01T18:05:00+01:00", datetime(2020, 5, 1, 17, 5, tzinfo=timezone.utc)),
    ],
)
def test_an_edited_date_is_read_for_the_list_and_for_the_game(text, date, state):
    path = store(state, "a.txt", ["1 1 X"], 0, f"date: {text}")
    record = read_game(path.read_bytes())
    assert record.present.date == date
    assert record.notices == []
    assert describe(str(path)).seconds == date.timestamp()


@pytest.mark.skipif(os.name == "nt", reason="needs the variable TZ")
def test_a_date_without_a_zone_is_in_local_time(state):
    store(state, "a.txt", ["1 1 X"], 0, "date: 2020-05-01 18:05")
    done = run("games", env=environment(TZ="JST-9"))
    assert done.stdout.startswith("2020-05-01 18:05\t")


def test_a_date_keeps_its_zone_when_it_is_written_back():
    record = read_game(b"# date: 2020-05-01T18:05-03:00\n1 1 X")
    read_back = read_game(dump(record))
    assert read_back.present.date.utcoffset() == timedelta(hours=-3)


@pytest.mark.parametrize(
    "line",
    [
        "# date: 1 May 2020",
        "Date: 01/05/2020",
        "# date: 2020-13-01 00:00:00.000+00:00",
        "# date: 0001-01-01",
        "# round one date: friday",
    ],
)
def test_any_other_date_gets_a_notice_that_names_its_line(line):
    record = read_game(lines(["# format: 2", line, "1 1 X"]).encode())
    (notice,) = record.notices
    assert notice.startswith("Notice: line 2 looks like a date")
    assert line.lstrip("# ") in dump(record).decode()
    assert read_game(dump(record)).notices == []


def test_both_lists_give_that_notice_too(state):
    path = store(state, "a.txt", ["1 1 X"], 0, "date: 1 May 2020")
    done = run("games")
    talk = Talk()
    talk("games")
    assert f"{path}: Notice: line 2" in done.stderr
    assert "Notice: line 2" in talk.scene.caption.text


@pytest.mark.parametrize("dates", [["2020-05-01", OWN_DATE], [OWN_DATE, "2020-05-01"]])
def test_of_two_dates_the_programs_own_decides_and_the_other_is_kept(dates):
    record = read_game(lines([*(f"# date: {date}" for date in dates), "1 1 X"]).encode())
    assert record.present.date.year == 2021
    assert len(record.notices) == 1
    assert b"# note: date: 2020-05-01\n" in dump(record)


def test_a_note_is_not_read_as_a_header():
    talk = Talk(saves=True)
    talk("1 1 X", "note seat: first")
    talk.session.close()
    done = run("host", "--resume", "--listen", "127.0.0.1:0")
    assert "no unfinished game on two machines" in done.stderr


HEADER = ["kind: practice", "seat: second", f"id: {ID}", f"date: {OWN_DATE}", "aided: p2"]
SPELLINGS = {
    "as written": lines([*(f"# {line}" for line in HEADER), "1 1 X"]).encode(),
    "loose": lines([*(f"## {it.upper().replace(':', ' =', 1)}" for it in HEADER), "11x"]).encode(),
    "quoted": lines([*(f"> # {line}" for line in HEADER), "> 1 1 X"]).encode(),
    "below the moves": lines(["1 1 X", *(f"# {line}" for line in HEADER), "2 2 O"]).encode(),
    "beside a misfit": lines(["5 5 X", "# game: morris", *(f"# {it}" for it in HEADER)]).encode(),
    "UTF-16": "\r\n".join([*(f"# {line}" for line in HEADER), "1 1 X"]).encode("utf-16"),
    "CR alone": "\r".join([*(f"# {line}" for line in HEADER), "1 1 X"]).encode(),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_list_and_the_game_agree_however_a_header_is_spelt(spelling, tmp_path):
    (path := tmp_path / "a.txt").write_bytes(SPELLINGS[spelling])
    saved, record = describe(str(path)), read_game(SPELLINGS[spelling])
    assert saved.kind is record.kind is Kind.PRACTICE
    assert saved.own_seat == record.own_seat == 1
    assert saved.id == record.id == ID
    assert saved.aided == record.present.aided == {1}
    assert saved.seconds == record.present.date.timestamp()


def test_an_id_is_written_back_even_without_a_date():
    record = read_game(f"# id: {ID}\n1 1 X".encode())
    assert f"# id: {ID}\n".encode() in dump(record)
