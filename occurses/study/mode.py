"""The study board: step through a game, try any move, and see what the engine proves."""

from collections.abc import Callable
from textwrap import shorten

from ..coach.hints import Hint
from ..coach.inquiry import Answer, Question, job_for
from ..coach.marks import marks_of
from ..coach.mistakes import Mistake
from ..coach.plans import steps_of
from ..coach.reasons import explain
from ..engine import Aim
from ..game import Game, Node
from ..players import Computer, Level, Person, seat
from ..puzzles.retry import Retry
from ..record import Players, Record, seated
from ..rules import SIDES, Refusal
from ..rules.notation import format_move, is_number
from ..session.commands import Commands
from ..session.core import Session
from ..session.events import Events, Said, Shown, for_listeners, together
from ..session.mode import Mode
from ..session.phrases import ending, result_line
from ..session.scene import MOVING, Marks, Scene
from ..session.worker import Job
from .notes import notes_on
from .panels import chart, findings, legend, move_list
from .review import PATIENCE, SCREEN_PATIENCE, Review
from .story import story
from .words import caption, caption_ahead, comment, last_move

LONGEST_NOTE = 230  # characters on a screen
ADVICE = "Type a move to try it, or back, next, go NUMBER, turning, retry, best, note or leave."


class Study(Mode):
    """It shares the game's tree, so side lines are saved with the game, which stays where it is."""

    is_replay = True
    commands = Commands["Study"]()

    def __init__(self, session: Session, record: Record) -> None:
        if not record.started:
            raise Refusal("there are no moves to study")
        super().__init__(context := session.context, record)
        self._session = session
        patience = SCREEN_PATIENCE if context.has_screen else PATIENCE
        self._saved = record.as_saved()  # the whole game, even if `undo` is looking back over it
        self._review = Review(self._saved.rounds, lambda: context.seconds, patience)
        self._played, self._cursor = self._saved.game, record.game.cursor(record.game.node)
        self._nodes = self._line_through(self._cursor.node)
        self._best_moves_wanted = 0  # presses that wait for the analysis
        self._turn_ahead: Node | None = None  # the mistake that `turning` stopped before
        self._opened_at: Node | None = self._cursor.node  # until the first step
        # A listener gets these once the computer has finished.
        self._summary_is_due = self._caption_is_due = True

    @property
    def game(self) -> Game:
        return self._cursor

    @property
    def _rounds(self) -> list[tuple[Game, Players]]:
        record = self._saved
        return list(zip(record.rounds, (record.first_players, record.players), strict=False))

    @property
    def _players(self) -> Players:
        return dict(self._rounds)[self._played]

    @property
    def is_waiting(self) -> bool:
        return False

    @property
    def _answer(self) -> Answer | None:
        return self._review.line_from(self.game.node)

    @property
    def _question(self) -> Question | None:
        return self._review.question(self.game.node)

    @property
    def _mistake_ahead(self) -> Mistake | None:
        return self._review.mistake(self._turn_ahead) if self._turn_ahead else None

    def scene(self) -> Scene:
        review, game, played = self._review, self.game, self._played
        notes = findings(review, game, played)
        if self.record.first_round:
            notes.insert(0, f"Round {self._saved.rounds.index(played) + 1}")
        commands = ["best", "main", "branch", "promote", "delete"]
        if not self._is_in_side_line():
            other = "retry" if self._own_mistakes() else "continue"
            commands = [MOVING, "turning", "best", "branch" if self._has_branches() else other]
        note = notes_on(game.node)
        scene = super().scene()
        return scene._replace(
            marks=self._marks(),
            notes=notes,
            moves=move_list(review, self._nodes, game.node, played),
            chart=chart(review, self._nodes, game),
            caption=self._caption(),
            status=[f"Note: {shorten(note, LONGEST_NOTE)}"] if note else [],
            legend=legend(game.rules),
            commands=["undo", "redo", *commands, "leave"],
        )

    def _marks(self) -> Marks:
        """Before a mistake, what was better; after it, what it allowed; else what the move does."""
        rules, node = self.game.rules, self.game.node
        if ahead := self._mistake_ahead:
            return marks_of(rules, ahead.better.for_mover())
        if node.outcome or self._opened_at:
            return Marks()
        if (mistake := self._review.mistake(node)) and mistake.allowed:
            return marks_of(rules, mistake.allowed.for_mover())
        purpose = self._review.purpose(node)
        return marks_of(rules, purpose, is_played=True) if purpose else Marks()

    def _caption(self) -> Said:
        review, game, played = self._review, self.game, self._played
        if ahead := self._mistake_ahead:
            return caption_ahead(game.rules, review, ahead)
        said = caption(review, game, played, self._players)
        if game.node not in (self._opened_at, played.root):
            return said
        told = story(review, played, self._players, is_busy=self._question is not None)
        if not self._opened_at:
            return together(said, Said(told))
        end = ending(played, self._players).text if played.outcome else ""
        return together(Said(end, said.aloud()), Said(told, "")) if told else said

    def _is_in_side_line(self) -> bool:
        return self.game.node not in self._played.line

    def _is_unfinished(self) -> bool:
        return not self.game.outcome

    def _has_branches(self) -> bool:
        parent = self.game.node.parent
        return parent is not None and len(parent.children) > 1

    def enter(self) -> Events:
        return self._go_to(self.game.node)

    def bookmark(self) -> Callable[[], Events]:
        restore_cursor = self._cursor.bookmark()
        node, nodes, turn_ahead = self.game.node, self._nodes, self._turn_ahead

        def restore() -> Events:
            restore_cursor()
            self._nodes = nodes
            return self._go_to(node, turn_ahead)

        return restore

    # Stepping

    def _line_through(self, node: Node) -> list[Node]:
        played = self._played.line
        nodes = played if node in played else node.line
        while nodes[-1].children:
            nodes.append(nodes[-1].children[0])
        return nodes

    def _go_to(self, node: Node, before: Node | None = None) -> Events:
        """`before` is a mistake that comes next, and is to be explained."""
        root = node.line[0]
        if root is not self._played.root:
            self._played = next(game for game in self._saved.rounds if game.root is root)
            self._cursor = self._played.cursor(node)
        self._cursor.go_to(node)
        if node not in self._nodes:
            self._nodes = self._line_through(node)
        self._best_moves_wanted = 0
        self._opened_at = node if node is self._opened_at else None
        self._turn_ahead, self._caption_is_due = before, True
        return [Shown(), *self._news()]

    def _step(self, by: int) -> Events:
        """A match is one long line, from the start of round one."""
        first, last = self._saved.rounds[0], self._saved.game
        before = first.line if self._played is not first else []
        ends_round = self._played is not last and self.game.node is first.node
        nodes = [*first.line, *last.line] if ends_round else [*before, *self._nodes]
        at = nodes.index(self.game.node) + by
        return self._go_to(nodes[max(0, min(at, len(nodes) - 1))])

    @commands.add(
        "undo", "step back", keys="u , page-up", label="step", aliases="back", is_reversible=True
    )
    def _back(self) -> Events:
        return self._step(-1)

    @commands.add(
        "redo",
        "step forward",
        keys="r . page-down",
        label="step",
        aliases="next",
        is_reversible=True,
    )
    def _forward(self) -> Events:
        return self._step(1)

    @commands.add("first", "go to the start", keys="home")
    def _first(self) -> Events:
        return self._go_to(self._nodes[0])

    @commands.add("last", "go to the end", keys="end")
    def _last(self) -> Events:
        return self._go_to(self._nodes[-1])

    @commands.add("go NUMBER", "go to that move; so does a click on it, or on the graph")
    def _go(self, number: str) -> Events:
        if not (is_number(number) and len(number) < 10 and int(number) < len(self._nodes)):
            raise Refusal(f"the moves here run from 0, the start, to {len(self._nodes) - 1}")
        return self._go_to(self._nodes[int(number)])

    # Mistakes

    def _no_mistake(self, whose: str) -> Refusal:
        return Refusal(
            f"no move{whose} is proven to be a mistake{' yet' if self._question else ''}"
        )

    @commands.add(
        "turning", "go to the mistake before this", keys="t", label="turning", is_reversible=True
    )
    def _turning_point(self) -> Events:
        """To just before it. From the first it goes round to the last."""
        review, here = self._review, self.game.node
        played = review.nodes
        at = played.index(next(node for node in reversed(here.line) if node in played))
        earlier = [here, *reversed(played[: at + 1]), *reversed(played)]
        if (node := next(filter(review.mistake, earlier), None)) is None:
            raise self._no_mistake("")
        self._nodes = self._line_through(node) if node not in played else []
        return self._go_to(node.line[-2], before=node)

    def _own_mistakes(self) -> list[Mistake]:
        return [
            mistake
            for game, players in self._rounds
            for mistake in filter(None, map(self._review.mistake, game.line))
            if players[mistake.side].is_here
        ]

    @commands.add("retry", "your mistakes, as puzzles", keys="y", label="retry")
    def _retry(self) -> Events:
        if not (mistakes := self._own_mistakes()):
            raise self._no_mistake(" of yours")
        return self._session.push(Retry(self._session, mistakes))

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
        "main",
        "back to the game's own line",
        keys="g",
        label="game",
        when=_is_in_side_line,
        is_reversible=True,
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
        is_reversible=True,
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
        fork.remove()
        self._nodes = []
        return [*self._go_to(parent), Said("The side line is deleted.")]

    def _why_no_promote(self) -> str:
        if not self._session.shows_saved_game:
            return "a lesson, puzzle or retry stays as it was played"
        if self._played is not self._saved.game:
            return "round one of a match stays as it was played"
        return ""

    @commands.add(
        "promote",
        "keep this side line as the game's own",
        keys="k",
        label="keep",
        when=lambda study: study._is_in_side_line() and not study._session.play.is_shared,
        refusal_reason=_why_no_promote,
    )
    def _ask_to_promote(self) -> Events:
        """Make this side line the main line. Ask first if either of the two ends in a result."""
        outcome = self._nodes[-1].outcome
        if not (outcome or self._played.outcome):
            return self._promote()
        result = "The game will be unfinished"
        if outcome:
            result = f"The result will be {result_line(self.game.rules, outcome.result)}"
        return self._session.ask(f"Keep this line as the game's own? {result}.", self._promote)

    def _promote(self) -> Events:
        self._session.play.make_own_line(self._nodes[-1])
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
        game = self.game.fresh()
        game.replay_to(self.game.node)
        record = Record(game, seated(Person(), opponent, game.position.side))
        against = f"You play on against {opponent.label or 'a person'}."
        return self._session.play_on(record, Said(against, tip="{leave} goes back to the game."))

    # The computer's part

    def job(self) -> Job[Answer] | None:
        if question := self._question:
            return job_for(self.context, self.game.rules, question, "Proving", self._learn)
        return None

    def _learn(self, found: Answer) -> Events:
        self._review.add(found)
        return self._play_best_moves() + self._news()

    def _news(self) -> Events:
        """What a listener is told, once there is no more to learn."""
        lines = []
        if (self._summary_is_due or self._caption_is_due) and self._question is None:
            lines = self._summary() if self._summary_is_due else []
            lines.append(self._caption().aloud())
            if note := notes_on(self.game.node):
                lines.append(f"Note: {note}")
            self._summary_is_due = self._caption_is_due = False
        return list(map(for_listeners, lines))

    def _summary(self) -> list[str]:
        review, record, rules = self._review, self.record, self.game.rules
        lines = []
        for number, (game, players) in enumerate(self._rounds, 1):
            told = story(review, game, players, is_busy=False)
            lines.append(f"Round {number}: {told}" if record.first_round and told else told)
        for node in review.nodes:
            if node.move:
                lines.append(
                    f"{node.ply}: {last_move(rules, node)}: {comment(rules, review, node)}"
                )
        return [*lines, ADVICE]

    @commands.add(
        "hint",
        "mark the first move of the best line, and say why",
        keys="h",
        when=_is_unfinished,
        is_reversible=True,
    )
    def _hint(self) -> Events:
        hint, found = Hint(self._session), self._answer
        return self._session.show_overlay(hint) + (hint.take(found) if found else [])

    @commands.add(
        "best",
        "play the next move of the best line",
        keys="b",
        label="best",
        when=_is_unfinished,
        places_mark=True,
        is_reversible=True,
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
                steps = steps_of(rules, node.position, rest)
                self._review.add(Answer(Question(node, Aim.LINE), rest, reasons, steps))
            events = self._go_to(node)
            self._best_moves_wanted = wanted - 1
        return events
