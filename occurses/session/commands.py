"""The line parser, and the one table of word commands, which also yields the help."""

from collections.abc import Callable
from typing import NamedTuple

from ..record import PLAYERS
from ..rules import GAMES, Refusal
from ..rules.notation import examples, split
from . import hints, setup, words
from .core import Session
from .puzzle import start_puzzle
from .review import start_review, turning_point


class Command(NamedTuple):
    usage: str  # the name, then its arguments
    key: str  # on the screen
    run: Callable[..., None]
    help: str


def _read_board(session: Session) -> None:
    game, display = session.game, session.display
    for line in words.board_rows(game) if display.spoken else []:
        display.say(line)
    progress = game.rules.progress(game.position)
    display.say(f"{words.standing(game, display.spoken)} {words.sentence(progress)}")
    display.say(words.sentence(", ".join(note.rstrip(".") for note in session.activity.notes())))


def _read_moves(session: Session) -> None:
    session.display.say(words.sentence(", ".join(session.game.moves) or "no moves yet"))


def _quit(session: Session) -> None:
    session.running = False


COMMANDS = {
    command.usage.split()[0]: command
    for command in [
        Command("undo", "u", lambda s: s.activity.undo(), "take a move back (also: back)"),
        Command("redo", "r", lambda s: s.activity.redo(), "play it again (also: next)"),
        Command("new", "n", setup.new, "a new game, the next round or the next puzzle"),
        Command("hint", "h", hints.hint, "the best move, and why"),
        Command("all", "a", hints.rate_all, "which moves win, draw and lose"),
        Command("review", "v", start_review, "step through the game and see its mistakes"),
        Command("turning", "t", turning_point, "in a review, go to the turning point"),
        Command("continue", "c", lambda s: s.activity.carry_on(), "play on from a review or pause"),
        Command("puzzle [GRADE]", "p", start_puzzle, "solve one; easy, medium or hard"),
        Command("leave", "", setup.leave, "from a review or puzzle, back to the game"),
        Command("opponent WHO", "", setup.opponent, ", ".join(PLAYERS)),
        Command("players WHO WHO", "", setup.players, "choose both sides"),
        Command("swap", "", setup.swap, "change sides"),
        Command("time SECONDS", "", setup.set_time, "how long the computer may think"),
        Command(
            "game NAME [RULE]",
            "",
            setup.choose_game,
            f"{', '.join(GAMES)}; for mnk the rule is columns, rows and line, like 7,6,4",
        ),
        Command("match", "", setup.match, "two rounds, with the roles swapped"),
        Command("save FILE", "", setup.save, "write the game to a file"),
        Command("overwrite FILE", "", setup.overwrite, "save over whatever the file holds"),
        Command("load FILE", "", setup.load, "open a saved game"),
        Command("resume", "", setup.resume, "open the last unfinished game"),
        Command("board", "", _read_board, "say how the game stands"),
        Command("moves", "", _read_moves, "say the moves so far"),
        Command("help", "?", lambda s: s.display.show_help(), "the rules and these commands"),
        Command("quit", "q", _quit, "leave the program"),
    ]
}
ALIASES = {"back": "undo", "next": "redo", "q": "quit", "?": "help"}


def execute(session: Session, line: str, commands: bool = True) -> None:
    """Carry out a move or a word command. A Refusal leaves everything as it was."""
    line = line.rstrip("\r\n").strip(" \t")
    if line in ("q", "Q"):
        _quit(session)
    elif commands and (line[:1].isalpha() or line[:1] in (":", "?")):
        _run_word(session, line.removeprefix(":").lstrip())
    else:
        session.activity.move(line)


def _run_word(session: Session, line: str) -> None:
    name, *arguments = split(line.lower()) or [""]
    command = COMMANDS.get(ALIASES.get(name, name))
    if command is None:
        raise Refusal(f"there is no such command; {session.display.how('help')} lists them")
    slots = command.usage.split()[1:]
    if slots == ["FILE"] and arguments:
        arguments = [line.split(None, 1)[1]]
    if not sum("[" not in slot for slot in slots) <= len(arguments) <= len(slots):
        raise Refusal(f"the form is: {command.usage}")
    command.run(session, *arguments)


def rules_help(session: Session) -> list[str]:
    rules = session.game.rules
    goals = [f"{name} wants to {rules.goal(side)}." for side, name in enumerate(rules.side_names)]
    return [
        f"{rules.title}: {rules.subtitle}.",
        rules.summary,
        " ".join(goals),
        f"A typed move is {examples(rules)}. 0 0 is the upper left corner.",
    ]
