"""From events to sentences, for the screen or for a listener who has no picture."""

from collections.abc import Callable

from .. import phrases
from ..coach import words as analysis
from ..game import Node
from ..library.mode import Browsing
from ..puzzles.making import LESSONS
from ..puzzles.mode import Solving
from ..rules import SIDES
from ..rules.notation import format_board
from ..saves.writer import one_line
from ..session.core import Session
from ..session.events import Alert, Event, Hinted, Judged, Moved, Notice, Reviewed, Shown, Topic
from ..session.game_mode import Playing
from ..study.mode import Studying
from ..study.words import comment, mistake
from . import notes
from .help import rules_help

GAMES_READ_OUT = 10
NAMED = ("continue", "opponent", "leave", "hint", "undo", "review")
# A command's name in braces becomes what the player presses or types for it.
SENTENCES = {
    Topic.NEW_GAME: "New game.",
    Topic.NEW_MATCH: "A match of two rounds, with the roles swapped for the second.",
    Topic.ROUND_TWO: "Round 2: the roles are swapped.",
    Topic.RESIGNATION_UNDONE: "The game goes on after all.",
    Topic.PAUSED: "Paused: {continue} lets the computer play on; {opponent} seats another.",
    Topic.PLAYING_ON: "You play on against {other}; {leave} goes back to the game.",
    Topic.POSITION_SET: "The position is set up.",
    Topic.RETURNED: "Back at the game.",
    Topic.TIME_SET: "The computer thinks for up to {0:g} s.",
    Topic.PLAYER_FAILED: "The program {0} {1}.",
    Topic.ABANDON_GAME: "Leave this game unfinished?{choices}",
    Topic.SAVER: "{0}",
    Topic.SAVED: "Saved to {0}.",
    Topic.LOADED: "Loaded {0}.",
    Topic.FILE_TROUBLE: "Warning: {0}.",
    Topic.MOVED_ASIDE: "What {0} held before is now in {1}.",
    Topic.PROGRAM_NOT_STARTED: "A person has the seat of the program {0}: a file never starts one.",
    Topic.DELETE_GAME: "Delete game {0} for good?{choices}",
    Topic.GAME_DELETED: "The game is deleted.",
    Topic.DELETE_SIDE_LINE: "Delete the side line from {0} on?{choices}",
    Topic.SIDE_LINE_DELETED: "The side line is deleted.",
    Topic.PROMOTED: "This is now the game's own line, and the old one is a side line.",
    Topic.AREA: "Look in columns {0} to {1}, rows {2} to {3}. {hint} again gives the move.",
    Topic.NOT_SOLVED: "{undo} tries again; {review} shows why.",
    Topic.INVITATION: "Your friend runs: occurses join {0}",
    Topic.ARRIVED: "{other} has joined.",
    Topic.CONNECTION_LOST: "The connection is lost. The game is safe, and waits for it.",
    Topic.CONNECTION_BACK: "The connection is back.",
    Topic.LEFT: "{other} has left.",
    Topic.CUT_OFF: "The link to the other machine has ended: {0}.",
    Topic.ASKED: "You have asked {other}, and await the answer.",
    Topic.ASKS_UNDO: "{other} asks to take a move back.{choices}",
    Topic.ASKS_NEW: "{other} asks for the next game.{choices}",
    Topic.DECLINED: "{other} has not agreed.",
    Topic.THINKING: "{mover} is thinking",
    Topic.SEEKING_HINT: "Looking for the best move",
    Topic.RATING: "Proving every move",
    Topic.REVIEWING: "Proving",
    Topic.MAKING_PUZZLE: "Making a puzzle",
}


