"""Another program as a player: a board goes in, and a move comes out."""

import os
import re
import shlex
import sys
import threading

from ..players import MAX_NAME, PREFIX, Computer, Turn
from ..rules import Refusal, Rules
from ..rules.notation import format_board, format_move, format_size, parse_move
from ..streams import printable, quoted
from .child import Child, Ended

GRACE = 5  # seconds beyond `--time`
WINDOWS = sys.platform == "win32"
WINDOWS_PROGRAMS = (".com", ".exe", ".bat", ".cmd")  # the kinds of file that Windows can start
WINDOWS_WORD = re.compile(r'(?:"[^"]*"|[^\s"])+')  # such as bot.py, or --name="my bot"


class Program(Computer):
    """Made only from the user's own arguments. It starts at its first move, or its next."""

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
        self.name = self.program = self.name[: MAX_NAME - len(suffix)] + suffix

    def choose(self, turn: Turn, stop: threading.Event) -> str:
        rules, position = turn.rules, turn.node.position
        child = self._child_for(rules)
        try:
            line = child.ask(format_board(rules, position), turn.seconds + GRACE, stop)
            try:
                move = parse_move(rules, position, line.rstrip().rpartition("\t")[2])
                rules.check(position, move)
            except Refusal as refusal:
                raise Refusal(f"answered {quoted(line)}, but {refusal}") from None
        except Refusal as refusal:
            said = self._last_words = self.remarks()
            self.close()  # or a late answer would pass for the next one
            if isinstance(refusal, Ended) and (end := _end_of(said, self._script)):
                self._last_words = said.partition("Traceback (most recent call last)")[0]
                raise Refusal(f"{refusal}, after saying: {end}") from None
            raise
        return format_move(rules, move)

    def _child_for(self, rules: Rules) -> Child:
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
        """What it has written to standard error since the last call."""
        said, self._last_words = self._last_words, ""
        return self._child.remarks() if self._child else said

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.end()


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
    """Safe to show, and with the middle left out of a long one."""
    line = " | ".join(filter(None, (" ".join(each.split()) for each in text.splitlines())))
    return printable(line if len(line) <= most else f"{line[: most // 2]} ... {line[-most // 2 :]}")


def _end_of(errors: str, script: str) -> str:
    """The last line, after the last place that a traceback names: in the script, if it can be."""
    lines = [line for line in errors.splitlines() if line.strip(" ^~")]
    places = [at for at, line in enumerate(lines[:-1]) if re.search(r"(, line |\.[a-z]+:)\d", line)]
    shown = lines[-1:]
    if places:
        at = max(places, key=lambda at: (script in lines[at], at))
        without_folders = re.sub(r'(["(]).*[/\\]', r"\1", lines[at])
        shown[:0] = [without_folders, *lines[at + 1 : -1][:1]]
    return " | ".join(in_one_line(line, 120) for line in shown)
