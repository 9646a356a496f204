"""A judge, or a function that a case passes, as source that runs without its exercise's file."""

import ast
import copy
import dis
import inspect
import sys
from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from stepahead.checking.exercise import Exercise, Function, precomputed
from stepahead.errors import StepAheadError
from stepahead.running.child import wire
from stepahead_grader.exercises import fault_at
from stepahead_grader.resources import PACKAGE


class Packer:
    """Follows what a function uses. Anything that would give an answer away stops it."""

    def __init__(self, exercise: Exercise, own: Path | None) -> None:
        self.private = [PACKAGE, *([own] if own else [])]
        wrong = [*exercise.mistakes, *exercise.leaks]
        self.answers = [exercise.oracle, *exercise.also_right, *wrong, exercise.hidden_cases]
        self._helpers = _called_by(exercise.oracle, own) if own else set()
        self.functions: list[Any] = []
        self.precomputed: list[precomputed] = []
        self._numbers: dict[Any, int] = {}
        self._inside: list[FunctionType] = []

    def refer(self, value: Any) -> list[Any]:
        """JSON that stands for a value that is not plain data."""
        if isinstance(value, precomputed):
            self.precomputed.append(value)
            return ["precomputed", value.function.__name__]
        if isinstance(value, partial):
            return ["partial", wire.encode([value.func, value.args, value.keywords], self.refer)]
        if reference := self._in_a_library(value):
            return reference
        name = getattr(value, "__name__", f"a {type(value).__name__}")
        if (
            any(value is answer for answer in self.answers)
            or hasattr(value, "is_reference")
            or (isinstance(value, FunctionType) and value in self._helpers)
        ):
            raise self._refusal(
                f"{name}, which students must not get. Call it in a @precomputed function of the "
                "case"
            )
        if not isinstance(value, FunctionType):
            raise self._refusal(f"{name}, which is not plain data, a function or a library")
        if value not in self._numbers:
            self._numbers[value] = len(self.functions)
            self.functions.append(None)
            self._inside.append(value)
            outside = [_outside_names(value), value.__defaults__, value.__kwdefaults__]
            self.functions[self._numbers[value]] = [
                _source(value),
                wire.encode(outside, self.refer),
            ]
            self._inside.pop()
        return ["function", self._numbers[value]]

    def _in_a_library(self, value: Any) -> list[Any] | None:
        if isinstance(value, ModuleType):
            return ["import", value.__name__, ""] if self._is_public(value) else None
        name = (
            getattr(value, "__qualname__", "")
            or getattr(value, "__name__", "")
            or getattr(value, "name", "")
        )
        # Some of NumPy's and SciPy's functions do not say which module they are in.
        for home in (getattr(value, "__module__", ""), "numpy", "scipy.special", "scipy.stats"):
            module = sys.modules.get(home or "")
            try:
                if module and self._is_public(module) and attrgetter(name)(module) is value:
                    return ["import", home, name]
            except (AttributeError, TypeError):
                continue
        return None

    def _is_public(self, module: ModuleType) -> bool:
        file = Path(getattr(module, "__file__", None) or "/").resolve()
        return not any(file.is_relative_to(folder) for folder in self.private)

    def _refusal(self, what: str) -> StepAheadError:
        if not self._inside:
            return StepAheadError(f"A case, result or judge holds {what}.")
        code = self._inside[-1].__code__
        return fault_at(
            Path(code.co_filename),
            code.co_firstlineno,
            f"{code.co_name} goes to students, and uses {what}.",
        )


def _called_by(oracle: Function, folder: Path) -> set[FunctionType]:
    """The instructor's own functions that the oracle uses. Any of them may hold the answer."""
    found = [inspect.unwrap(oracle)]
    for function in found:
        names = _outside_names(function) if isinstance(function, FunctionType) else {}
        modules = [m for m in names.values() if isinstance(m, ModuleType)]
        within = (vars(m).get(n) for m in modules for n in function.__code__.co_names)
        for value in (*names.values(), *within):
            if isinstance(value, FunctionType) and value not in found:
                found += [value] * Path(value.__code__.co_filename).is_relative_to(folder)
    return set(found[1:])


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _outside_names(function: FunctionType) -> dict[str, Any]:
    steps = (step for code in _codes(function.__code__) for step in dis.get_instructions(code))
    used = sorted({step.argval for step in steps if step.opname == "LOAD_GLOBAL"})
    found = {name: function.__globals__[name] for name in used if name in function.__globals__}
    cells = zip(function.__code__.co_freevars, function.__closure__ or ())
    return found | {name: cell.cell_contents for name, cell in cells}


def _source(function: FunctionType) -> str:
    """Its text, under the name `function`, with no comment, docstring, annotation or default."""
    code = function.__code__
    node = copy.deepcopy(_definition(code))
    node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
    for inner in ast.walk(node):
        if isinstance(inner, ast.Nonlocal):
            raise fault_at(
                Path(code.co_filename),
                inner.lineno,
                "A function that goes to students cannot use nonlocal.",
            )
        if isinstance(inner, ast.arg):
            inner.annotation = None
        elif isinstance(inner, ast.FunctionDef):
            inner.returns = None
            inner.body = inner.body[bool(ast.get_docstring(inner)) :] or [ast.Pass()]
    if isinstance(node, ast.Lambda):
        return f"function = {ast.unparse(node)}"
    node.name, node.decorator_list = "function", []
    return ast.unparse(node)


def _definition(code: CodeType) -> ast.FunctionDef | ast.Lambda:
    nodes = list(ast.walk(ast.parse(Path(code.co_filename).read_bytes())))
    if code.co_name != "<lambda>":
        return next(
            node
            for node in nodes
            if isinstance(node, ast.FunctionDef)
            and min([node.lineno, *(d.lineno for d in node.decorator_list)]) == code.co_firstlineno
        )
    # One line may hold several lambdas. Its instructions say where in the line this one is.
    spots = [(line, start) for line, _, start, end in code.co_positions() if start != end]

    def spots_inside(node: ast.Lambda) -> tuple[int, int]:
        body = node.body
        first, last = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
        return sum(first <= spot < last for spot in spots), node.col_offset

    lambdas = [n for n in nodes if isinstance(n, ast.Lambda) and n.lineno == code.co_firstlineno]
    return max(lambdas, key=spots_inside)
