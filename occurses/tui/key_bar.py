"""The bottom line, which shows the keys that matter now."""

from collections.abc import Sequence
from typing import NamedTuple

from ..session.scene import MENU, MOVING, NUMBERS, Scene
from .frame import Area, Frame
from .keys import key_name
from .view import View


class Label(NamedTuple):
    keys: Sequence[str]  # as printed
    text: str
    is_clickable: bool = True
    priority: int = 2  # On a narrow screen, the lowest is dropped first.

    @property
    def width(self) -> int:
        return len(" ".join([*self.keys, self.text]))


OWN_LABELS = {NUMBERS: Label(["#"], "numbers"), MENU: Label(["m"], "menu", priority=3)}


def _labels(view: View, scene: Scene) -> list[Label]:
    """List the labels for the present state. Neighbouring commands with one label share it."""
    if view.editor.text:
        return [Label(["Enter"], "send"), Label(["Esc"], "clear")]
    offered = {command.name: command for command in view.session.offered()}
    help_, quit_ = offered["help"], offered["quit"]
    back = Label(["Esc"], "back", priority=3)
    last = Label([quit_.key], quit_.label, priority=4)
    if view.help_top is not None:
        return [Label([view.arrows], "scroll", is_clickable=False), back, last]
    if view.menus:
        return [
            Label([view.arrows], "choose", is_clickable=False),
            Label(["Enter"], "select"),
            back,
            last,
        ]
    labels: list[Label] = []
    for name in scene.commands:
        if name == MOVING:
            labels += _moving(view)
        elif name in OWN_LABELS:
            labels.append(OWN_LABELS[name])
        elif command := offered.get(name):
            keys = labels.pop().keys if labels and labels[-1].text == command.label else []
            keys = [*keys, key_name(command.key)]
            labels.append(Label(keys, command.label, is_clickable=not command.places_mark))
    if not view.session.question:  # A question ignores the key.
        labels.append(Label([help_.key], help_.label, priority=3))
    return [*labels, last]


def _moving(view: View) -> list[Label]:
    """Return the key bar's labels for making a move.

    They ignore clicks, so that a stray one cannot place a mark.
    """
    game = view.session.mode.game
    if game.rules.must_move_a_piece(game.position):
        keys, action = ["Enter"], "pick up" if view.held is None else "put down"
    else:
        keys, action = ["x", "o"] if game.rules.either_mark else ["Enter"], "place"
    return [
        Label([view.arrows], "move", is_clickable=False, priority=1),
        Label(keys, action, is_clickable=False),
    ]


def draw_keys(frame: Frame, view: View, scene: Scene, page: Area) -> None:
    """Draw as many labels as fit, and make their keys targets for clicks."""
    labels = _labels(view, scene)

    def fits(gap: int) -> bool:
        return sum(label.width + gap for label in labels) - gap <= page.width - 2

    while not fits(2):
        labels.remove(min(reversed(labels), key=lambda label: label.priority))
    y, x, gap = page.bottom - 1, page.left + 1, 3 if fits(3) else 2
    for label in labels:
        end = x + label.width
        for key in label.keys:
            frame.put(y, x, key, "bold")
            if label.is_clickable:
                pressed = "escape" if key == "Esc" else key.lower()
                frame.targets.append((Area(y, x, 1, end - x), pressed))
            x += len(key) + 1
        frame.put(y, x, label.text, "dim")
        x = end + gap
