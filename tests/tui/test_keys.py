import pytest

from occurses.saves.limits import MAX_BYTES
from occurses.tui.keys import Click, Decoder, Paste


def decoded(*bursts):
    decoder = Decoder()
    return [event for burst in bursts for event in decoder.feed(burst, "xoqu")]


@pytest.mark.parametrize(
    ("bursts", "events"),
    [
        (["\x1b[A\x1bOBx"], ["up", "down", "x"]),
        (["\x1b", "[", "C"], ["right"]),
        (["\x1b", ""], ["escape"]),
        (["\x1bOx\x1bOM\x1b[1;5Q\x1b[[Ao"], ["o"]),
        (["\x1b]11;rgb:00/00/00\x1b", "\\x"], ["x"]),
        (["\x1bq"], []),
        (["\x1b[<0;3;2M\x1b[<0;3;2m\x1b[<64;1;1M"], [Click(1, 2)]),
        (["\x1b[M xo\x1b[M#xo"], [Click(78, 87)]),
        (["uuuu"], list("uuuu")),
        (["u:load it\r\n"], [*"u:load it", "enter"]),
        (["\x1b[200~q", "\r\x1b[Ax\x1b[201~x"], [Paste("q\nx"), "x"]),
        (["\x1b[200~q", "", "q", "", "\x1b[201~"], [Paste("qq")]),
        (["\x1b[2", "", "00~q\x1b[20", "", "1~x"], [Paste("q"), "x"]),
        (["\x1b[200~q\x1b", "", "[201~x"], [Paste("q"), "x"]),
        (["\x1b[200~q", "\x1b", "", "x"], ["x"]),
        (["\x1b[200~q", "\x03", "x", "\x03"], ["x", "interrupt"]),
        (["\x1b[200~q\x03", "x\x1b[201~"], [Paste("qx")]),
        (["UUXO"], list("UUXO")),
        (["X.X./"], [Paste("X.X./")]),
        (["x 2 2"], [Paste("x 2 2")]),
        (["quite, quite"], [Paste("quite, quite")]),
        (["new\rnew\rquite\r"], [Paste("new\nnew\nquite\n")]),
        (["oops, sorry\r"], [Paste("oops, sorry\n")]),
    ],
)
def test_decoding(bursts, events):
    assert decoded(*bursts) == events


def test_nothing_of_a_paste_is_kept_past_the_limit():
    bursts = ["\x1b[200~", *["é" * 300_000] * 5, "\x1b[201~x"]
    paste, key = decoded(*bursts)
    assert len(paste.text) == MAX_BYTES + 1
    assert key == "x"
