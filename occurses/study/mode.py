"""The study board: step through a game, try any move, and see what the engine proves."""

from typing import NamedTuple

from ..coach.inquiry import Answer, Question
from ..coach.reasons import explain
from ..engine import Aim
from ..game import Game, Node
from ..players import Computer, Level, Person, seat
from ..record import Players, Record, seated
from ..rules import SIDES, Refusal
from ..rules.notation import format_move
from ..session.commands import Commands
from ..session.core import Session
from ..session.events import Events, Said, for_listeners
from ..session.mode import Mode
from ..session.play import Play
from ..session.worker import Job
from ..study.review import Review
from .review import PATIENCE, SCREEN_PATIENCE
from .words import caption, comment, findings, mistake, summary


class Studying(NamedTuple):
    review: Review
    nodes: list[Node]  # the line on show, from the start to its end
    played: Game  # the round that it belongs to
    caption: Said


class Study(Mode):
    """It shares the game's tree, so side lines are saved with the game, which stays where it is."""

    is_replay = True
    commands = Commands()

    def __init__(self, session: Session, record: Record) -> None:
        if not record.started:
            raise Refusal("there are no moves to review")
        super().__init__(context := session.context, record)
        self._session = session
        lines = [game.line for game in record.rounds]
        self._review = Review(
            lines, context.seconds, SCREEN_PATIENCE if context.shows_work else PATIENCE
        )
        self._played, self._cursor = record.game, record.game.cursor()
        self._nodes = self._line_through(self._cursor.node)
        self._best_moves_wanted = 0  # presses that wait for the analysis
        self._question: Question | None = None
        # A listener gets these once the computer has finished.
        self._summary_is_due = self._caption_is_due = True

    @property
    def game(self) -> Game:
        return self._cursor

    @property
    def players(self) -> Players:
        return (
            self.record.players if self._played is self.record.game else self.record.first_players
        )

    @property
    def is_waiting(self) -> bool:
        return False

    @property
    def _answer(self) -> Answer | None:
        return self._review.line_from(self.game.node)

    @property
    def pointer(self) -> Answer | None:
        """After a mistake, the reply that punishes it."""
        punished = not self.ratings and self._review.better(self.game.node)
        return self.hint or (self._answer if punished else None)

    def summary(self) -> Studying:
        return Studying(
            self._review,
            self._nodes,
            self._played,
            caption(self._review, self.game, self._played, self.players),
        )

    def notes(self) -> list[str]:
        rounds = self.record.rounds
        lines = [f"Round {rounds.index(self._played) + 1}"] if self.record.first_round else []
        return lines + findings(self._review, self.game, self._played, self._question is not None)

    def _is_in_side_line(self) -> bool:
        return self.game.node not in self._played.line

    def _is_unfinished(self) -> bool:
        return not self.game.outcome

    def _has_branches(self) -> bool:
        parent = self.game.node.parent
        return parent is not None and len(parent.children) > 1

    def enter(self) -> Events:
        return self._go_to(self.game.node)

    # Stepping

    def _line_through(self, node: Node) -> list[Node]:
        played = self._played.line
        nodes = played if node in played else node.line
        while nodes[-1].children:
            nodes.append(nodes[-1].children[0])
        return nodes

    def _go_to(self, node: Node, move: str = "") -> Events:
        root = node.line[0]
        if root is not self._played.root:
            self._played = next(game for game in self.record.rounds if game.root is root)
            self._cursor = self._played.cursor()
        self._cursor.go_to(node)
        if node not in self._nodes:
            self._nodes = self._line_through(node)
        self._best_moves_wanted = 0
        self._caption_is_due = True
        return self.show(move) + self._news()

    def _step(self, by: int) -> Events:
        """A match is one long line, from the start of round one."""
        first, last = self.record.rounds[0], self.record.game
        before = first.line if self._played is not first else []
        ends_round = self._played is not last and self.game.node is first.node
        nodes = [*first.line, *last.line] if ends_round else [*before, *self._nodes]
        at = nodes.index(self.game.node) + by
        return self._go_to(nodes[max(0, min(at, len(nodes) - 1))])

    @commands.add("undo", "step back", keys="u , page-up", label="step", aliases="back")
    def _back(self) -> Events:
        return self._step(-1)

    @commands.add("redo", "step forward", keys="r . page-down", label="step", aliases="next")
    def _forward(self) -> Events:
        return self._step(1)

    @commands.add("turning", "go to the turning point", keys="t", label="turning")
    def _turning_point(self) -> Events:
        """To just before the last mistake; from there, to the mistake before it."""
        mistakes = self._review.mistakes
        if not mistakes:
            raise Refusal(f"no move is proven to be a mistake{' yet' if self._question else ''}")
        starts = [node.parent for node in mistakes]
        here = starts.index(self.game.node) if self.game.node in starts else 0
        last, self._nodes = mistakes[here - 1], []
        events = self._go_to(last.line[-2])
        self.hint = self._review.better(last)
        said = mistake(self.game.rules, self._review, last)
        return [*events, Said(f"Next: {last.ply}. {last.text} {said}.")]

    # Side lines

    def move(self, line: str) -> Events:
        self._cursor.explore(line)
        return self._go_to(self.game.node, self.game.node.text)

    def _fork(self) -> Node:
        """The first move of the innermost side line on show."""
        played = self._played.line
        return next(
            node
            for node in reversed(self.game.line)
            if node.parent and (node.parent in played or node.parent.children[0] is not node)
        )

    @commands.add(
        "main", "back to the game's own line", keys="g", label="game", when=_is_in_side_line
    )
    def _to_game(self) -> Events:
        played, self._nodes = self._played.line, []
        return self._go_to(next(node for node in reversed(self.game.line) if node in played))

    @commands.add(
        "branch",
        "go to the next move that was tried here",
        keys="s",
        label="switch",
        when=_has_branches,
    )
    def _next_branch(self) -> Events:
        siblings = self.game.line[-2].children
        return self._go_to(siblings[(siblings.index(self.game.node) + 1) % len(siblings)])

    @commands.add(
        "delete", "delete this side line", keys="d", label="delete", when=_is_in_side_line
    )
    def _ask_to_delete(self) -> Events:
        return self._session.ask(f"Delete the side line from {self._fork().text} on?", self._delete)

    def _delete(self) -> Events:
        *_, parent, fork = self._fork().line
        self._played.delete(fork)
        self._nodes = []
        return [*self._go_to(parent), Said("The side line is deleted.")]

    @commands.add(
        "promote",
        "keep this side line as the game's own",
        keys="k",
        label="keep",
        when=lambda study: study._is_in_side_line() and not study._session.play.is_shared,
    )
    def _promote(self) -> Events:
        if self._played is not self.record.game:
            raise Refusal("round one of a match stays as it was played")
        self._played.promote(self._nodes[-1])
        self._review.nodes = [node for game in self.record.rounds for node in game.line]
        news = Said("This is now the game's own line, and the old one is a side line.")
        return [*self._go_to(self.game.node), news]

    @commands.add(
        "continue [LEVEL]",
        "play on from here against the computer",
        keys="c",
        label="play on",
        when=_is_unfinished,
    )
    def _play_on(self, level: str = "") -> Events:
        """The person takes the side to move. Any earlier game of this kind gives way."""
        usual = next((p for p in self.players if isinstance(p, Computer)), Level("expert"))
        opponent = seat(level) if level else usual
        record = Record(self.game.copy(), seated(Person(), opponent, self.game.position.side))
        session = self._session
        session.return_to(next((mode for mode in session.modes if mode.is_shared), session.home))
        session.modes.append(play := Play(self.context, record))
        against = f"You play on against {opponent.label or 'a person'}."
        return play.begin(record, Said(against, tip="{leave} goes back to the game."), counts=False)

    # The computer's part

    def job(self) -> Job | None:
        if self._review.seconds != self.context.seconds:
            self._review.start_again(self.context.seconds)
            self._question = self._review.question(self.game.node)
        asked = self._question and self._inquiry("Proving", self._question, self._learn)
        return super().job() or asked

    def _learn(self, found: Answer) -> Events:
        self._review.add(found)
        return self._play_best_moves() + self._news()

    def _news(self) -> Events:
        """After any step or answer: what to ask next, and what a listener can now be told."""
        review, rules = self._review, self.game.rules
        self._question = review.question(self.game.node)
        settled = review.settled(finished=not self._question)
        lines = [f"{node.ply}: {node.text}: {comment(rules, review, node)}" for node in settled]
        if not self._question:
            if self._summary_is_due:
                lines += summary(review)
            if self._caption_is_due:
                lines.append(caption(review, self.game, self._played, self.players).aloud())
            self._summary_is_due = self._caption_is_due = False
        return list(map(for_listeners, lines))

    def _hint(self) -> Events:
        events = super()._hint()
        return self._take_hint(self._answer) if self._answer else events

    @commands.add(
        "best",
        "play the next move of the best line",
        keys="b",
        label="best",
        when=_is_unfinished,
        places_mark=True,
    )
    def _play_best(self) -> Events:
        self._best_moves_wanted += 1
        return self._play_best_moves()

    def _play_best_moves(self) -> Events:
        """A press that comes before the analysis waits for it."""
        events: Events = []
        while (wanted := self._best_moves_wanted) and (found := self._answer):
            rules, analysis = self.game.rules, found.analysis
            spent = analysis.result == SIDES[self.game.position.side]
            self._cursor.explore(format_move(rules, analysis.move))
            node = self.game.node
            if analysis.is_exact and not node.outcome:  # so that the line on show stays the same
                left = (analysis.at_most or 0) - spent
                rest = analysis._replace(line=analysis.line[1:], at_least=left, at_most=left)
                reasons = explain(rules, node.position, rest)
                self._review.add(Answer(Question(node, Aim.LINE, 0), rest, reasons))
            events = self._go_to(node, node.text)
            self._best_moves_wanted = wanted - 1
        return events


def review(session: Session) -> Events:
    study = Study(session, session.mode.record)
    return session.mode.note_help() + session.push(study)
