"""The menu, built from the commands that are on offer."""

from typing import NamedTuple

from ..rules import Rules
from ..session.commands import Choices, Command
from ..session.phrases import side_name


class MenuItem(NamedTuple):
    """A row of a menu that runs a command."""

    command: Command
    arguments: str

    @property
    def is_unfinished(self) -> bool:
        """Whether the player has more to type. Arguments that end in a space say so."""
        return self.arguments.endswith(" ") or self.command.arguments_in(self.arguments) is None


class Menu:
    def __init__(self, title: str) -> None:
        self.title = title
        self.rows: dict[str, MenuItem | Menu] = {}  # by label
        self.selected = 0

    def submenu(self, title: str) -> "Menu":
        submenus = (row for row in self.rows.values() if isinstance(row, Menu))
        return next(menu for menu in submenus if menu.title == title)


def main_menu(commands: list[Command], rules: Rules) -> Menu:
    main = Menu("Menu")
    submenus: dict[str, Menu] = {}
    for command in commands:
        if not command.menu:
            continue
        menu = main
        if title := command.submenu:
            menu = submenus.setdefault(title, Menu(title))
            main.rows[f"{title}…"] = menu
        labels = {command.menu: ""} if isinstance(command.menu, str) else command.menu
        for label, arguments in labels.items():
            if isinstance(arguments, Choices):
                menu.rows[label] = _question(command, arguments, rules)
            else:
                item = MenuItem(command, arguments)
                menu.rows[f"{label}…" if item.is_unfinished else label] = item
    return main


def _question(command: Command, choices: Choices, rules: Rules) -> Menu:
    menu = Menu(choices.question)
    for label, arguments in choices.arguments.items():
        worded = label.format(p1=side_name(rules, 0), p2=side_name(rules, 1))
        menu.rows[worded] = MenuItem(command, arguments)
    return menu
