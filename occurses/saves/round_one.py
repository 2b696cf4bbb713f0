"""The comments on the first round of a match, as a saved game holds them.

That round's moves stand on a single line, so its comments follow on lines that name their moves.
"""

from collections import Counter
from collections.abc import Iterable

from ..rules.tokens import normalised
from ..tree import Cursor, Node, Place

ROUND_ONE = "# in round 1"  # as in "# in round 1, at 1 2 X: bold"
PLACE_WORDS: dict[Place, str] = {"above": "before", "beside": "at", "below": "after"}
LEADING_SIGNS = "# \0\r\n"  # dropped from the start of a comment that gets a label


def _labels(first: Cursor, elements: Iterable[Node | str]) -> dict[tuple[Node, Place], str]:
    """Return the label for a comment at each place in round one, such as "# in round 1, at 1 2 X".

    If the same move occurs again, in a side line for instance, its label ends in (2), (3) and so
    on.
    """
    labels: dict[tuple[Node, Place], str] = {
        (first.root, place): ROUND_ONE for place in PLACE_WORDS
    }
    times = Counter[str]()
    for node in elements:
        if isinstance(node, Node):
            times[node.text] += 1
            again = f" ({times[node.text]})" if times[node.text] > 1 else ""
            for place, word in PLACE_WORDS.items():
                labels[node, place] = f"{ROUND_ONE}, {word} {node.text}{again}"
    return labels


def comment_lines(first: Cursor, elements: list[Node | str]) -> list[str]:
    """Write each comment of round one as a line that starts with its label."""
    labels = _labels(first, elements)
    nodes = [first.root, *(element for element in elements if isinstance(element, Node))]
    return [
        f"{labels[node, place]}: {text.lstrip(LEADING_SIGNS)}"
        for node in nodes
        for place, text in node.comments
    ]


def take_comments(first: Cursor, elements: Iterable[Node | str], second: Cursor) -> None:
    """Give round one its comments, which were read as standing above the second round's moves."""
    places = {normalised(label): place for place, label in _labels(first, elements).items()}
    others = []
    for comment in second.root.comments:
        _, line = comment
        label, colon, text = line.partition(":")
        if colon and normalised(label) in places:
            node, place = places[normalised(label)]
            node.add_comment(place, f"# {text.removeprefix(' ')}")
        else:
            others.append(comment)
    second.root.comments = others
