"""Plain mode, for scripts: moves go in, and boards come out."""

from copy import copy

from ..players import Computer, Person
from ..record import Record
from ..rules import Refusal
from ..session.commands import Syntax
from ..session.events import (
    Alert,
    Event,
    Halted,
    Shown,
)
from ..session.phrases import match_ending, result_line
from ..streams import complain, say
from .loop import TextLoop, board_rows, is_q


class Plain(TextLoop):
    """The front end that prints boards, results and INVALID, and no names."""

    syntax, how_to_quit = Syntax.STRICT, "q quits."
    _has_asked = False  # whether it has asked the other machine for round two

    def tell(self, event: Event) -> None:
        record = self.session.mode.record
        match event:
            case Shown():
                game = record.game
                result = [result_line(game.rules, game.outcome.result)] if game.outcome else []
                say(*board_rows(game.rules, game.node), *result)
                if record.match_result:
                    complain(match_ending(_nameless(record)))
            case Alert(text, nameless):
                complain(nameless or text)
            case Halted(text, is_failure):
                if is_failure:
                    raise Refusal(text)
                complain(text)
                self.session.running = False

    def act_without_input(self) -> bool:
        """Decide what follows a finished game, since plain mode has no command for that.

        This starts a match's second round or another game of tic-tac-toe, or else ends the program.
        Return whether it did any of these.
        """
        session, mode = self.session, self.session.mode
        if not mode.game.is_over or mode.is_waiting:
            return False
        if mode.record.between_rounds and (self._has_asked or self._opponent_has_left):
            # The other side may still ask, so moves for round two are kept until the input ends.
            session.running = not any(line is None or is_q(line) for line in self._keyboard.held)
            return not session.running
        if mode.record.between_rounds or self._wants_another():
            self._has_asked = mode.is_shared
            self.show(session.execute("new"))
        else:
            session.running = False
        return True

    def _may_take_held_line(self) -> bool:
        """After the end of a game, let a piped line do no more than give up on round two."""
        mode = self.session.mode
        awaits_round = mode.record.between_rounds and mode.is_waiting
        is_heeded = self._at_terminal or not mode.game.outcome or awaits_round
        return is_heeded and super()._may_take_held_line()

    def _wants_another(self) -> bool:
        mode = self.session.mode
        if not self._at_terminal or mode.is_shared or not mode.game.rules.is_classic:
            return False
        complain("Play again? (y/n) ", end="")
        return (self._keyboard.take() or "").strip().lower() in ("y", "yes")


def _nameless(record: Record) -> Record:
    nameless = copy(record)
    first, second = (each if isinstance(each, Computer) else Person() for each in record.players)
    nameless.replace_players((first, second))
    return nameless
