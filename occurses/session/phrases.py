"""Moves, players and results in words, for every mode to use."""

from itertools import islice

from ..players import Players
from ..record import Record
from ..round import Round
from ..rules import DRAW, SIDES, Move, OrderChaos, Position, Rules
from ..rules.notation import examples, format_move
from ..tree import Cursor, Node
from .events import Said

YOU = "You"  # a person without a name who plays against a computer
FEW_LINES = 12  # With more lines open than this, their number tells a player nothing.


def sentence(text: str) -> str:
    """Give a phrase a capital letter and a full stop."""
    return f"{text[:1].upper()}{text[1:]}."


def counted(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number} {thing}s"


def listed(items: list[str]) -> str:
    """Join items as in "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def result_line(rules: Rules, result: str) -> str:
    """Write a result as plain mode has it, such as P1 WINS."""
    if result == DRAW:
        return "DRAW"
    winner = rules.side_names[SIDES.index(result)] if rules.is_classic else result.upper()
    return f"{winner} WINS"


def side_name(rules: Rules, side: int) -> str:
    """Name a side. A bare X or 0 would read as part of a move, so it becomes Player X."""
    name = rules.side_names[side]
    return f"Player {name}" if len(name) == 1 else name


def player_name(rules: Rules, players: Players, side: int) -> str:
    return players[side].called or side_name(rules, side)


def seating(rules: Rules, players: Players) -> str:
    first, second = (
        f"{side_name(rules, side)} is {player.label or 'a person'}"
        for side, player in enumerate(players)
    )
    return f"{first}, and {second}."


def entrant_name(record: Record, side: int) -> str:
    """Name a player for a score or a match, in a way that stays the same when the sides swap."""
    own, other = record.players[side], record.players[1 - side]
    if own.label != other.label and (own.label or not other.is_person):
        return own.label or YOU
    if record.match:
        return "Player A" if record.side_now(side) == 0 else "Player B"
    return side_name(record.game.rules, side)


def entrant_in(record: Record, round_: Round, side: int) -> str:
    """Name a player of either round of a match. One of round one may have given up the seat."""
    if round_ is record.present:
        return entrant_name(record, side)
    player = round_.players[side]
    if player.may_be(record.players[1 - side]):
        return entrant_name(record, 1 - side)
    return player.label or "A person"


def who_plays(record: Record) -> str:
    """Name both players in the order of round one, as in "Ann vs hard"."""
    first, second = (player.label for player in record.first_players)
    if first == second:
        return f"{first} vs {second}" if first else "two people"
    return " vs ".join(entrant_name(record, record.side_now(seat)) for seat in (0, 1))


def wins(record: Record, side: int) -> str:
    """Return "Ann wins" or "You win"."""
    return _with_verb(entrant_name(record, side), "win")


def _with_verb(name: str, verb: str) -> str:
    """Join a name and a verb so that they agree, as in "Ann needs" and "You need"."""
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


def place(rules: Rules, square: int) -> str:
    x, y = rules.grid.point(square)
    return f"square {square + 1}" if rules.numbered else f"column {x}, row {y}"


def line_name(rules: Rules, line: range) -> str:
    grid, track = rules.grid, rules.grid.track_of(line)
    (left, top), (right, bottom) = grid.point(track[0]), grid.point(track[-1])
    has_names = rules.numbered and grid.columns == grid.rows == 3
    if top == bottom:
        return f"the {('top', 'middle', 'bottom')[top]} row" if has_names else f"row {top}"
    if left == right:
        return f"the {('left', 'middle', 'right')[left]} column" if has_names else f"column {left}"
    return f"the diagonal from {rules.square_name(track[0])} to {rules.square_name(track[-1])}"


def move_name(rules: Rules, move: Move) -> str:
    """Write a move as a player would type it. That is by number, if squares have numbers."""
    if not rules.numbered:
        return format_move(rules, move)
    squares = [move.square] if move.origin is None else [move.origin, move.square]
    mark = [rules.show(move.mark)] if rules.either_mark else []
    return " ".join([*map(rules.square_name, squares), *mark])


def example_move(rules: Rules, position: Position) -> str:
    """Return an example of the form that a typed move has in this position."""
    mark = rules.marks(position.side)[0]
    if not rules.numbered:
        return f"1 2 {mark}"
    origin = 0 if rules.must_move_a_piece(position) else None
    return move_name(rules, Move(4, mark, origin))


def move_made(rules: Rules, players: Players, node: Node) -> Said:
    """Tell of the move that led to this node."""
    if (move := node.move) is None:
        return Said("The start.")
    mover, square = player_name(rules, players, 1 - node.position.side), place(rules, move.square)
    spoken = f"{mover} placed {rules.show(move.mark)} at {square}."
    if move.origin is not None:
        spoken = f"{mover} moved from {place(rules, move.origin)} to {square}."
    elif rules.numbered and not rules.either_mark:
        spoken = f"{mover} took {square}."
    return Said(spoken) if rules.numbered else Said(f"{mover} played {node.text}.", spoken)


def turn(game: Cursor, players: Players) -> str:
    side = game.position.side
    name, role = players[side].called, game.rules.side_names[side]
    return f"{name} to move, as {role}." if name else f"{side_name(game.rules, side)} to move."


def reason(game: Cursor) -> Said:
    """Say why a game ended, as in "five X in a row". A listener also hears where that run is."""
    assert game.outcome
    rules, text = game.rules, game.outcome.reason
    mover = 1 - game.position.side
    if game.outcome.runs and game.ply and game.outcome.result != SIDES[mover]:
        text += f", completed by {side_name(rules, mover)}"
    where = ""
    for run in game.outcome.runs:
        first, last = rules.grid.square(*run[0]), rules.grid.square(*run[-1])
        where += f", from {place(rules, first)} to {place(rules, last)}"
    return Said(text, text + where)


def why_it_ended(game: Cursor, lead: str) -> Said:
    """Make a sentence of `lead` and the reason for the result."""
    why = reason(game)
    return Said(f"{lead}: {why.text}.", f"{lead}: {why.aloud()}.")


def who_won(game: Cursor, players: Players) -> str:
    """Say who has won, as in "Order wins". The one person who plays here is called you."""
    assert game.outcome
    rules, result = game.rules, game.outcome.result
    if result == DRAW:
        return "It is a draw"
    side, own_side = SIDES.index(result), _own_side(players)
    if own_side is not None:
        return f"You {'win' if side == own_side else 'lose'} as {rules.side_names[own_side]}"
    role = f" as {rules.side_names[side]}" if players[side].called else ""
    return f"{player_name(rules, players, side)} wins{role}"


def ending(game: Cursor, players: Players) -> Said:
    return why_it_ended(game, who_won(game, players))


def _own_side(players: Players) -> int | None:
    """Return the side of the person at this keyboard, if exactly one plays here."""
    here = [side for side, player in enumerate(players) if player.is_here and player.is_person]
    return here[0] if len(here) == 1 else None


def ending_style(players: Players, result: str) -> str:
    if result == DRAW:
        return "bold"
    return "bad" if _own_side(players) == 1 - SIDES.index(result) else "good"


def match_ending(record: Record) -> str:
    return " ".join(match_banner(record))


def match_banner(record: Record) -> list[str]:
    """Return a sentence on the match's result, and another if round two was not played out."""
    assert record.match_result
    side, lengths = record.match_result
    detail = f", at move {lengths[0]} against move {lengths[1]}" if lengths else ""
    verdict = "The match is drawn" if side is None else f"{wins(record, side)} the match"
    early_end = ["Round 2 was not played out."] if record.game.is_cut_short else []
    return [f"{verdict}{detail}.", *early_end]


