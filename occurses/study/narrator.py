"""The choice of what a study says and draws about the position on show."""

from functools import partial

from ..coach.endings import ending_of
from ..coach.remarks import Namer, Remark, remark
from ..coach.steps import Step, steps_of
from ..players import Person
from ..rules import SIDES
from ..session.context import Context
from ..session.events import Events, Said, for_listeners, together
from ..session.phrases import counted, ending, seating, sentence, who_won
from ..session.worker import Job
from ..tree import Node
from . import captions
from .mistake_phrases import comment, mistake_made, move_explained, move_named, prospect
from .navigator import Navigator
from .notes import notes_on
from .review import Review
from .story import faults, how_it_was_won, story
from .turning import Defence, attack_in, had_a_chance, main_turning_point, seek_defence

ADVICE = "Type turning, why, retry, back, next, go NUMBER, report or leave, or a move to try it."
NAMELESS = Person(), Person()


class Narrator:
    """The source of a study's caption, and of the same findings in words for a listener."""

    def __init__(self, review: Review, navigator: Navigator) -> None:
        self._review, self._navigator, self._rules = review, navigator, navigator.game.rules
        self.ahead: Node | None = None  # the move that `turning` has stopped before
        self._opened_at: Node | None = navigator.node  # None after the first step
        self._defences: dict[Node, Defence] = {}  # by the loser's move before the attack
        # A listener gets these once the computer has finished.
        self._summary_is_due = self._remark_is_due = True

    def note_step(self, ahead: Node | None) -> None:
        """Start afresh on the position that the navigator now shows."""
        if ahead or self._navigator.node is not self._opened_at:
            self._opened_at = None
        self.ahead, self._remark_is_due = ahead, True

    # The screen

    @property
    def tells_story(self) -> bool:
        """Whether the caption is the game's story, as it is on opening and at the start."""
        return bool(self._opened_at) or not (self.ahead or self._navigator.node.parent)

    def remark(self) -> Remark:
        return self._story() if self.tells_story else self._on_move()

    def steps(self) -> list[Step]:
        """Return the steps behind the remark, if that is about a mistake or a turning point."""
        if mistake := self._review.mistake(self.ahead or self._navigator.node):
            return captions.mistake_steps(self._rules, mistake)
        if node := self._move_before_attack:
            return captions.attack_steps(
                self._rules, node, self._attack_after(node), self._defences.get(node)
            )
        if self.ahead:
            return steps_of(self._rules, self._review.best_known(self.ahead.previous))
        return []

    def _on_move(self) -> Remark:
        """Describe the move that `turning` has stopped before, or else the move on show."""
        rules, review, node = self._rules, self._review, self.ahead or self._navigator.node
        if mistake := review.mistake(node):
            return captions.on_mistake(rules, review, mistake, is_ahead=bool(self.ahead))
        if self._move_before_attack:
            return captions.on_attack(
                rules, node, self._attack_after(node), self._defences.get(node)
            )
        if self.ahead:
            return captions.on_last_chance(rules, review.best_known(node.previous))
        if end := self._ending():
            return Remark(together(Said(move_named(Namer(rules), node)), end))
        return remark(rules, lambda namer: move_explained(namer, node))

    def _story(self) -> Remark:
        """Tell the story of the round on show, and say where `turning` leads."""
        review, navigator, shown = self._review, self._navigator, self._navigator.round
        said, marks = story(review, shown, self._is_proving, shows_end=navigator.node is shown.node)
        if not said.tip and any(
            main_turning_point(review, game) for game in navigator.record.played
        ):
            said = said._replace(tip="{turning} goes to the other round.")
        return Remark(said, marks)

    def _ending(self) -> Said | None:
        """Return the caption for the end of a game or side line, or None at any other position.

        It names the sides and not the people, since long names would not fit in two lines.
        """
        game = self._navigator.game_on_show
        if not game.outcome:
            return None
        if game.resigned is not None and self._review.result(game.node) == SIDES[game.resigned]:
            lead = who_won(game, NAMELESS)
            return Said(f"{lead}: {game.outcome.reason} in a winning position.")
        return ending(game, NAMELESS)

    # The toughest defence

    @property
    def _move_before_attack(self) -> Node | None:
        """The move ahead, if `turning` has stopped there for want of any proven chance."""
        node = self.ahead
        if node is None or self._review.mistake(node) or had_a_chance(self._review, node):
            return None
        return node

    @property
    def _move_awaiting_defence(self) -> Node | None:
        node = self._move_before_attack
        return None if node in self._defences else node

    def _attack_after(self, node: Node) -> list[Node]:
        attack = attack_in(self._navigator.round)
        return attack if attack and attack[0].parent is node else []

    def job(self, context: Context) -> Job[Defence] | None:
        """Return the search for a tougher defence, if the remark is waiting for one."""
        if (node := self._move_awaiting_defence) is None:
            return None
        work = partial(seek_defence, context.engine(self._rules), node, context.seconds)
        return Job("Looking for a tougher defence", node, work, self._take_defence)

    def _take_defence(self, defence: Defence) -> Events:
        assert self.ahead
        self._defences[self.ahead] = defence
        return self.take_news()

    # The listener

    @property
    def _is_proving(self) -> bool:
        return bool(self._move_awaiting_defence or self._review.question(self._navigator.node))

    def take_news(self) -> Events:
        """Return what a listener has not been told yet, once the computer has no more to prove."""
        if not (self._summary_is_due or self._remark_is_due) or self._is_proving:
            return []
        lines = self._summary() if self._summary_is_due else []
        lines.append(self._position_aloud())
        if note := notes_on(self._navigator.node):
            lines.append(f"Note: {note}")
        self._summary_is_due = self._remark_is_due = False
        return list(map(for_listeners, lines))

    def _summary(self) -> list[str]:
        """Tell each round's story and its mistakes."""
        rules, review, rounds, lines = self._rules, self._review, self._navigator.record.rounds, []
        for number, each in enumerate(rounds, 1):
            game, players = each.played, each.players
            if len(rounds) > 1:
                lines.append(f"Round {number}.")
            if any(player.label for player in players):
                lines.append(seating(rules, players))
            told = [how_it_was_won(Namer(rules), game), faults(review, game, is_busy=False)]
            lines.append(" ".join(filter(None, told)))
            for mistake in review.mistakes_in(game.line):
                lines.append(
                    f"Move {mistake.node.ply}: {mistake_made(Namer(rules), review, mistake)}."
                )
        if pattern := ending_of(self._navigator.round):
            lines.append(f"Type 'lesson' to practise this: {pattern.tactic.value}.")
        return [*lines, ADVICE]

    def _position_aloud(self) -> str:
        """Return the remark on the move, with what a screen has beside the board."""
        node = self._navigator.node
        ply = (self.ahead or node).ply
        parts = [Said(f"Move {ply}:"), self._on_move().said] if ply else [Said("The start.")]
        if not (self.ahead or self._navigator.game_on_show.outcome):
            parts.append(Said(sentence(prospect(self._rules, self._review, node))))
        if node.parent and (others := len(node.parent.children) - 1):
            parts.append(Said(f"{counted(others, 'other move')} tried here."))
        return together(*parts).aloud()

    def report(self) -> Events:
        """Read out every move of the game with its verdict."""
        namer = Namer(self._rules)
        return [
            for_listeners(
                f"{node.ply}: {namer.move(node.move)}: {comment(namer, self._review, node)}"
            )
            for node in self._review.nodes
            if node.move
        ]
