"""The study board's commands: stepping, mistakes, side lines and the best play."""

from typing import Any

from ..coach.endings import ending_of
from ..coach.hints import ExplainedHint, Hint
from ..coach.inquiry import EngineAnswer, job_for
from ..coach.move_phrases import winner
from ..coach.remarks import Namer, Remark
from ..coach.why import walk_through
from ..players import Computer, Level, Person, Players, parse_player, seated
from ..puzzles.lessons import OneLesson
from ..record import Record
from ..round import Kind, Round
from ..rules import DRAW, Refusal
from ..rules.notation import format_move, parse_number
from ..session.commands import Command
from ..session.core import Session
from ..session.events import Events, Proved, Said, Shown, together
from ..session.game_mode import NOW_PRACTICE
from ..session.mode import Mode
from ..session.phrases import sentence
from ..session.scene import MOVING, Scene
from ..session.worker import Job
from ..tree import Cursor, Node
from .narrator import Narrator
from .navigator import Navigator
from .notes import notes_on
from .own import OwnMistakes
from .panels import chart, findings, legend, move_list
from .retry import Retry
from .review import PATIENCE, SCREEN_PATIENCE, Review
from .turning import main_turning_point, turning_points

WAITING_TO_RETRY = Said("The retry starts as soon as a mistake of yours is found.")


