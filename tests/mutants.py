"""Wrong answers made from the worked ones, each by one small change."""

import ast
import copy
from functools import cache

from course import ASSIGNMENTS, master

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
OPPOSITES = {"min": "max", "argmin": "argmax", "idxmin": "idxmax", "ffill": "bfill", "sf": "cdf"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}


def _edited(node, **fields):
    vars(node := copy.copy(node)).update(fields)
    return node


def _off_by_one(bound):
    if bound is None or isinstance(bound, ast.Constant | ast.Starred):
        return []
    return [ast.BinOp(bound, sign(), ast.Constant(1)) for sign in (ast.Add, ast.Sub)]


def _changes(node):
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(float(value)):
            yield from map(ast.Constant, [value * 1.1, value * 0.9] if value else [1.0])
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            yield from (_edited(node, op=other()) for other in OPERATORS.get(type(node.op), []))
        case ast.Compare(ops=[first, *rest]):
            for other in OPERATORS.get(type(first), []):
                yield _edited(node, ops=[other(), *rest])
        case ast.UnaryOp():
            yield node.operand
        case ast.Slice():
            for end in ("lower", "upper"):
                yield from (_edited(node, **{end: b}) for b in _off_by_one(getattr(node, end)))
        case ast.Call(ast.Name("range") | ast.Attribute(attr="arange" | "rolling" | "shift")):
            for at, bound in enumerate(node.args):
                for other in _off_by_one(bound):
                    yield _edited(node, args=[*node.args[:at], other, *node.args[at + 1 :]])
            if not node.args and node.func.attr == "shift":
                yield from (_edited(node, args=[ast.Constant(days)]) for days in (0, 2, -1))
        case ast.Name(name) if name in OPPOSITES:
            yield _edited(node, id=OPPOSITES[name])
        case ast.Attribute(attr=name) if name in OPPOSITES:
            yield _edited(node, attr=OPPOSITES[name])


def _variants(node):
    """Each copy of the tree with one change, with that change in words."""
    for other in _changes(node):
        yield other, node.lineno, f"{ast.unparse(node)} -> {ast.unparse(other)}"
    for name, value in ast.iter_fields(node):
        for at, child in enumerate(value if isinstance(value, list) else [value]):
            for other, *words in _variants(child) if isinstance(child, ast.AST) else []:
                new = [*value[:at], other, *value[at + 1 :]] if isinstance(value, list) else other
                yield _edited(node, **{name: new}), *words


@cache
def _worked():
    """By exercise, its cell and the code that comes before it."""
    found = {}
    for assignment in ASSIGNMENTS:
        before = []
        for cell in master(assignment).cells:
            marks = cell.metadata.nbgrader
            if cell.cell_type == "code" and marks.solution:
                found[marks.grade_id] = "\n".join(before), ast.parse(cell.source)
                before.append(cell.source)
            elif marks.grade_id == "setup":
                imports = (s for s in ast.parse(cell.source).body if "Import" in type(s).__name__)
                before += map(ast.unparse, imports)
    return found


def exercises():
    return list(_worked())


def mutants(exercise):
    """Each one's label and function."""
    before, tree = _worked()[exercise]
    for changed, line, words in _variants(tree):
        exec(f"{before}\n{ast.unparse(changed)}", variables := {"__name__": "__main__"})
        yield f"line {line}: {words}", variables[exercise]
