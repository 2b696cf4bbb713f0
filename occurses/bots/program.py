"""The player that is another program. A board goes in, and a move comes out."""

import os
import re
import shlex
import sys
import threading

from ..players import MAX_NAME, PREFIX, Computer, Turn
from ..rules import Position, Refusal, Rules
from ..rules.notation import format_board, format_move, format_size, parse_move
from ..streams import printable, quoted
from .child import Child, ProgramEnded

GRACE = 5  # seconds beyond `--time`
WINDOWS = sys.platform == "win32"
PLACE_IN_TRACEBACK = re.compile(r"(, line |\.[a-z]+:)\d")  # "bot.py", line 3 or bot.js:3
FOLDERS_IN_PLACE = re.compile(r'(["(]).*[/\\]')  # the "/home/ann/ of "/home/ann/bot.py"
WINDOWS_PROGRAMS = (".com", ".exe", ".bat", ".cmd")  # the kinds of file that Windows can start
WINDOWS_WORD = re.compile(r'(?:"[^"]*"|[^\s"])+')  # such as bot.py, or --name="my bot"


class Program(Computer):
    """A player made from the user's own arguments, and from nothing else.

    Its process starts at its first move, and again at the next move after a failure.
    """

    def __init__(self, command: str) -> None:
        try:
            words = shlex.split(command, posix=not WINDOWS)
        except ValueError as error:
            raise Refusal(f"the command cannot be read: {str(error).lower()}") from None
        if not words:
            raise Refusal(f"{PREFIX} needs a command")
        self._command = for_windows(command) if WINDOWS else list(map(os.path.expanduser, words))
        words = [word.strip('"') for word in words]
        script = next((word for word in words[1:] if word.endswith(".py")), words[0])
        self._script = os.path.basename(script)
        super().__init__(printable(self._script)[:MAX_NAME])
        self.program = self.name
        self._child: Child | None = None
        self._variables: dict[str, str] = {}
        self._last_words = ""

    def add_number_to_name(self, number: int) -> None:
        """Tell this program apart from an opponent of the same name."""
        suffix = f" ({number})"
        self.name = self.program = self.called = self.name[: MAX_NAME - len(suffix)] + suffix

    def choose(self, turn: Turn, stop: threading.Event) -> str:
        rules, position = turn.rules, turn.node.position
        child = self._child_for(rules)
        try:
            line = child.ask(format_board(rules, position), turn.seconds + GRACE, stop)
            return _move_in(line, rules, position)
        except Refusal as refusal:
            said = self._last_words = self.remarks()
            self.close()  # Otherwise a late answer would pass for the next one.
            if isinstance(refusal, ProgramEnded) and (end := _end_of(said, self._script)):
                self._last_words, _, _ = said.partition("Traceback (most recent call last)")
                raise Refusal(f"{refusal}, after saying: {end}") from None
            raise

    def _child_for(self, rules: Rules) -> Child:
        """Return the process of this player's program. Start one if none runs for these rules."""
        variables = {
            "OCCURSES_GAME": rules.name,
            "OCCURSES_RULE": rules.rule or "",
            "OCCURSES_SIZE": format_size(rules.size),
        }
        if self._child is None or variables != self._variables:
            self.close()
            self._child, self._variables = Child(self._command, variables), variables
        return self._child

    def remarks(self) -> str:
        """Return what the program has written to standard error since the last call."""
        said, self._last_words = self._last_words, ""
        return self._child.remarks() if self._child else said

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.end()


def _move_in(line: str, rules: Rules, position: Position) -> str:
    """Return the legal move in the last tab-separated field of an answer, or refuse the answer."""
    _, _, last_field = line.rstrip().rpartition("\t")
    try:
        move = parse_move(rules, position, last_field)
        rules.check(position, move)
    except Refusal as refusal:
        raise Refusal(f"answered {quoted(line)}, but {refusal}") from None
    return format_move(rules, move)


def for_windows(command: str) -> str:
    """Prepare a command for Windows, which takes it as one string.

    Each `~` is expanded, and the program is given by its full path. Windows itself would look
    beside our own interpreter before it tries the PATH.
    """

    def resolved(found: re.Match[str]) -> str:
        word = found[0].strip('"')
        path = os.path.expanduser(word)
        if found.start() == 0:
            path = _find_on_windows(path)
        return found[0] if path == word else f'"{path}"'

    return WINDOWS_WORD.sub(resolved, command.strip())


def _find_on_windows(name: str) -> str:
    """Find a program in the PATH, or else in the current folder.

    `shutil.which` will not do, since for `node node.js` it finds the script. A name that is not
    found is given back as it is.
    """
    if name == "python3":  # On Windows this is seldom more than a link to the Store.
        return sys.executable
    has_ending = name.lower().endswith(WINDOWS_PROGRAMS)
    files = [name] if has_ending else [name + ending for ending in WINDOWS_PROGRAMS]
    folders = [os.curdir] if os.path.dirname(name) else [*os.get_exec_path(), os.curdir]
    for folder in folders:
        for file in files:
            if os.path.isfile(path := os.path.join(folder, file)):
                return os.path.abspath(path)
    return name


def in_one_line(text: str, most: int) -> str:
    """Join lines with |, make them safe to show, and leave out the middle if they are too long."""
    line = " | ".join(" ".join(each.split()) for each in text.splitlines() if each.strip())
    return printable(line if len(line) <= most else f"{line[: most // 2]} ... {line[-most // 2 :]}")


def _end_of(errors: str, script: str) -> str:
    """Shorten a program's errors to their last line, and the last place that a traceback names.

    A place in the player's own script is preferred to one in a library.
    """
    lines = [line for line in errors.splitlines() if line.strip(" ^~")]
    if not lines:
        return ""
    *earlier, last = lines
    places = [at for at, line in enumerate(earlier) if PLACE_IN_TRACEBACK.search(line)]
    shown = []
    if places:
        at = max(places, key=lambda at: (script in earlier[at], at))
        source_line = earlier[at + 1 : at + 2]
        shown = [FOLDERS_IN_PLACE.sub(r"\1", earlier[at]), *source_line]
    return " | ".join(in_one_line(line, 120) for line in [*shown, last])