class Study(Mode):
    """The mode for going over a game, trying other moves, and seeing what is proven.

    It shares the game's tree of moves, so its side lines are saved with the game.
    """

    is_replay = True

    def __init__(self, session: Session, record: Record) -> None:
        if not record.started:
            raise Refusal("there are no moves to study")
        context = session.context
        super().__init__(context, record)
        self._session = session
        self._navigator = Navigator(record)
        patience = SCREEN_PATIENCE if context.has_screen else PATIENCE
        self._review = Review(record.played, lambda: context.seconds, patience)
        self._narrator = Narrator(self._review, self._navigator)
        self._best_moves_wanted = 0  # presses of `best` that wait for the analysis
        self._retry_is_wanted = False  # whether `retry` waits for the first mistake
        self._own = OwnMistakes(session, self._review, record)

    @property
    def game(self) -> Cursor:
        return self._navigator.game

    @property
    def _round(self) -> Round:
        return self._navigator.shown

    @property
    def _players(self) -> Players:
        return self._round.players

    @property
    def is_waiting(self) -> bool:
        return False

    def _is_in_side_line(self) -> bool:
        return self._navigator.is_in_side_line

    def _is_unfinished(self) -> bool:
        return not self.game.outcome

    def panel_lines(self) -> list[str]:
        navigator, ahead = self._navigator, self._narrator.ahead
        notes = findings(self._review, navigator.game_on_show, navigator.round, ahead)
        if self.record.first_round:
            notes.insert(0, f"Round {self.record.rounds.index(self._round) + 1}")
        return notes

    def scene(self) -> Scene:
        review, navigator, game = self._review, self._navigator, self.game
        ahead = self._narrator.ahead
        caption, marks = self._narrator.remark()
        if self._retry_is_wanted:
            caption, marks = Remark(WAITING_TO_RETRY)
        scene = super().scene()
        return scene._replace(
            marks=marks,
            moves=move_list(review, navigator.line, ahead or game.node, navigator.round),
            chart=chart(game.rules, review, navigator.line, ahead or game.node),
            caption=caption,
            comment=notes_on(game.node),
            legend=legend(game.rules),
            commands=["undo", "redo", *self._commands_worth_showing()],
        )

    def _commands_worth_showing(self) -> list[str]:
        # At the end of a game there is no move to try, and no play to explain.
        if self._navigator.is_in_side_line:
            commands = [] if self.game.outcome else ["why", "best"]
            return [*commands, "main", "leave", "branch", "promote", "delete"]
        commands = ["turning"] if self.game.outcome else [MOVING, "turning", "why"]
        if self._navigator.has_branches:
            return [*commands, "branch", "leave"]
        return [*commands, "retry" if self._own.made_here() else "continue", "leave"]

    def enter(self) -> Events:
        self.record.mark_aided((0, 1))
        return self._go_to(self.game.node, self._narrator.ahead, needs_saving=True)

    # Stepping

    def _go_to(self, node: Node, ahead: Node | None = None, needs_saving: bool = False) -> Events:
        """Show a position. `ahead` is a move from there that is to be explained.

        A mere step is not saved, since a game with many side lines takes long to write.
        """
        self._navigator.go_to(node)
        self._narrator.note_step(ahead)
        self._best_moves_wanted, self._retry_is_wanted = 0, False
        return [Shown(needs_saving), *self._narrator.take_news()]

    @Command("undo", "step back", keys="u , page-up", label="step", aliases="back")
    def _back(self) -> Events:
        return self._go_to(self._navigator.neighbour(-1))

    @Command("redo", "step forward", keys="r . page-down", label="step", aliases="next")
    def _forward(self) -> Events:
        return self._go_to(self._navigator.neighbour(1))

    @Command("first", "go to the start", keys="home")
    def _first(self) -> Events:
        return self._go_to(self._navigator.line[0])

    @Command("last", "go to the end", keys="end")
    def _last(self) -> Events:
        return self._go_to(self._navigator.line[-1])

    @Command("go NUMBER", "go to that move; so does a click on it, or on the graph")
    def _go(self, text: str) -> Events:
        number, line = parse_number(text), self._navigator.line
        if number is None or number >= len(line):
            raise Refusal(f"the moves here run from 0, the start, to {len(line) - 1}")
        return self._go_to(line[number])

    # Mistakes

    def _no_mistake(self, whose: str) -> Refusal:
        yet = " yet" if self._review.question(self.game.node) else ""
        return Refusal(f"no move{whose} is proven to be a mistake{yet}")

    @Command("turning", "go to the turning point before this", keys="t", label="turning")
    def _turning_point(self) -> Events:
        """Go to the position before a turning point.

        While the story is on show, that is the move which it names. Otherwise it is the nearest one
        at or before this position, or failing that the game's last.
        """
        told = main_turning_point(self._review, self._navigator.round)
        if told and self._narrator.tells_story:
            self._navigator.switch_to(told)
            return self._go_to(told.previous, ahead=told)
        played = self._review.nodes
        so_far = played[: played.index(self._navigator.last_played) + 1]
        rounds = self.record.played
        stops = {node for game in rounds for node in turning_points(self._review, game)}
        for node in [self.game.node, *reversed(so_far), *reversed(played)]:
            if node in stops or self._review.mistake(node):  # A side line may have a mistake too.
                self._navigator.switch_to(node)
                return self._go_to(node.previous, ahead=node)
        raise self._no_mistake("")

    @Command("retry", "your mistakes, as puzzles", keys="y", label="retry")
    def _retry(self) -> Events:
        """Start the retry, or else wait for the review to find the first mistake."""
        if self._own.made_here():
            return self._session.push(Retry(self._session, self._own))
        self._retry_is_wanted = self._review.question(self.game.node) is not None
        if not self._retry_is_wanted:
            raise self._no_mistake(" of yours")
        return []

    def _retry_again(self) -> Events:
        """Run a waiting `retry` once more, now that the review knows more."""
        self._retry_is_wanted = False
        try:
            return self._retry()
        except Refusal as refusal:
            return [Said(sentence(str(refusal)))]

    @Command(
        "report", "say every move with its verdict", when=lambda study: not study.context.has_screen
    )
    def _report(self) -> Events:
        return self._narrator.report()

    def _has_lesson(self) -> bool:
        return ending_of(self._navigator.round) is not None

    @Command(
        "lesson", "the lesson on the tactic that won", keys="e", label="lesson", when=_has_lesson
    )
    def _lesson(self) -> Events:
        pattern = ending_of(self._navigator.round)
        assert pattern
        return self._session.push(OneLesson(self._session, pattern.tactic))

    # Side lines

    def move(self, line: str) -> Events:
        self.game.explore(line)
        return self._go_to(self.game.node, needs_saving=True)

    @Command("main", "back to the game's own line", keys="g", label="game", when=_is_in_side_line)
    def _to_game(self) -> Events:
        self._navigator.switch_to(self._navigator.last_played)
        return self._go_to(self.game.node)

    @Command(
        "branch",
        "go to the next move that was tried here",
        keys="s",
        label="switch",
        when=lambda study: study._navigator.has_branches,
    )
    def _next_branch(self) -> Events:
        return self._go_to(self._navigator.next_branch)

    @Command("delete", "delete this side line", keys="d", label="delete", when=_is_in_side_line)
    def _ask_to_delete(self) -> Events:
        move = self._navigator.side_line_start.move
        assert move
        first = Namer(self.game.rules).move(move)
        return self._session.ask(f"Delete the side line from {first} on?", self._delete)

    def _delete(self) -> Events:
        start = self._navigator.side_line_start
        self.context.saver.remove_older_copies(self.record)
        start.remove()
        self._navigator.switch_to(start.previous)
        return [*self._go_to(self.game.node, needs_saving=True), Said("The side line is deleted.")]

    def _why_no_promote(self) -> str:
        if not self._session.shows_saved_game:
            return "a lesson, puzzle or retry stays as it was played"
        if self._round is not self.record.present:
            return "round one of a match stays as it was played"
        return ""

    @Command(
        "promote",
        "keep this side line as the game's own",
        keys="k",
        label="keep",
        when=lambda study: study._is_in_side_line() and not study._session.play.is_shared,
        refusal_reason=_why_no_promote,
    )
    def _ask_to_promote(self) -> Events:
        """Make this side line the main line. Ask first if either of the two ends in a result."""
        outcome = self._navigator.line[-1].outcome
        if not (outcome or self._navigator.round.outcome):
            return self._promote()
        if outcome is None:
            result = "The game will be unfinished"
        elif outcome.result == DRAW:
            result = "The game will be a draw"
        else:
            result = f"{winner(self.game.rules, outcome.result)} will be the winner"
        if self._would_become_practice():
            result += ", as practice"
        return self._session.ask(f"Keep this line as the game's own? {result}.", self._promote)

    def _would_become_practice(self) -> bool:
        is_only_notes = self.context.saver.keeps_only_notes(self.record)
        return self.record.kind is Kind.GAME and not is_only_notes

    def _promote(self) -> Events:
        news = Said("This is now the game's own line, and the old one is a side line.")
        if self._would_become_practice():
            stays = "The finished game stays as it was." if self._navigator.round.outcome else ""
            news = together(news, NOW_PRACTICE, Said(stays))
        self.record.keep_side_line(self._navigator.line[-1])
        return [*self._go_to(self.game.node, needs_saving=True), news]

    @Command(
        "continue [LEVEL]",
        "play on from here against the computer",
        keys="c",
        label="play on",
        when=_is_unfinished,
    )
    def _play_on(self, level: str = "") -> Events:
        """Start a game from here, in which the person takes the side to move."""
        usual = next((p for p in self._players if isinstance(p, Computer)), Level("expert"))
        opponent = parse_player(level) if level else usual
        game = self.game.fresh()
        game.replay_to(self.game.node)
        record = Record(game, seated(Person(), opponent, game.position.side))
        against = f"You play on against {opponent.label or 'a person'}."
        return self._session.play_on(record, Said(against, tip="{leave} goes back to the game."))

    # The computer's part

    def job(self) -> Job[Any] | None:
        if job := self._narrator.job(self.context):
            return job
        if question := self._review.question(self.game.node):
            return job_for(self.context, self.game.rules, question, "Proving", self._learn)
        return None

    def _learn(self, answer: EngineAnswer) -> Events:
        review, nodes = self._review, [*self._review.nodes, self.game.node]
        mistakes_before = len(review.mistakes_in(nodes))
        events = self._own.learn(answer) + self._play_best_moves() + self._narrator.take_news()
        if len(review.mistakes_in(nodes)) > mistakes_before or not review.question(self.game.node):
            events.append(Proved())
        return events + self._retry_again() if self._retry_is_wanted else events

    @Command("hint", "the best move, and what it does", keys="h", when=_is_unfinished)
    def _hint(self) -> Events:
        return Hint(self._session).show(self._review.line_from(self.game.node))

    @Command("why", "walk through the mistake, the attack or the best play", keys="w", label="why")
    def _why(self) -> Events:
        if steps := self._narrator.steps():
            return walk_through(self._session, steps)
        if self.game.outcome:
            raise Refusal("the game is over here; :turning goes to where it turned")
        return ExplainedHint(self._session).show(self._review.line_from(self.game.node))

    @Command(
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
        """Play a best move for each press of `best`, as far as the analysis has come."""
        events: Events = []
        wanted = self._best_moves_wanted
        while wanted and (answer := self._review.line_from(self.game.node)):
            self.game.explore(format_move(self.game.rules, answer.analysis.move))
            self._review.carry_line_on(answer, self.game.node)
            events = self._go_to(self.game.node, needs_saving=True)
            wanted -= 1
        self._best_moves_wanted = wanted
        return events
