"""The one menu, made of the entries that the commands on offer declare."""

from ..session.commands import Command, MenuEntry


class Menu:
    def __init__(self, title: str) -> None:
        self.title = title
        self.rows: dict[str, tuple[Command, MenuEntry] | Menu] = {}  # by label
        self.selected = 0


def main_menu(commands: list[Command]) -> Menu:
    main = Menu("Menu")
    for command in commands:
        for entry in command.menu:
            menu = (
                main.rows.setdefault(f"{entry.submenu}…", Menu(entry.submenu))
                if entry.submenu
                else main
            )
            assert isinstance(menu, Menu)
            menu.rows[f"{entry.label}…" if entry.is_unfinished else entry.label] = command, entry
    return main
