"""The only module that imports curses, and the one that knows how its builds differ."""

import codecs
import curses
import os
import select
import signal
import sys
from contextlib import suppress

from ..session.scene import Style
from .frame import Frame, columns, narrow_only
from .keys import PASTE_START

if sys.platform == "win32":
    from .waker_windows import Waker
else:
    from .waker import Waker

WINDOWS = sys.platform == "win32"
COMMON_TERMINALS = ("xterm-256color", "xterm", "vt100")
MAX_BURST = 4096  # keys, or bytes of a paste, that are read in one go
RUN_LIMIT = 5  # columns; ncurses hands a run to `rep` from seven on
CTRL_L, CTRL_Z = "\x0c", "\x1a"

# These ask the terminal to mark pastes, and to send the keypad's digits and Enter as themselves.
MODES_ON, MODES_OFF = "\x1b[?2004h\x1b>", "\x1b[?2004l"

# This spells each key code of curses as an ANSI terminal would send it, for the Decoder.
KEYS = {
    curses.KEY_UP: "\x1b[A",
    curses.KEY_DOWN: "\x1b[B",
    curses.KEY_RIGHT: "\x1b[C",
    curses.KEY_LEFT: "\x1b[D",
    curses.KEY_HOME: "\x1b[H",
    curses.KEY_END: "\x1b[F",
    curses.KEY_DC: "\x1b[3~",
    curses.KEY_PPAGE: "\x1b[5~",
    curses.KEY_NPAGE: "\x1b[6~",
    curses.KEY_ENTER: "\n",
    curses.KEY_BACKSPACE: "\x7f",
}
# The keypad codes of PDCurses, which the terminal of VS Code also sends for the arrows.
WINDOWS_KEYPAD = {
    449: curses.KEY_HOME,
    450: curses.KEY_UP,
    451: curses.KEY_PPAGE,
    452: curses.KEY_LEFT,
    454: curses.KEY_RIGHT,
    455: curses.KEY_END,
    456: curses.KEY_DOWN,
    457: curses.KEY_NPAGE,
    459: curses.KEY_ENTER,
    462: curses.KEY_DC,
}
if WINDOWS:
    KEYS |= {code: KEYS[usual] for code, usual in WINDOWS_KEYPAD.items()}
    KEYS |= {458: "/", 463: "*", 464: "-", 465: "+"}

# Every colour must be readable on a dark and on a light background. Of 256, those of middle
# brightness are. Of the basic ones, yellow and cyan are not, so the accent there is plain bold.
DEFAULT_COLOUR = -1
COLOURS_OF_256 = {"cross": 168, "nought": 32, "accent": 136, "good": 29, "bad": 167}
BASIC_COLOURS = {
    "cross": curses.COLOR_MAGENTA,
    "nought": curses.COLOR_BLUE,
    "accent": DEFAULT_COLOUR,
    "good": curses.COLOR_GREEN,
    "bad": curses.COLOR_RED,
}
# Nothing may depend on A_DIM, which Windows lacks.
LIT = curses.A_BOLD | curses.A_REVERSE
WEIGHTS = {"": curses.A_BOLD, "thin ": curses.A_NORMAL, "faded ": curses.A_DIM, "lit ": LIT}
UNCOLOURED = {"plain": curses.A_NORMAL, "dim": curses.A_DIM, "bold": curses.A_BOLD, "lit bold": LIT}


def find_terminal() -> bool:
    """Tell whether a full screen can be drawn. An unknown TERM is replaced by a common one."""
    if WINDOWS:
        return True
    if not (asked_for := os.environ.get("TERM")):
        return False
    for name in (asked_for, *COMMON_TERMINALS):
        with suppress(curses.error):
            curses.setupterm(name)
            os.environ["TERM"] = name
            return bool(curses.tigetstr("cup"))
    return False


def _colour_pairs(colours: dict[str, int]) -> dict[str, int]:
    """Return each colour's attribute, on the terminal's own background."""
    for number, colour in enumerate(colours.values(), 1):
        curses.init_pair(number, colour, DEFAULT_COLOUR)
    return {name: curses.color_pair(number) for number, name in enumerate(colours, 1)}


def _styles(pairs: dict[str, int]) -> dict[Style, int]:
    """Return the attributes of every style, which are each colour in each weight."""
    return UNCOLOURED | {
        weight + name: WEIGHTS[weight] | pairs[name] for weight in WEIGHTS for name in pairs
    }


