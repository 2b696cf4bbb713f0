"""The text around the board: the players, the moves, and the strip and banner beneath it."""

from ..game import Node
from ..rules import DRAW, SIDES
from ..rules.notation import number_key, side_by_side
from ..session import phrases
from ..session.game_mode import Playing
from ..session.mode import Mode
from ..study.mode import Studying
from .frame import GAP, Style, Text, fitted, window, wrap


def _indented(lines: list[str], style: Style = "plain") -> list[Text]:
    return [(f"  {line}", style) for line in lines] or [GAP]


def status(mode: Mode, height: int, width: int) -> list[Text]:
    """The goals, and then the gaps, give way where the height is short."""
    playing = isinstance(mode.summary(), Playing)
    facts = [line for note in mode.notes() for line in _indented(wrap(note, width - 2))]
    for with_goals in (playing, False):
        players = [line for side in (0, 1) for line in _player(mode, side, width, with_goals)]
        if len(players) + len(facts) <= height:
            return players + facts
    return [line for line in players + facts if line != GAP]


def _player(mode: Mode, side: int, width: int, with_goal: bool) -> list[Text]:
    game, player = mode.game, mode.players[side]
    role, label = game.rules.side_names[side], SIDES[side].upper()
    level = "" if player.name or not player.label else f" ({player.label})"
    name = player.name
    if mode.record.match:
        name = phrases.entrant(mode.record, mode.record.players.index(player))
    title = role if role == label else f"{label} {role}"
    titles = [name, f"as {role}{level}"] if name else [title + level]
    to_move = side == game.position.side and not game.outcome
    won = game.outcome and game.outcome.result == SIDES[side] and not mode.record.match_result
    style = "accent" if to_move else "good" if won else "bold"
    lines: list[Text] = [(fitted(f"{'►' if to_move else ' '} {titles[0]}", width), style)]
    lines += _indented(titles[1:]) if titles[1:] else []
    if with_goal:
        lines += _indented(wrap(game.rules.goal(side), width - 2), "dim")
    return [*lines, GAP] if with_goal or side else lines


def moves(mode: Mode, height: int, width: int) -> list[Text]:
    """The latest in numbered columns; in a study, those near the one on show."""
    key: list[Text] = [(f" {row}", "plain") for row in number_key(mode.game.rules)]
    lines = [(" Squares", "dim"), *key, GAP] if key and height > 10 else []
    lines.append((" Moves", "dim"))
    room, summary = height - len(lines), mode.summary()
    if isinstance(summary, Studying):
        return lines + _studied_moves(mode.game.node, summary, room)
    played = mode.game.moves
    digits = max(2, len(str(len(played))))
    widest = digits + 2 + max(map(len, played), default=0)
    across = 2 if 2 * widest + 2 <= width else 1
    starts = range(0, len(played), across)
    for row in window(len(starts), room, len(starts)):
        numbered = enumerate(played[starts[row] : starts[row] + across], starts[row] + 1)
        entries = [f"{ply:>{digits}}. {move}".ljust(widest) for ply, move in numbered]
        lines.append(("  ".join(entries).rstrip(), "plain"))
    return lines


def _studied_moves(here: Node, studying: Studying, room: int) -> list[Text]:
    """A side line is indented, and + marks a move that has others beside it."""
    nodes, played, lines = studying.nodes[1:], set(studying.played.line), []
    for node in (nodes[at] for at in window(len(nodes), room, here.ply - 1)):
        wrong = studying.review.better(node) is not None
        branches = node.parent and len(node.parent.children) > 1
        margin = ("►" if node is here else " ") + "  " * (node not in played)
        text = f"{margin}{node.ply:>2}. {node.text}"
        style = "bad" if wrong else "accent" if node is here else "plain"
        lines.append((text + " ??" * wrong + " +" * bool(branches), style))
    return lines


def strip(mode: Mode, width: int) -> list[str]:
    """Three lines under the board: who was winning, or the boards so far. Or nothing."""
    game, summary = mode.game, mode.summary()
    if isinstance(summary, Studying):
        return _review_strip(mode, summary, width)
    if not phrases.is_classic(game.rules):
        return []
    fitting = max(1, (width + 3) // (2 * game.rules.grid.columns + 2))
    positions = [node.position for node in game.line[1:][-fitting:]]
    return side_by_side(game.rules, positions) or [""] * game.rules.grid.rows


def _review_strip(mode: Mode, studying: Studying, width: int) -> list[str]:
    names, here, review = mode.game.rules.side_names, mode.game.node, studying.review
    indent = max(map(len, names)) + 1
    shown = window(len(studying.nodes), max(1, width - indent), here.ply)
    nodes = studying.nodes[shown.start : shown.stop]
    results = list(map(review.result, nodes))
    bars = [
        name.ljust(indent) + "".join({side: "█", DRAW: "=", None: "·"}.get(r, " ") for r in results)
        for name, side in zip(names, SIDES, strict=True)
    ]
    pointers = ("▲" if node is here else "?" if review.better(node) else " " for node in nodes)
    return [*bars, " " * indent + "".join(pointers)]


def banner(mode: Mode) -> list[str]:
    """At the end of a game: who won, and why. A match names only its own winner."""
    game, record = mode.game, mode.record
    if not (game.outcome and isinstance(mode.summary(), Playing)):
        return []
    if record.match_result:
        return ["MATCH OVER", phrases.match_ending(record)]
    title = "ROUND 1" if record.match else phrases.result_line(game.rules, game.outcome.result)
    return [title, phrases.ending(game, mode.players).text]
