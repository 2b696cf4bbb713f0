"""The help: the rules of the game on show, and the commands that apply."""

from ..rules import Rules

# What the screen says by itself.
WELCOME = "Share the keyboard, or [m] has opponents and lessons."
UNFINISHED = "You have an unfinished game: type :resume, or :games."
TERMINAL_STANDS_IN = "TERM={} is unknown here, so {} stands in."
SAVED_ON_EXIT = "The game is saved: occurses --resume continues it."
EITHER_MARK = "Either mark may go here: press x or o."
CLICK_A_MARK = "Click x or {} to place it."
CLICK_AGAIN = "Click again to play here."
PICK_UP = "Pick up a piece of {}'s that can move."
PUT_DOWN = "Enter or a click puts it down on a +, and Escape cancels."
TOO_LONG_TO_SHOW = "… :save FILE writes it whole."
LINE_TOO_LONG = "the line is too long"


def keys_help(rules: Rules, may_number: bool) -> list[tuple[str, str]]:
    keys = [("arrows", "move the cursor")]
    if len(rules.marks(0)) > 1:
        keys += [("x o", "place that mark"), ("mouse", "click a square, then its x or its o")]
    else:
        moving = ", or pick a piece up and put it down" if rules.moves_pieces else ""
        keys += [("Enter", f"place your mark{moving}; so does Space"), ("mouse", "click twice")]
    keys.append(("0-9", "start a typed move: Enter sends it, Escape clears it, Up recalls"))
    if may_number:
        keys.append(("#", "number the marks in the order of play"))
    return [*keys, (":", "start a command"), ("m", "the menu")]


def signs_help(rules: Rules, studying: bool, can_draw: bool) -> list[tuple[str, str]]:
    signs = [("[.] (X)", "the cursor; the last move"), ("*X*", "the winning run")]
    if rules.moves_pieces:
        signs.append(("<X>", "a piece that is picked up"))
    else:
        signs.append(("░", "a square that no open line needs"))
    signs.append(("!x! ?x?", "a hint that is proven; one that is a guess"))
    signs.append(("~X~ ~+~", "a line that the reason speaks of; where it is decided"))
    if studying:
        bars = ("█ = ·", "who is winning; a draw; unproven")
        signs.append(bars if can_draw else ("█ ·", "who is winning; unproven"))
        signs.append(("?? +", "a move that gives the result away; one that has side lines"))
    return signs
