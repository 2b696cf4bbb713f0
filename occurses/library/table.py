"""The keys for choosing a row, which the list of games and `stats` share."""

from abc import abstractmethod

from ..rules import Refusal
from ..rules.notation import parse_number
from ..session.commands import Command
from ..session.events import Events
from ..session.mode import Mode

PAGE = 10  # Page Up and Page Down skip so many rows.


class Table(Mode):
    """A mode that shows rows in place of the board, with one of them selected."""

    is_replay, has_board = True, False
    _selected = 0

    @abstractmethod
    def _length(self) -> int:
        """Count the rows."""

    @abstractmethod
    def _show_selected(self) -> Events:
        """Show the table again, after another row has been selected."""

    def move(self, line: str) -> Events:
        raise Refusal("no move can be made in a list; :leave goes back")

    def _step(self, by: int) -> Events:
        self._selected = max(0, min(self._selected + by, self._length() - 1))
        return self._show_selected()

    def _has_rows(self) -> bool:
        return self._length() > 0

    @Command("undo", "the row above", keys="up u", label="choose", aliases="back", when=_has_rows)
    def _up(self) -> Events:
        return self._step(-1)

    @Command("redo", "the row below", keys="down r", label="choose", aliases="next", when=_has_rows)
    def _down(self) -> Events:
        return self._step(1)

    @Command("newer", "ten rows up", keys="page-up", when=_has_rows)
    def _page_up(self) -> Events:
        return self._step(-PAGE)

    @Command("older", "ten rows down", keys="page-down", when=_has_rows)
    def _page_down(self) -> Events:
        return self._step(PAGE)

    @Command("first", "the first row", keys="home", when=_has_rows)
    def _first(self) -> Events:
        return self._step(-self._length())

    @Command("last", "the last row", keys="end", when=_has_rows)
    def _last(self) -> Events:
        return self._step(self._length())

    def _index(self, text: str) -> int:
        number = parse_number(text)
        if number is None or not 1 <= number <= self._length():
            raise Refusal(f"the rows are numbered from 1 to {self._length()}")
        return number - 1

    @Command("select NUMBER", "go to that row", when=_has_rows)
    def _select(self, number: str) -> Events:
        return self._step(self._index(number) - self._selected)
