"""A match's first round stands on a single line, so its comments follow it and name their moves."""

from collections import Counter
from collections.abc import Iterable

from ..game import Game, Node, Place
from ..rules.tokens import fold

ROUND_ONE = "# in round 1"  # as in "# in round 1, at 1 2 X: bold"
PLACE_WORDS: dict[Place, str] = {"above": "before", "beside": "at", "below": "after"}
LEAD = "# \0\r\n"  # the last three are written as spaces


def _labels(first: Game, steps: Iterable[Node | str]) -> dict[tuple[Node, Place], str]:
    """Give the label for a comment at each place in round one, such as "# in round 1, at 1 2 X".

    If the same move occurs again, in a side line for instance, its label ends in (2), (3) and so
    on.
    """
    labels: dict[tuple[Node, Place], str] = {
        (first.root, place): ROUND_ONE for place in PLACE_WORDS
    }
    times = Counter[str]()
    for node in steps:
        if isinstance(node, Node):
            times[node.text] += 1
            again = f" ({times[node.text]})" if times[node.text] > 1 else ""
            for place, word in PLACE_WORDS.items():
                labels[node, place] = f"{ROUND_ONE}, {word} {node.text}{again}"
    return labels


def comment_lines(first: Game, steps: list[Node | str]) -> list[str]:
    labels = _labels(first, steps)
    nodes = [first.root, *(step for step in steps if isinstance(step, Node))]
    return [
        f"{labels[node, place]}: {text.lstrip(LEAD)}"
        for node in nodes
        for place, text in node.comments
    ]


def take_comments(first: Game, steps: Iterable[Node | str], second: Game) -> None:
    """Give round one its comments, which were read as standing above the second round's moves."""
    places = {fold(label): place for place, label in _labels(first, steps).items()}
    others = []
    for comment in second.root.comments:
        label, colon, text = comment[1].partition(":")
        if colon and fold(label) in places:
            node, place = places[fold(label)]
            node.comments.append((place, f"# {text.removeprefix(' ')}"))
        else:
            others.append(comment)
    second.root.comments = others
