"""Line mode: the strict protocol for scripts, and with `commands` the whole game in words."""

from collections.abc import Iterator

from .game import Game
from .rules import Refusal
from .rules.notation import number_key, side_by_side
from .session import setup
from .session.activity import Display
from .session.commands import COMMANDS, execute, rules_help
from .session.core import Session
from .session.words import result_line
from .streams import at_terminal, complain, decode, input_lines, printable


class Plain(Display):
    def __init__(self, session: Session, commands: bool) -> None:
        session.display = self
        self._session = session
        self.spoken = commands
        self._prompts = at_terminal()

    def show_board(self, game: Game) -> None:
        lines = game.board
        if game.rules.shows_history:
            lines = side_by_side(game.rules, game.positions[1:] or game.positions)
        if game.outcome:
            lines.append(result_line(game.rules, game.outcome.result))
        print("\n".join(lines), flush=True)

    def show_help(self) -> None:
        for line in rules_help(self._session):
            self.say(line)
        for command in COMMANDS.values():
            self.say(f"{command.usage}: {command.help}.")

    def say(self, text: str) -> None:
        if self.spoken:
            print(printable(text.replace("\t", ": ")), flush=True)

    def warn(self, text: str) -> None:
        complain(text)

    def how(self, command: str) -> str:
        return f"'{command}'"

    def run(self) -> None:
        session, lines = self._session, input_lines()
        if self._prompts:
            self._introduce()
        while session.running:
            if job := session.job:
                for effect in job.work(lambda: False):
                    effect()
                session.end_job(job)
            elif session.game.outcome and not self.spoken:
                if not (session.record.between_rounds or self._wants_another(lines)):
                    return
                setup.new(session)
            elif (line := self._ask(lines, self._prompt())) is None:
                return
            else:
                try:
                    execute(session, decode(line), self.spoken)
                except Refusal as refusal:
                    print("INVALID", flush=True)
                    complain(str(refusal))

    def _introduce(self) -> None:
        rules = self._session.game.rules
        complain(rules_help(self._session)[-1])
        complain("q quits, and help lists the commands." if self.spoken else "q quits.")
        for row in number_key(rules):
            complain(row)

    def _prompt(self) -> str:
        game = self._session.game
        return "> " if game.outcome else f"{game.rules.side_names[game.position.side]}> "

    def _ask(self, lines: Iterator[bytes], prompt: str) -> bytes | None:
        if self._prompts:
            complain(prompt, end="")
        return next(lines, None)

    def _wants_another(self, lines: Iterator[bytes]) -> bool:
        if not (self._prompts and self._session.game.rules.offers_replay):
            return False
        answer = self._ask(lines, "Play again? (y/n) ") or b""
        return answer.strip().lower() in (b"y", b"yes")
