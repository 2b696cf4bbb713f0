"""A match's first round stands on a single line, so its comments follow it and name their moves."""

import re
from collections import Counter
from collections.abc import Iterable

from ..game import Game, Node

COMMENT = r"(# in round 1[^:]*): ?(.*)"
LEAD = "# \0\r\n"  # the last three are written as spaces


def _labelled(first: Game, steps: Iterable[Node | str]) -> dict[str, Node]:
    """A move that is on the line more than once is numbered from its second time."""
    nodes, times = {"# in round 1": first.root}, Counter[str]()
    for node in steps:
        if isinstance(node, Node):
            times[node.text] += 1
            again = f" ({times[node.text]})" if times[node.text] > 1 else ""
            nodes[f"# in round 1, at {node.text}{again}"] = node
    return nodes


def comment_lines(first: Game, steps: Iterable[Node | str]) -> list[str]:
    return [
        f"{label}: {text.lstrip(LEAD)}"
        for label, node in _labelled(first, steps).items()
        for _, text in node.comments
    ]


def take_comments(first: Game, steps: Iterable[Node | str], second: Game) -> None:
    """They were read as comments above the second round's moves."""
    nodes, others = _labelled(first, steps), []
    for place, text in second.root.comments:
        if (found := re.fullmatch(COMMENT, text)) and found[1] in nodes:
            nodes[found[1]].comments.append(("beside", f"# {found[2]}"))
        else:
            others.append((place, text))
    second.root.comments = others
