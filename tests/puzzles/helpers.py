"""What the trainer's tests share."""

from occurses.engine import Clock, Engine
from occurses.puzzles.puzzle import Puzzle


def puzzle(number=0, grade="easy", tactic="open four"):
    """Each number gives another board, and none of them is symmetrical."""
    marks = f"{number:06b}".replace("0", "O").replace("1", "X")
    board = f"{marks[:3]}.../{marks[3:]}.../....../....../....../.X.O.."
    return Puzzle(board, "p1", 2, grade, tactic)


def solve(talk):
    while "Your move" in talk.scene.notes:
        found = Engine(talk.game.rules).analyse(talk.game.position, Clock(nodes=2000))
        said = talk(talk.game.after(found.move).text)
    return said
