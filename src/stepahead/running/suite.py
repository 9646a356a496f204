"""An assignment's test cells, and what each needs from the other cells."""

import ast
from dataclasses import dataclass
from functools import cached_property

from stepahead.notebook.cells import Cell
from stepahead.notebook.names import (
    IMPORTS,
    altered_names,
    bound_names,
    imported_names,
    names_read,
    needed_for,
)

CHECKS = {"check", "hidden_check"}


def is_test(cell: Cell) -> bool:
    marks = cell.nbgrader
    return cell.kind == "code" and bool(marks.get("grade")) and not marks.get("solution")


@dataclass
class Suite:
    cells: dict[str, Cell]  # of a master, or of the student copy
    answers: dict[str, list[str]]  # by answer cell, the names that are the student's to give
    defined: list[str]  # those of them that are functions

    @classmethod
    def of(cls, cells: dict[str, Cell]) -> "Suite":
        code = {id: cell for id, cell in cells.items() if cell.kind == "code"}
        modules = imported_names(s for cell in code.values() for s in cell.statements)
        worked = {id: c.statements for id, c in code.items() if c.nbgrader.get("solution")}
        answers = {
            id: sorted(
                {n for s in statements for n in (*bound_names(s), *altered_names(s))} - modules
            )
            for id, statements in worked.items()
        }
        defined = [s.name for ss in worked.values() for s in ss if isinstance(s, ast.FunctionDef)]
        return cls(cells, answers, list(dict.fromkeys(defined)))

    @cached_property
    def tests(self) -> dict[str, Cell]:
        return {id: cell for id, cell in self.cells.items() if is_test(cell)}

    @cached_property
    def statements(self) -> dict[str, list[ast.stmt]]:
        """What the trusted side runs: the tests, and the given cells that they depend on."""
        given = [
            (id, statement)
            for id, cell in self.cells.items()
            if cell.kind == "code" and id not in self.tests
            for statement in cell.statements
            if id not in self.answers or isinstance(statement, IMPORTS)
        ]
        read = names_read(*(s for cell in self.tests.values() for s in cell.statements))
        # Whole cells, since a line such as np.random.seed(1) sets no name.
        wanted: set[str] = set()
        while True:
            needed = {given[n][0] for n in needed_for(read - CHECKS, [s for _, s in given])}
            if needed == wanted:
                break
            wanted, read = needed, read | names_read(*(s for id, s in given if id in needed))
        found = {id: [s for home, s in given if home == id] for id in wanted}
        return found | {id: cell.statements for id, cell in self.tests.items()}

    @cached_property
    def reads(self) -> dict[str, list[str]]:
        """By cell, the student's names that it reads."""
        theirs = list(dict.fromkeys(name for names in self.answers.values() for name in names))
        read = {id: names_read(*statements) for id, statements in self.statements.items()}
        return {id: [name for name in theirs if name in read[id]] for id in read}

    @cached_property
    def functions(self) -> list[str]:
        return [n for n in self.defined if any(n in names for names in self.reads.values())]

    def passed_to(self, checks: set[str]) -> list[str]:
        """The functions that test cells hand to one of these checks."""
        cells = [id for id, cell in self.tests.items() if checks & names_read(*cell.statements)]
        named = {name for id in cells for name in self.checked_in(id, checks)}
        return [name for name in self.functions if name in named]

    def checked_in(self, id: str, checks: set[str]) -> list[str]:
        first = [call.args[0] for call in self._calls(id, checks) if call.args]
        names = [node.id for node in first if isinstance(node, ast.Name)]
        return names if set(names) <= set(self.defined) else self.reads[id]  # as in a loop

    def only_checks(self, id: str, name: str) -> bool:
        """Whether this test cell does nothing but import the checks and call them on `name`."""
        cell = self.tests[id]
        calls = self._calls(id, CHECKS)
        return self.reads[id] == [name] and all(
            (isinstance(s, ast.ImportFrom) and set(bound_names(s)) <= CHECKS)
            or (isinstance(s, ast.Expr) and s.value in calls)
            for s in cell.statements
        )

    def part_of(self, id: str) -> str:
        """The part of an exercise that this test cell checks, or ""."""
        given = [
            [*call.args[1:], *(k.value for k in call.keywords)] for call in self._calls(id, CHECKS)
        ]
        return next((str(a[0].value) for a in given if a and isinstance(a[0], ast.Constant)), "")

    def _calls(self, id: str, names: set[str]) -> list[ast.Call]:
        return [call for call in self._all_calls[id] if getattr(call.func, "id", "") in names]

    @cached_property
    def _all_calls(self) -> dict[str, list[ast.Call]]:
        return {
            id: [n for s in cell.statements for n in ast.walk(s) if isinstance(n, ast.Call)]
            for id, cell in self.tests.items()
        }
