"""The project's code, read as syntax."""

import ast
from functools import cache
from importlib.util import resolve_name

from tests.helpers import ROOT


@cache
def syntax_of(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def imports(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in syntax_of(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
