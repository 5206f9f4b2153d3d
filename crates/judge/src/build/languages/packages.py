"""Prints `LINE NAME` for each import in a source that the standard library does not have.

It runs with -I -S, which hides every installed package. An import under `try` is left out, since
the program may do without it.
"""

import ast
import sys
from importlib.util import find_spec

# With the modules that only other systems have, where Python lists them.
STANDARD = {*sys.modules, "__pypy__", *getattr(sys, "stdlib_module_names", ())}


def imports(node):
    if isinstance(node, ast.Import):
        yield from ((node.lineno, alias.name) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.level == 0:
        yield node.lineno, node.module
    elif not isinstance(node, ast.Try):
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


with open(sys.argv[1], "rb") as source:
    for line, name in imports(ast.parse(source.read())):
        package = name.split(".")[0]
        if package not in STANDARD and find_spec(package) is None:
            print(line, package)
