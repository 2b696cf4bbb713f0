import io
import tracemalloc

import pytest

from occurses.rules import Refusal
from occurses.streams import MAX_LINE
from occurses.text.lines import check_line, read_lines
from tests.helpers import environment, run

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]


def lines_in(data):
    return read_lines(io.BufferedReader(io.BytesIO(data)))


@pytest.mark.parametrize("extra", [0, 1, 2, MAX_LINE, 10_000_000])
def test_a_long_line_is_one_refusal_and_is_not_held(extra):
    found = lines_in(b"7" * (MAX_LINE + extra) + b"\nq\n")
    tracemalloc.start()
    long, last = found
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert last == "q\n"
    assert peak < 300_000
    with pytest.raises(Refusal, match="longer than"):
        check_line(long)


def test_padding_never_makes_a_line_long():
    (line,) = lines_in(b" " * 9999 + b"1" + b"\t" * 9999 + b"2 X")
    assert check_line(line).split() == ["1", "2", "X"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_input_as_powershell_sends_it(encoding):
    data = "1 2 X\r\nsave été\r\n".encode(encoding)
    assert list(map(check_line, lines_in(data))) == ["1 2 X\r\n", "save été\r\n"]


class Pipe(io.RawIOBase):
    """To read it a second time would be to wait for the player."""

    def __init__(self, data):
        self._arrivals = [data]

    def readable(self):
        return True

    def readinto(self, buffer):
        data = self._arrivals.pop()
        buffer[: len(data)] = data
        return len(data)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_short_line_is_answered_at_once(encoding):
    assert next(read_lines(io.BufferedReader(Pipe("5\n".encode(encoding))))) == "5\n"


def test_one_ctrl_d_ends_the_input():
    assert list(read_lines(io.BufferedReader(Pipe(b"")))) == []


def test_stray_bytes_are_one_bad_line():
    bad, good = lines_in(b"save caf\xe9\n1 1 X\n")
    assert check_line(good) == "1 1 X\n"
    with pytest.raises(Refusal, match="not UTF-8"):
        check_line(bad)


def test_piped_output_is_utf_8_whatever_the_system_prefers():
    done = run(
        "--commands",
        "--names",
        "Аня,Боря",
        stdin="load нет\n",
        env=environment(PYTHONIOENCODING="cp1252"),
    )
    assert "Аня" in done.stdout
    assert "cannot load нет" in done.stderr