class Voice:
    """It speaks of the session as that stands just after the events."""

    def __init__(self, session: Session, spoken: bool) -> None:
        self._session, self._spoken = session, spoken

    def how(self, name: str) -> str:
        if self._spoken:
            return f"'{name}'"
        keys = (
            key for key, each in self._session.keymap().items() if each == name and len(key) == 1
        )
        return next((f"[{key}]" for key in keys), f":{name}")

    def say(self, event: Event | None) -> list[str]:
        mode = self._session.mode
        rules = mode.game.rules
        match event:
            case Shown(cause):
                return self._shown(self.say(cause), isinstance(cause, Moved))
            case Moved(node):
                return [phrases.move_made(rules, mode.players, node, self._spoken)]
            case Judged():
                return self._judged(event)
            case Hinted(answer):
                return analysis.hint(rules, answer, self._spoken)
            case Reviewed(node) if self._spoken and (studying := self._studying):
                return [f"{node.ply}: {node.text}: {comment(rules, studying.review, node)}"]
            case Notice(topic, details) | Alert(topic, details):
                return self._notice(topic, details)
        return []

    def _notice(self, topic: Topic, details: tuple[object, ...]) -> list[str]:
        if topic in SENTENCES:
            return [SENTENCES[topic].format(*details, **self._fields())]
        # The rest need more than a pattern, and each has a method of its topic's name.
        method: Callable[..., list[str]] = getattr(self, f"_{topic.name.lower()}")
        return method(*details)

    def _fields(self) -> dict[str, str]:
        mode = self._session.mode
        others = (player.label for player in self._session.play.players if not player.is_here)
        return {name: self.how(name) for name in NAMED} | {
            "other": next(others, ""),
            "mover": phrases.who(mode.game.rules, mode.players, mode.game.position.side),
            "choices": " Type yes or no." * self._spoken,  # the screen has its key bar
        }

    @property
    def _studying(self) -> Studying | None:
        summary = self._session.mode.summary()
        return summary if isinstance(summary, Studying) else None

    def _shown(self, news: list[str], by_a_move: bool) -> list[str]:
        match self._session.mode.summary():
            case Playing(record) if record.game.outcome:
                return [*news, *self.ending(), self._what_next()]
            case Playing():
                return [" ".join([*news, *self._standing(by_a_move)])]
            case Studying():
                return [] if by_a_move else news  # the caption tells of the move
            case Browsing(games, selected) if games and self._spoken:
                return [f"{selected + 1}: {', '.join(phrases.saved_game(games[selected]))}."]
        return news

    def _standing(self, by_a_move: bool = True) -> list[str]:
        mode = self._session.mode
        game, sentences = mode.game, []
        if game.outcome:
            return [phrases.ending(game, mode.players, self._spoken)]
        if any(command.name == "end" for command in self._session.offered()):
            winner = phrases.winner(game.rules, game.rules.full_board_result())
            dead = phrases.progress(game.rules, game.position)
            sentences.append(f"{dead}: {self.how('end')} ends the game as {winner}'s win.")
        elif self._spoken and by_a_move and game.rules.is_dead(game.position.cells):
            sentences.append(phrases.sentence(phrases.progress(game.rules, game.position)))
        held_up = mode.is_waiting and mode.players[game.position.side].is_here
        return sentences if held_up else [*sentences, phrases.turn(game, mode.players)]

    def ending(self) -> list[str]:
        """On the screen the last of these is the banner, which stays up by itself."""
        record = self._session.mode.record
        if not record.match_result:
            return self._standing() if self._spoken else []
        last_round = f"Round 2 is over: {phrases.why_it_ended(record.game, self._spoken)}."
        return [last_round, phrases.match_ending(record)] if self._spoken else [last_round]

    def _what_next(self) -> str:
        record = self._session.mode.record
        again = "starts round 2" if record.between_rounds else "plays again"
        return f"{self.how('new')} {again}; {self.how('review')} shows where the game turned."

    def _judged(self, judged: Judged) -> list[str]:
        mode, (node, reply, was_right) = self._session.mode, judged
        rules, found = mode.game.rules, reply.analysis
        if was_right:
            return [f"Right. {phrases.move_made(rules, mode.players, node, self._spoken)}"]
        answer = f"No: the answer {node.text} {analysis.reasons(rules, reply)}."
        if found.result is None or found.result == SIDES[node.position.side]:
            return [answer, "Order can no longer win in time."]
        return [answer, f"Proven: {phrases.winner(rules, found.result)} is winning."]

    # Topics that need more than a pattern

    def _opened(self) -> list[str]:
        mode = self._session.mode
        game, rules = mode.game, mode.game.rules
        if game.ply:
            made = phrases.move_made(rules, mode.players, game.node, self._spoken)
            return [f"Move {game.ply}: {made}"]
        return [f"{rules.title}: {rules.subtitle}."] if self._spoken else []

    def _took_back(self, moves: list[str]) -> list[str]:
        return [f"Took back {phrases.listed(moves)}."]

    def _seated(self) -> list[str]:
        mode = self._session.mode
        first, second = (
            f"{phrases.side_name(mode.game.rules, side)} is {player.label or 'a person'}"
            for side, player in enumerate(mode.players)
        )
        return [f"{first}, and {second}."]

    def _board(self) -> list[str]:
        mode = self._session.mode
        rows = phrases.board_rows(mode.game) if self._spoken else []
        progress = phrases.sentence(phrases.progress(mode.game.rules, mode.game.position))
        said = ", ".join(note.rstrip(".!") for note in notes.notes(mode) if note).replace(":,", ":")
        return [
            *rows,
            " ".join([*self._standing(by_a_move=False), progress]),
            phrases.sentence(said),
        ]

    def _moves(self) -> list[str]:
        return [phrases.sentence(", ".join(self._session.mode.game.moves) or "no moves yet")]

    def _position(self) -> list[str]:
        """Each on a line of its own, so that it can be copied whole."""
        game = self._session.mode.game
        return [format_board(game.rules, game.position), *([one_line(game)] if game.ply else [])]

    def _help(self) -> list[str]:
        commands = [f"{each.usage}: {each.explanation}." for each in self._session.offered()]
        return [*rules_help(self._session.mode.game.rules), *commands]

    def _rated(self) -> list[str]:
        mode = self._session.mode
        if not (self._spoken and mode.ratings):
            return []  # the board shows them
        return analysis.ratings(mode.game.rules, mode.ratings, mode.game.position.side)

    def _verdict(self) -> list[str]:
        studying = self._spoken and self._studying
        return [" ".join(notes.caption(self._session.mode, studying, True))] if studying else []

    def _reviewed(self) -> list[str]:
        studying = self._spoken and self._studying
        if not studying:
            return []
        turns = [f"It turned at move {node.ply}." for node in studying.review.mistakes[-1:]]
        advice = "Type a move to try it, or back, next, turning, best, continue or leave."
        return [*(turns or ["No mistake is proven."]), advice]

    def _turning_point(self, node: Node) -> list[str]:
        assert self._studying
        said = mistake(self._session.mode.game.rules, self._studying.review, node)
        return [f"Next: {node.ply}. {node.text} {said}."]

    def _games(self) -> list[str]:
        browsing = self._session.mode.summary()
        if not (self._spoken and isinstance(browsing, Browsing)):
            return []
        games = enumerate(browsing.games[1:GAMES_READ_OUT], 2)
        lines = [f"{number}: {', '.join(phrases.saved_game(saved))}." for number, saved in games]
        total = phrases.counted(len(browsing.games), "saved game")
        return [*lines, f"{total}. Type open or select with a number, or next, delete or leave."]

    @property
    def _solving(self) -> Solving:
        summary = self._session.mode.summary()
        assert isinstance(summary, Solving)
        return summary

    def _puzzle_set(self) -> list[str]:
        solving = self._solving
        assert solving.puzzle
        name, topic = notes.puzzle_name(solving), solving.puzzle.topic
        if solving.puzzle in LESSONS:
            return [f"{name}: {notes.LESSON_WORDS[topic][0]}"]
        return [f"{name}: {notes.task(solving.puzzle)} ({topic}). Only one move works."]

    def _solved(self) -> list[str]:
        solving = self._solving
        assert solving.puzzle
        taught = notes.LESSON_WORDS.get(solving.puzzle.topic, ("", ""))[1]
        then = f"{self.how('new')} gives the next; {self.how('review')} studies this one."
        if solving.puzzle == LESSONS[-1]:
            game, puzzles = self.how("leave"), self.how("puzzle")
            then = f"That was the last lesson: {game} goes to a game, and {puzzles} to puzzles."
        return list(filter(None, [notes.stage(solving), taught, then]))
