"""Limits on a search: by time, by the number of positions, or from outside."""

import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from time import perf_counter

Cancelled = Callable[[], bool]


class OutOfTime(Exception):
    """The search has passed a limit of its Clock."""


class Clock:
    """A counter of the positions that a search visits, which stops it at a limit."""

    def __init__(
        self,
        seconds: float = math.inf,
        cancelled: Cancelled = lambda: False,
        nodes: float = math.inf,
    ) -> None:
        self.cancelled = cancelled
        self._start = perf_counter()
        self._deadline = self._start + seconds
        self._nodes = 0
        self._last_node = nodes

    @property
    def seconds_spent(self) -> float:
        return perf_counter() - self._start

    @property
    def seconds_left(self) -> float:
        return 0 if self.cancelled() else max(0, self._deadline - perf_counter())

    def tick(self) -> None:
        """Count one position, and raise OutOfTime past any limit."""
        self._nodes += 1
        if self._nodes > self._last_node or perf_counter() > self._deadline or self.cancelled():
            raise OutOfTime

    def share(self, part: float, nodes: float = math.inf) -> AbstractContextManager[None]:
        """Run a block as `limit` does, with this part of the time that is left."""
        return self.limit(self.seconds_left * part, nodes)

    @contextmanager
    def limit(self, seconds: float = math.inf, nodes: float = math.inf) -> Iterator[None]:
        """Run a block until it ends or a limit is passed, and then go on after the block.

        A limit in nodes gives the same result on any machine.
        """
        outer = self._deadline, self._last_node
        self._deadline = min(self._deadline, perf_counter() + seconds)
        self._last_node = min(self._last_node, self._nodes + nodes)
        try:
            with suppress(OutOfTime):
                yield
        finally:
            self._deadline, self._last_node = outer
