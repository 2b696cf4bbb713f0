import io
import tracemalloc

import pytest

from occurses.rules import Refusal
from occurses.streams import MAX_LINE_BYTES
from occurses.text.lines import decode, read_lines


@pytest.mark.parametrize("extra", [0, 1, 2, MAX_LINE_BYTES, 10_000_000])
def test_a_long_line_is_one_refusal_and_is_not_held(extra):
    stream = io.BytesIO(b"7" * (MAX_LINE_BYTES + extra) + b"\nq\n")
    tracemalloc.start()
    long, last = read_lines(stream)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert last == b"q\n" and peak < 100_000
    with pytest.raises(Refusal, match="longer than"):
        decode(long)


def test_padding_never_makes_a_line_long():
    (line,) = read_lines(io.BytesIO(b" " * 9999 + b"1" + b"\t" * 9999 + b"2 X"))
    assert decode(line).split() == ["1", "2", "X"]


class Trickle(io.BytesIO):
    def read1(self, size):
        return super().read1(1)


@pytest.mark.parametrize("kind", [io.BytesIO, Trickle])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_input_as_powershell_sends_it(encoding, kind):
    data = "1 2 X\r\nsave été\r\n".encode(encoding)
    if kind is Trickle and encoding == "utf-16-le":
        data = b"\xff\xfe" + data  # without a mark, one byte cannot tell
    assert list(map(decode, read_lines(kind(data)))) == ["1 2 X\r\n", "save été\r\n"]


def test_stray_bytes_at_the_start_are_one_bad_line():
    assert list(read_lines(io.BytesIO(b"\xff\xfe\n1 1 X\n"))) == [b"\xff\xfe\n", b"1 1 X\n"]