def _basic_styles() -> dict[Style, int]:
    """Return the styles for 8 or 16 colours, where bold also makes a colour brighter.

    Blue needs that on a dark background, and green is too pale for it on a light one.
    """
    pairs = _colour_pairs(BASIC_COLOURS)
    return _styles(pairs) | {
        "thin nought": curses.A_BOLD | pairs["nought"],
        "faded nought": curses.A_BOLD | curses.A_DIM | pairs["nought"],
        "good": pairs["good"],
        "lit good": curses.A_REVERSE | pairs["good"],
    }


class Terminal:
    """The real screen and keyboard. Leaving its `with` block restores them."""

    def __init__(self) -> None:
        self.is_open = True
        self.needs_repaint = False
        self.waker = Waker()
        self._wants_suspend = self._was_resized = False
        self._button_is_down = False
        self._utf8 = codecs.getincrementaldecoder("utf-8")("ignore")

    def __enter__(self) -> "Terminal":
        os.environ["ESCDELAY"] = "25"  # Some builds lack `set_escdelay`.
        for name in ("LINES", "COLUMNS"):  # They would stop curses from following a resize.
            os.environ.pop(name, None)
        self._catch_signals()
        try:
            self._window = curses.initscr()
            curses.noecho()
            curses.raw()  # Then Ctrl-S cannot freeze the screen, nor Ctrl-\ dump core.
            self._window.keypad(True)
            self._window.nodelay(True)
            self._attributes = self._choose_attributes()
            self._has_rep = not WINDOWS and curses.tigetstr("rep") is not None
        except BaseException:
            self._restore()
            raise
        return self

    def enable_mouse_and_paste(self) -> None:
        # Before 6.0, ncurses asks for SGR reports if the entry says so, and takes them for keys.
        is_old = getattr(curses, "ncurses_version", (6,)) < (6,)
        if not (is_old and b"1006" in (curses.tigetstr("XM") or b"")):
            with suppress(curses.error, AttributeError):  # Not every build has a mouse.
                # PDCurses reports a quick second press as a double click.
                other = curses.BUTTON1_DOUBLE_CLICKED if WINDOWS else curses.BUTTON1_RELEASED
                curses.mousemask(curses.BUTTON1_PRESSED | other)
                curses.mouseinterval(0)
        self._send(MODES_ON)

    def __exit__(self, *_: object) -> None:
        self._restore()

    def _restore(self) -> None:
        self._send(MODES_OFF)
        with suppress(curses.error):  # The terminal may have gone.
            curses.endwin()

    def _send(self, sequence: str) -> None:
        """Write a sequence that curses does not know of, if the terminal takes ANSI ones."""
        if not WINDOWS and (curses.tigetstr("cup") or b"").startswith(b"\x1b["):
            with suppress(OSError):
                os.write(sys.stdout.fileno(), sequence.encode())

    def _catch_signals(self) -> None:
        def leave(number: int, _: object) -> None:
            raise SystemExit(128 + number)

        def suspend(number: int, _: object) -> None:
            self._wants_suspend = True

        def resize(number: int, _: object) -> None:
            self._was_resized = True

        signal.signal(signal.SIGTERM, leave)
        if sys.platform != "win32":
            signal.signal(signal.SIGHUP, leave)
            signal.signal(signal.SIGQUIT, leave)
            signal.signal(signal.SIGTSTP, suspend)
            signal.signal(signal.SIGWINCH, resize)

    def _choose_attributes(self) -> dict[Style, int]:
        """Map each style, such as "lit good", to what this terminal can show of it."""
        if not os.environ.get("NO_COLOR") and curses.has_colors():
            with suppress(curses.error):
                curses.start_color()
                curses.use_default_colors()  # This keeps the terminal's own background.
                # With more colours than 256, a number above 7 may be a value of RGB.
                if curses.COLORS != 256 or WINDOWS:
                    return _basic_styles()
                return _styles(_colour_pairs(COLOURS_OF_256))
        return _styles(dict.fromkeys(BASIC_COLOURS, curses.A_NORMAL))

    def ring(self) -> None:
        with suppress(curses.error):  # Not every terminal has a bell.
            curses.beep()

    def copy(self, text: str) -> None:
        """Ask the terminal to put the text on the clipboard, by OSC 52. It may ignore that."""
        from base64 import b64encode

        self._send(f"\x1b]52;c;{b64encode(text.encode()).decode()}\a")

    @property
    def draws_unicode(self) -> bool:
        # On Windows the encoding names the console's code page, but Unicode draws.
        utf8 = self._window.encoding.lower().replace("-", "") == "utf8"
        return WINDOWS or utf8

    @property
    def size(self) -> tuple[int, int]:
        return self._window.getmaxyx()

    def paint(self, frame: Frame) -> None:
        self.needs_repaint = False
        self._window.erase()
        for y, x, text, style in frame.spans:
            with suppress(curses.error):  # It is raised in the last cell, or after a resize.
                # PDCurses gives every character one cell, whatever the console makes of it.
                self._window.addstr(
                    y, x, narrow_only(text) if WINDOWS else text, self._attributes[style]
                )
                if self._has_rep and not text.isascii() and columns(text) == len(text):
                    self._break_runs(y, x, text, self._attributes[style])
        with suppress(curses.error):
            self._window.move(*frame.caret)
            self._window.refresh()

    def _break_runs(self, y: int, x: int, text: str, attribute: int) -> None:
        """Keep ncurses from sending a run of one wide character as a repeat, or `rep`.

        Before 6.1 it garbles those. Every few columns get an attribute that no terminal shows.
        """
        for at in range(-x % RUN_LIMIT, len(text), RUN_LIMIT):
            if not text[at].isascii():
                self._window.chgat(y, x + at, 1, attribute | curses.A_HORIZONTAL)

    def read(self, seconds: float | None, is_pasting: bool) -> str:
        """Return all that has arrived, as ANSI text.

        If nothing has, first wait up to so many seconds for a key, a signal or a message.
        """
        text = self._drain(is_pasting)
        if not (text or self.needs_repaint or self._wants_suspend):
            self.waker.wait(seconds)
            text = self._drain(is_pasting)
        if self._wants_suspend:
            self._suspend()
        if self._was_resized:
            self._was_resized, self.needs_repaint = False, True
            with suppress(curses.error, OSError):
                size = os.get_terminal_size(sys.stdout.fileno())
                curses.resizeterm(size.lines, size.columns)
        # After a hang-up every read fails at once, whether or not the signal came.
        self.is_open = os.isatty(sys.stdin.fileno())
        return text

    def _drain(self, is_pasting: bool) -> str:
        """Read what has arrived. A marked paste bypasses ncurses, which reads byte by byte."""
        if is_pasting and not WINDOWS:
            return self._read_directly()
        keys = ""
        while len(keys) < MAX_BURST and (key := self._read_key()) is not None:
            keys += key
            if keys.endswith(PASTE_START) and not WINDOWS:  # ncurses has not read beyond this.
                return keys + self._read_directly()
        return keys

    def _read_directly(self) -> str:
        with suppress(OSError):  # The terminal may have gone.
            if select.select([sys.stdin], [], [], 0)[0]:
                return self._utf8.decode(os.read(sys.stdin.fileno(), MAX_BURST))
        return ""

    def _read_key(self) -> str | None:
        try:
            # Elsewhere this reads bytes, since some macOS builds lack `get_wch`.
            key = self._window.get_wch() if WINDOWS else self._window.getch()
        except curses.error:
            return None
        if key == -1:
            return None
        if isinstance(key, int):
            key = self._utf8.decode(bytes([key])) if key < 256 else self._spell(key)
        if key == CTRL_Z:
            self._wants_suspend = True
        elif key == CTRL_L:
            self._window.clearok(True)
            self.needs_repaint = True
        return key

    def _spell(self, code: int) -> str:
        """Turn a key code of curses into ANSI text, which is empty for an unknown key."""
        if code == curses.KEY_RESIZE:
            if WINDOWS:
                with suppress(curses.error):  # It can fail in mid-drag, and then another comes.
                    curses.resize_term(0, 0)  # PDCurses does not resize by itself.
            self.needs_repaint = True
        elif code == curses.KEY_MOUSE:
            return self._click()
        return KEYS.get(code, "")

    def _click(self) -> str:
        """Spell a press of the button as a click. A release counts if ncurses lost its press."""
        try:
            _, x, y, _, buttons = curses.getmouse()
        except curses.error:
            return ""
        is_press = buttons & (curses.BUTTON1_PRESSED | curses.BUTTON1_DOUBLE_CLICKED)
        is_click = is_press or (buttons & curses.BUTTON1_RELEASED and not self._button_is_down)
        self._button_is_down = bool(is_press)
        return f"\x1b[<0;{x + 1};{y + 1}M" if is_click else ""

    def _suspend(self) -> None:
        self._wants_suspend = False
        if sys.platform != "win32":
            self._restore()
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.kill(0, signal.SIGTSTP)  # This stops the whole job, as the terminal would.
            signal.signal(signal.SIGTSTP, handler)
            self._window.refresh()
            self._send(MODES_ON)
            self._was_resized = True
