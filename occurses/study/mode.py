"""The study board: step through a game, try any move, and see what the engine proves."""

from ..coach.hints import Hint
from ..coach.inquiry import Answer, Question, job_for
from ..coach.marks import marks_of
from ..coach.reasons import explain
from ..engine import Aim
from ..game import Game, Node
from ..players import Computer, Level, Person, seat
from ..record import Players, Record, seated
from ..rules import SIDES, Refusal
from ..rules.notation import format_move
from ..session.commands import Commands
from ..session.core import Session
from ..session.events import Events, Said, Shown, for_listeners
from ..session.mode import Mode
from ..session.play import Play
from ..session.scene import MOVING, Marks, Scene
from ..session.worker import Job
from .panels import chart, findings, legend, move_list
from .review import PATIENCE, SCREEN_PATIENCE, Review
from .twin import rejoin
from .words import caption, comment, last_move, mistake, summary


class Study(Mode):
    """It shares the game's tree, so side lines are saved with the game, which stays where it is."""

    is_replay = True
    commands = Commands()

    def __init__(self, session: Session, record: Record) -> None:
        if not record.started:
            raise Refusal("there are no moves to study")
        super().__init__(context := session.context, record)
        self._session = session
        is_saved = record is session.play.record  # a puzzle is not
        self._twin = rejoin(context.saver, record) if is_saved else None
        patience = SCREEN_PATIENCE if context.shows_work else PATIENCE
        self._review = Review(record.rounds, lambda: context.seconds, patience)
        self._played, self._cursor = record.game, _cursor_in(record.game)
        self._nodes = self._line_through(self._cursor.node)
        self._best_moves_wanted = 0  # presses that wait for the analysis
        self._better: Answer | None = None  # than the next move, at a turning point
        # A listener gets these once the computer has finished.
        self._summary_is_due = self._caption_is_due = True

    @property
    def game(self) -> Game:
        return self._cursor

    @property
    def _players(self) -> Players:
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
    def _question(self) -> Question | None:
        return self._review.question(self.game.node)

    def scene(self) -> Scene:
        review, game, played = self._review, self.game, self._played
        notes = findings(review, game, played, is_busy=self._question is not None)
        if self.record.first_round:
            notes.insert(0, f"Round {self.record.rounds.index(played) + 1}")
        # After a mistake, the reply that punishes it is marked.
        marked = self._better or (self._answer if review.better(game.node) else None)
        commands = ["best", "main", "branch", "promote", "delete"]
        if not self._is_in_side_line():
            commands = [MOVING, "turning", "best", "branch" if self._has_branches() else "continue"]
        scene = super().scene()
        return scene._replace(
            marks=marks_of(game.rules, marked) if marked else Marks(),
            notes=notes,
            moves=move_list(review, self._nodes, game.node, played),
            chart=chart(review, self._nodes, game),
            caption=caption(review, game, played, self._players).text,
            legend=legend(game.rules),
            commands=["undo", "redo", *commands, "leave"],
        )

    def _is_in_side_line(self) -> bool:
        return self.game.node not in self._played.line

    def _is_unfinished(self) -> bool:
        return not self.game.outcome

    def _has_branches(self) -> bool:
        parent = self.game.node.parent
        return parent is not None and len(parent.children) > 1

    def enter(self) -> Events:
        events = self._go_to(self.game.node)
        if self._twin and any(game.has_side_lines for game in self.record.rounds):
            events.append(Said(f"This game's side lines are kept in {self._twin}"))
        return events

    # Stepping

    def _line_through(self, node: Node) -> list[Node]:
        played = self._played.line
        nodes = played if node in played else node.line
        while nodes[-1].children:
            nodes.append(nodes[-1].children[0])
        return nodes

    def _go_to(self, node: Node) -> Events:
        root = node.line[0]
        if root is not self._played.root:
            self._played = next(game for game in self.record.rounds if game.root is root)
            self._cursor = _cursor_in(self._played)
        self._cursor.go_to(node)
        if node not in self._nodes:
            self._nodes = self._line_through(node)
        self._best_moves_wanted = 0
        self._better, self._caption_is_due = None, True
        return [Shown(), *self._news()]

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
        self._better = self._review.better(last)
        said = mistake(self.game.rules, self._review, last)
        return [*events, Said(f"Next: {last.ply}. {last_move(self.game.rules, last)} {said}.")]

    # Side lines

    def move(self, line: str) -> Events:
        self._cursor.explore(line)
        return self._go_to(self.game.node)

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
        first = last_move(self.game.rules, self._fork())
        return self._session.ask(f"Delete the side line from {first} on?", self._delete)

    def _delete(self) -> Events:
        *_, parent, fork = self._fork().line
        parent.children.remove(fork)
        if fork in (undone := self._played.undone):  # or `redo` would still find it
            del undone[: undone.index(fork) + 1]
        self._nodes = []
        return [*self._go_to(parent), Said("The side line is deleted.")]

    @commands.add(
        "promote",
        "keep this side line as the game's own",
        keys="k",
        label="keep",
        when=lambda study: study._is_in_side_line() and not study._session.play.is_shared,
    )
    def _ask_to_promote(self) -> Events:
        if self._played is not self.record.game:
            raise Refusal("round one of a match stays as it was played")
        if self._played.resigned is not None:
            return self._session.ask(
                "Keep this line, and take the resignation back?", self._promote
            )
        return self._promote()

    def _promote(self) -> Events:
        for node in self._nodes:
            node.promote()
        self._played.go_to(self._nodes[-1])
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
        usual = next((p for p in self._players if isinstance(p, Computer)), Level("expert"))
        opponent = seat(level) if level else usual
        record = Record(self.game.copy(), seated(Person(), opponent, self.game.position.side))
        session = self._session
        session.return_to(next((mode for mode in session.modes if mode.is_shared), session.home))
        session.modes.append(play := Play(self.context, record))
        against = f"You play on against {opponent.label or 'a person'}."
        return play.begin(record, Said(against, tip="{leave} goes back to the game."), counts=False)

    # The computer's part

    def job(self) -> Job | None:
        question = self._question
        return question and job_for(self.context, self.game.rules, question, "Proving", self._learn)

    def _learn(self, found: Answer) -> Events:
        self._review.add(found)
        return self._play_best_moves() + self._news()

    def _news(self) -> Events:
        """What a listener can be told, after any step or answer."""
        review, rules, finished = self._review, self.game.rules, self._question is None
        settled = review.settled(finished)
        lines = [
            f"{node.ply}: {last_move(rules, node)}: {comment(rules, review, node)}"
            for node in settled
        ]
        if finished:
            if self._summary_is_due:
                lines += summary(review)
            if self._caption_is_due:
                lines.append(caption(review, self.game, self._played, self._players).aloud())
            self._summary_is_due = self._caption_is_due = False
        return list(map(for_listeners, lines))

    @commands.add(
        "hint", "mark the first move of the best line, and say why", keys="h", when=_is_unfinished
    )
    def _hint(self) -> Events:
        hint, found = Hint(self._session), self._answer
        return self._session.lay(hint) + (hint.take(found) if found else [])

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
            events = self._go_to(node)
            self._best_moves_wanted = wanted - 1
        return events


def _cursor_in(game: Game) -> Game:
    """A second place in the same tree, which can move without moving the game."""
    other = game.fresh()
    other.root = game.root
    other.go_to(game.node)
    return other


def study(session: Session) -> Events:
    return session.push(Study(session, session.mode.record))