def rounds(record: Record) -> list[str]:
    """Return lines that sum up a match, such as "Round 1: Ann" and "Round 2: not played out"."""
    lines = []
    for number, round_ in enumerate(record.rounds, 1):
        game = round_.game
        if game.is_cut_short:
            lines.append(f"Round {number}: not played out")
        elif game.outcome and game.outcome.result == DRAW:
            lines.append(f"Round {number}: drawn")
        elif game.outcome:
            side = SIDES.index(game.outcome.result)
            lines.append(f"Round {number}: {entrant_in(record, round_, side)}")
        elif stake := at_stake(record):
            lines.append(f"Round {number}: {stake}")
        else:
            lines.append(f"Round {number} of 2")
    if (leader := record.sure_winner) is not None:
        lines.append(f"Decided: {wins(record, leader)}")
    return lines


def at_stake(record: Record) -> str:
    """Say what is needed in round two, as in "Ben needs a five before move 15".

    Return an empty string in round one, and once the match has a sure winner.
    """
    game, first = record.game, record.first_round.played if record.first_round else None
    if not (first and first.outcome) or record.sure_winner is not None:
        return ""
    if first.outcome.result == DRAW:
        return "its winner takes the match"
    loser = SIDES.index(first.outcome.result)  # The sides are swapped, so the loser now has this.
    needs = _with_verb(entrant_name(record, loser), "need")
    if loser == 1:
        return f"{needs} a win to draw the match"
    win = "a five" if isinstance(game.rules, OrderChaos) else "a win"
    if game.ply + 1 == first.ply:
        return f"{needs} {win} at move {first.ply} to draw the match"
    return f"{needs} {win} before move {first.ply}"


def progress(rules: Rules, position: Position) -> str:
    """Say how many pieces or open lines are left, or nothing while that is not worth saying."""
    if rules.moves_pieces:
        crosses, noughts = (rules.in_hand(position.cells, side) for side in (0, 1))
        return f"To place: {crosses} X, {noughts} O" if noughts else "All pieces placed"
    count = len(list(islice(rules.open_lines(position.cells), FEW_LINES + 1)))
    if count == 0:
        return f"No {rules.run_name} is possible any more"
    is_news = count <= FEW_LINES < len(rules.grid.lines)
    return f"Only {counted(count, 'place')} left for {rules.run_name}" if is_news else ""


def rules_help(rules: Rules) -> list[str]:
    goals = [f"{side_name(rules, side)} wants to {rules.goal(side)}." for side in (0, 1)]
    return [
        f"{rules.title}: {rules.subtitle}.",
        rules.summary,
        " ".join(goals),
        f"A typed move is {examples(rules)}. {rules.square_name(0)} is the upper left corner.",
    ]
