"""The one menu, made of the entries that the commands on offer declare."""

from typing import NamedTuple

from ..session.commands import AnyCommand


class Entry(NamedTuple):
    command: AnyCommand
    arguments: str

    @property
    def is_unfinished(self) -> bool:
        """Then it is left on the command line. Arguments that end in a space ask for that."""
        return self.arguments.endswith(" ") or self.command.arguments_in(self.arguments) is None


class Menu:
    def __init__(self, title: str) -> None:
        self.title = title
        self.rows: dict[str, Entry | Menu] = {}  # by label
        self.selected = 0


def main_menu(commands: list[AnyCommand]) -> Menu:
    main, submenus = Menu("Menu"), dict[str, Menu]()
    for command in (command for command in commands if command.menu):
        menu = main
        if title := command.submenu:
            menu = main.rows[f"{title}…"] = submenus.setdefault(title, Menu(title))
        labels = {command.menu: ""} if isinstance(command.menu, str) else command.menu
        for label, arguments in labels.items():
            entry = Entry(command, arguments)
            menu.rows[f"{label}…" if entry.is_unfinished else label] = entry
    return main
