"""What the tests of study and of the lessons share."""

import re

MOVE = r"\d+ \d+ [XO]|[Ss]quare \d"
COSTLY = "....../..X.../....X./...O../..X.O./......, 1 0 O, 0 0 O, 3 5 X, "
COSTLY += "1 1 O, 2 2 X, 2 3 X, 2 0 O, 2 5 X"


def glance(screen):
    """Check the message on show, and give it."""
    scene, rows = screen.session.scene(), screen.rows
    said = scene.caption.on_screen(screen.view.key_for)
    assert said, said
    assert " ".join(" ".join(rows[-4:-2]).split()).endswith(said), said
    assert len(re.findall(MOVE, said)) <= 2, said
    assert bool(scene.marks.strokes) or not re.search(r"this (row|column|diagonal)|these", said)
    return said
