"""`typing.NamedTuple` for the modules that load before the first frame.

Importing `typing`, with the `re` and `enum` that it brings, would take a fifth of the start-up
time. Those modules also set `TYPE_CHECKING` themselves, for the same reason.
"""

from collections import namedtuple

__all__ = ["NamedTuple"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NamedTuple
else:

    class _MakesNamedTuples(type):
        def __new__(cls, name, bases, body):
            if not bases:
                return super().__new__(cls, name, bases, body)
            fields = type(name, (), body).__annotations__
            defaults = [body.pop(field) for field in fields if field in body]
            return type(
                name, (namedtuple(name, fields, defaults=defaults),), body | {"__slots__": ()}
            )

    class NamedTuple(metaclass=_MakesNamedTuples):
        pass
