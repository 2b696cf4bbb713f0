"""What each mode has to say of itself, beside the board or when asked."""

from ..coach import words as analysis
from ..engine import Analysis
from ..game import Game
from ..library.mode import Browsing
from ..phrases import capitalised, counted, ending, move_made, round_one, scorer, sentence
from ..puzzles.making import LESSONS, Puzzle
from ..puzzles.mode import Solving, Stage
from ..session.game_mode import Playing
from ..session.mode import Mode
from ..study.mode import Studying
from ..study.words import mistake

# By topic: what a lesson asks, and what it teaches once solved.
LESSON_WORDS = {
    "either mark": (
        "Order wants five equal marks in a row, and may play X or O at any turn. Make five.",
        "Nobody owns a mark: a five of either kind wins for Order.",
    ),
    "open four": (
        "Chaos blocks a line by putting the other mark on it. Make a four that needs two blocks.",
        "A four with both ends empty is open, and Chaos can stop only one end.",
    ),
    "double threat": (
        "Each three here is shut at one end. Find the move that makes two fours at once.",
        "Chaos has one move, and two lines need it.",
    ),
    "poisoned block": (
        "A block is a mark too. Make a four whose block helps you with the other mark.",
        "Where a line of X crosses a line of O, stopping one builds the other.",
    ),
    "pairs": (
        "Now you are Chaos. Play so that every open line keeps two empty squares of its own.",
        "When Order marks one square of a pair, put the other mark on its partner.",
    ),
    "centre": (
        "Find a move that keeps Order's win. Look where most lines cross.",
        "Only central moves win here. A central four has two ends, so build there first.",
    ),
}
STAGES = {Stage.OPEN: "Your move", Stage.SOLVED: "Solved!", Stage.FAILED: "Not solved"}


def task(puzzle: Puzzle) -> str:
    if puzzle.length:
        return f"Order to win in {puzzle.length}"
    return (
        "Chaos's only defence" if Game(position=puzzle.board).position.side else "Keep Order's win"
    )


def puzzle_name(solving: Solving) -> str:
    if solving.puzzle in LESSONS:
        return f"Lesson {solving.number} of {len(LESSONS)}"
    return "Puzzle of the day" if solving.day else f"Puzzle {solving.number}"


def stage(solving: Solving) -> str:
    helped = solving.helped and solving.stage is Stage.SOLVED
    return "Solved, with help." if helped else STAGES[solving.stage]


def notes(mode: Mode) -> list[str]:
    """Short lines; an empty one parts them into groups."""
    match mode.summary():
        case Playing() as playing:
            return _playing(playing)
        case Studying() as studying:
            return _studying(mode.game, studying)
        case Solving(puzzle=None) as solving:
            return [puzzle_name(solving)]
        case Solving(puzzle=Puzzle() as puzzle) as solving:
            days = [f"{counted(solving.days_solved, 'day')} solved"] * (solving.days_solved > 0)
            title = [puzzle_name(solving), puzzle.topic.capitalize(), task(puzzle), ""]
            return [*title, stage(solving), *(days if puzzle not in LESSONS else [])]
        case Browsing(games, selected):
            return [f"Game {selected + 1} of {len(games)}" if games else "No saved games"]
    return []


def _playing(playing: Playing) -> list[str]:
    record, score = playing
    lines = []
    if record.match:
        lines = [f"Round {len(record.rounds)} of 2"]
        lines += [round_one(record), ""] if record.first_round and not record.finished else [""]
    if score is None:
        return [*lines, "Not scored"]
    lines += ["Score:", *(f"{scorer(record, side)} {wins}" for side, wins in enumerate(score.wins))]
    return lines + [f"Drawn {score.draws}"] * (score.draws > 0)


def _studying(game: Game, studying: Studying) -> list[str]:
    review, _, played, number, found, busy = studying
    lines = [f"Round {number}"] if number else []
    on_game = game.node in played.line
    lines.append(f"Move {game.ply} of {played.ply}" if on_game else "In a side line")
    turns = [node for node in review.mistakes if node in played.line]
    proven = sum(review.result(node) is not None for node in review.nodes)
    if turns:
        lines.append(f"Turned at move {turns[-1].ply}")
    elif not busy:
        lines.append("No proven mistake")
    if proven < len(review.nodes):
        lines.append(f"{proven} of {len(review.nodes)} proven")
    if not game.outcome:
        lines += ["", capitalised(_verdict(game, studying))]
        if found:
            label = "Best line:" if found.analysis.result else "Best guess:"
            lines += [label, analysis.best_line(game.rules, found.analysis)]
    return lines


def _verdict(game: Game, studying: Studying) -> str:
    found, result = studying.answer, studying.review.result(game.node)
    known = found.analysis if found and found.analysis.result else Analysis(result)
    return analysis.verdict(game.rules, known)


def caption(mode: Mode, studying: Studying, spoken: bool) -> list[str]:
    """The position on show in a study."""
    game, rules, played = mode.game, mode.game.rules, studying.played
    number = f"{game.ply}. " if game.ply else ""
    sentences = [number + move_made(rules, mode.players, game.node, spoken=False)]
    if said := mistake(rules, studying.review, game.node):
        sentences.append(f"{said}.")
    over = played if game.node is played.node else game
    if over.outcome:
        sentences.append(ending(over, mode.players, spoken=False))
    if spoken and not game.outcome:
        sentences.append(sentence(_verdict(game, studying)))
        if found := studying.answer:
            sentences.append(f"The line: {analysis.best_line(rules, found.analysis)}.")
    if spoken and game.node.parent and (others := len(game.node.parent.children) - 1):
        sentences.append(f"{counted(others, 'other move')} tried here.")
    return sentences
