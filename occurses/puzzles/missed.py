"""The repetition of missed puzzles, and of the player's own mistakes against the computer."""

from ..coach.mistakes import Mistake
from ..rules import Rules
from ..rules.notation import format_board, format_move
from ..session.commands import Command
from ..session.core import Session
from ..session.events import Events, Said, for_listeners
from ..session.scene import Scene
from .log import log_in
from .logged_attempt import LoggedAttempt, when
from .progress import Act, Progress
from .puzzle import Puzzle, describe_rules


class Missed(LoggedAttempt):
    """The mode of `puzzle missed`, which poses each due puzzle once. There must be one."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._due, self._posed = self._progress.due, 0
        self._pose_next()

    def _name(self) -> str:
        return f"Missed {self._posed} of {len(self._due)}"

    def scene(self) -> Scene:
        scene = super().scene()
        *commands, leave = scene.commands
        return scene._replace(commands=[*commands, "drop", leave])

    def _pose_next(self) -> None:
        self._pose(self._due[self._posed].turned())
        self._posed += 1

    def _next(self) -> Events:
        if self._posed < len(self._due):
            self._pose_next()
            return self.enter()
        return [*self._session.leave(), Said(f"That was the last one{_next_due(self._progress)}.")]

    def _will_come_back(self) -> bool:
        return self.puzzle is not None and self.puzzle.key in self._progress.missed

    @Command(
        "drop",
        "never bring this puzzle back",
        keys="d",
        label="drop",
        when=_will_come_back,
        warning=lambda _: "Drop this puzzle for good?",
    )
    def _drop(self) -> Events:
        self._log.add(Act.DROPPED, self.puzzle)
        return [for_listeners("It is dropped for good."), *self._next(), *self._log.take_alerts()]


def open_missed(session: Session) -> Events:
    """Open the missed puzzles that are due, or else say that there are none."""
    if (progress := log_in(session.context).read()).due:
        return session.push_over_game(Missed(session))
    return [Said(none_due(progress))]


def none_due(progress: Progress) -> str:
    return f"No missed puzzle is due{_next_due(progress)}."


def _next_due(progress: Progress) -> str:
    """Return the end of a sentence, which says when the next missed puzzle comes back."""
    today = progress.day
    days = {each.return_day(today) for each in progress.missed.values()} - {today}
    return f". The next comes back {when(min(days), today)}" if days else ""


def puzzle_from(rules: Rules, mistake: Mistake) -> Puzzle:
    pattern = mistake.pattern(rules)
    return Puzzle(
        format_board(rules, mistake.node.previous.position),
        *mistake.goal,
        tactic=pattern.tactic.value if pattern else "",
        answer=format_move(rules, mistake.better.analysis.move),
        game=describe_rules(rules),
    )
