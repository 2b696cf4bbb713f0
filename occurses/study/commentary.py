"""This module chooses what a study draws on the board and says about the position on show."""

from ..coach.marks import marks_of
from ..coach.mistakes import Mistake
from ..game import Node
from ..session.events import Events, Said, for_listeners, together
from ..session.phrases import ending
from ..session.scene import Marks
from .navigator import Navigator
from .notes import notes_on
from .review import Review
from .story import story
from .words import caption, caption_ahead, comment, last_move

ADVICE = "Type a move to try it, or back, next, go NUMBER, turning, retry, best, note or leave."


class Commentary:
    """The Commentary turns a review's findings into marks, a caption, and news for a listener."""

    def __init__(self, review: Review, navigator: Navigator) -> None:
        self._review, self._navigator = review, navigator
        self.next_mistake: Node | None = None  # the move that `turning` has stopped before
        self._opened_at: Node | None = navigator.node  # This is None after the first step.
        # A listener gets these once the computer has finished.
        self._summary_is_due = self._caption_is_due = True

    def note_step(self, next_mistake: Node | None) -> None:
        """Start afresh on the position that the navigator now shows."""
        if self._navigator.node is not self._opened_at:
            self._opened_at = None
        self.next_mistake, self._caption_is_due = next_mistake, True

    @property
    def _mistake_ahead(self) -> Mistake | None:
        return self._review.mistake(self.next_mistake) if self.next_mistake else None

    @property
    def _is_proving(self) -> bool:
        return self._review.question(self._navigator.node) is not None

    def marks(self) -> Marks:
        """Draw what the move on show does.

        Just before a mistake, draw what was better instead. Just after one, draw what it allowed.
        """
        rules, node = self._navigator.game.rules, self._navigator.node
        if ahead := self._mistake_ahead:
            return marks_of(rules, ahead.better.for_mover())
        if node.outcome or self._opened_at:
            return Marks()
        mistake = self._review.mistake(node)
        if mistake and mistake.allowed:
            return marks_of(rules, mistake.allowed.for_mover())
        purpose = self._review.purpose(node)
        return marks_of(rules, purpose, is_played=True) if purpose else Marks()

    def caption(self) -> Said:
        """Describe the position on show. On opening, and at the start, add the game's story."""
        review, navigator = self._review, self._navigator
        game, played, players = navigator.game, navigator.round, navigator.players
        if ahead := self._mistake_ahead:
            return caption_ahead(game.rules, review, ahead)
        said = caption(review, game, played, players)
        if game.node not in (self._opened_at, played.root):
            return said
        told = story(review, played, players, is_busy=self._is_proving)
        if not self._opened_at:
            return together(said, Said(told))
        end = ending(played, players).text if played.outcome else ""
        return together(Said(end, said.aloud()), Said(told, "")) if told else said

    def take_news(self) -> Events:
        """Give what a listener has not been told yet, once the computer has no more to prove."""
        if not (self._summary_is_due or self._caption_is_due) or self._is_proving:
            return []
        lines = self._summary() if self._summary_is_due else []
        lines.append(self.caption().aloud())
        if note := notes_on(self._navigator.node):
            lines.append(f"Note: {note}")
        self._summary_is_due = self._caption_is_due = False
        return [for_listeners(line) for line in lines]

    def _summary(self) -> list[str]:
        review, rounds, rules = self._review, self._navigator.rounds, self._navigator.game.rules
        lines = []
        for number, (game, players) in enumerate(rounds, 1):
            told = story(review, game, players, is_busy=False)
            lines.append(f"Round {number}: {told}" if len(rounds) > 1 and told else told)
        for node in review.nodes:
            if node.move:
                move = last_move(rules, node)
                lines.append(f"{node.ply}: {move}: {comment(rules, review, node)}")
        return [*lines, ADVICE]
