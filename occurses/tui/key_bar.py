"""The bottom line: the keys that matter now. Each can be clicked."""

from collections.abc import Sequence
from typing import NamedTuple

from ..session.scene import MOVING, Scene
from .frame import Area, Frame
from .keys import key_name
from .view import View


class Label(NamedTuple):
    keys: Sequence[str]  # as printed
    text: str
    is_clickable: bool = True
    need: int = 2  # the least needed are the first to go on a narrow screen

    @property
    def width(self) -> int:
        return len(" ".join([*self.keys, self.text]))


def _labels(view: View, names: Sequence[str]) -> list[Label]:
    """Commands in a row with the same label share it."""
    offered = {command.name: command for command in view.session.offered()}
    labels: list[Label] = []
    for name in names:
        if name == MOVING:
            labels += _moving(view)
        elif command := offered.get(name):
            keys = labels.pop().keys if labels and labels[-1].text == command.label else []
            labels.append(
                Label([*keys, key_name(command.key)], command.label, not command.places_mark)
            )
    return labels


def _bar(view: View, scene: Scene) -> tuple[list[Label], list[Label]]:
    """What may go on a narrow screen, and what goes last."""
    if view.editor.text:
        return [], [Label(["Enter"], "send"), Label(["Esc"], "clear")]
    back = [Label(["Esc"], "back"), *_labels(view, ["quit"])]
    if view.help_top is not None:
        return [Label(["arrows"], "scroll", False)], back
    if view.menus:
        return [Label(["arrows"], "choose", False), Label(["Enter"], "select")], back
    labels = _labels(view, scene.commands)
    if scene.banner:
        labels.append(Label(["#"], "numbers"))
    return labels, [Label(["m"], "menu"), *_labels(view, ["help", "quit"])]


def _moving(view: View) -> list[Label]:
    """None can be clicked, since one stray click must not place a mark."""
    game = view.session.mode.game
    rules, (cells, side) = game.rules, game.position
    place = Label(["x", "o"] if len(rules.marks(side)) > 1 else ["Enter"], "place", False)
    if rules.in_hand(cells, side) == 0:
        place = Label(["Enter"], "pick up" if view.held is None else "put down", False)
    typed = f"1-{rules.grid.area}" if rules.numbered else f"0-{min(9, rules.grid.columns - 1)}"
    return [Label(["arrows"], "move", False, need=1), place, Label([typed], "type", False, need=0)]


def draw_keys(frame: Frame, view: View, scene: Scene, page: Area) -> None:
    first, last = _bar(view, scene)

    def fits(gap: int) -> bool:
        return sum(label.width + gap for label in first + last) - gap <= page.width - 2

    while not fits(2):
        if first:
            first.remove(min(reversed(first), key=lambda label: label.need))
        else:
            del last[0]
    y, x, gap = page.bottom - 1, page.left + 1, 3 if fits(3) else 2
    for label in first + last:
        end = x + label.width
        for key in label.keys:
            frame.put(y, x, key, "bold")
            if label.is_clickable:
                pressed = "escape" if key == "Esc" else key.lower()
                frame.targets.append((Area(y, x, 1, end - x), pressed))
            x += len(key) + 1
        frame.put(y, x, label.text, "dim")
        x = end + gap
