import pytest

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
        (["\x1b[200~q", "", "q"], [Paste("q"), "q"]),
        (["UUXO"], list("UUXO")),
        (["X.X./"], [Paste("X.X./")]),
        (["x 2 2"], [Paste("x 2 2")]),
        (["quite"], [Paste("quite")]),
    ],
)
def test_decoding(bursts, events):
    assert decoded(*bursts) == events
