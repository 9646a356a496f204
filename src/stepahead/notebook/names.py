"""Which names a statement sets and reads, and which statements a name depends on."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Sequence

IMPORTS = ast.Import | ast.ImportFrom


def bound_names(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [(alias.asname or alias.name).split(".")[0] for alias in statement.names]
    return [
        node.name if isinstance(node, ast.FunctionDef) else node.id
        for node in ast.walk(statement)
        if isinstance(node, ast.FunctionDef)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    ]


def is_stub(statement: ast.stmt) -> bool:
    """Whether this is a function with nothing in it but a docstring and a placeholder."""
    return isinstance(statement, ast.FunctionDef) and all(
        isinstance(line, ast.Pass | ast.Raise)
        or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        for line in statement.body
    )


def names_read(*statements: ast.AST) -> set[str]:
    """Every name that these statements mention, less a function's own arguments and variables."""
    found: set[str] = set()
    for statement in statements:
        nodes = list(ast.walk(statement))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        own: set[str] = set()
        if isinstance(statement, ast.FunctionDef):
            own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
            own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
            own -= {n for node in nodes if isinstance(node, ast.Global) for n in node.names}
            own -= names_read(statement.args, *statement.decorator_list)
        found |= {node.id for node in names} - own
    return found


def altered_names(statement: ast.stmt) -> set[str]:
    """The variables that it may change in place, as `x[0] = 1` and `x.append(1)` do."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return set()
    found = set()
    for node in ast.walk(statement):
        target: ast.AST | None = None
        if isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            target = node
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target = node.value.func if isinstance(node.value.func, ast.Attribute) else None
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name):
            found.add(target.id)
    return found


def imported_names(statements: Iterable[ast.stmt]) -> set[str]:
    return {name for s in statements if isinstance(s, IMPORTS) for name in bound_names(s)}


def needed_for(names: Iterable[str], statements: Sequence[ast.stmt]) -> set[int]:
    """The positions of the statements that set or change these names, or what those read."""
    setters, modules = defaultdict(list), imported_names(statements)
    for position, statement in enumerate(statements):
        for name in {*bound_names(statement), *(altered_names(statement) - modules)}:
            setters[name].append(position)
    # `from x import *` may set any name.
    needed, waiting = set[int](), [*names, "*"]
    while waiting:
        for position in setters.pop(waiting.pop(), []):
            if position not in needed:
                needed.add(position)
                waiting += names_read(statements[position])
    return needed
