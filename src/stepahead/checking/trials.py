"""An exercise's cases for one seed, with the results that right and wrong answers give."""

import zlib
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Protocol

import numpy as np

from stepahead.checking.exercise import Case, Exercise, Function
from stepahead.checking.tables import Misshapen, Table, read
from stepahead.running.child.calling import fresh, silence

VISIBLE_SEED = 0


@dataclass
class Trial:
    """One case. Results are worked out when first needed, then kept for the next answer."""

    exercise: Exercise
    case: Case
    results: dict[Function, Any] = field(default_factory=dict)

    def result_of(self, function: Function) -> Any:
        if function not in self.results:
            with silence():
                self.results[function] = function(*fresh(list(self.case.args.values())))
        return self.results[function]

    @property
    def expected(self) -> Any:
        return self.result_of(self.exercise.oracle)

    @cached_property
    def want(self) -> Table:
        return read(self.expected, self.expected)

    def read(self, value: Any) -> Table | Misshapen:
        try:
            return read(value, self.expected, self.exercise.needs_dates)
        except Misshapen as fault:
            return fault
        except (TypeError, ValueError, OverflowError):
            return Misshapen("wrong_type", "Its result is not in the form that the task asks for.")

    def objection(self, got: Table, part: str) -> str | None:
        """Why `got` will not do for this part, or None if it will."""
        judge = self.exercise.parts[part]
        with np.errstate(all="ignore"):
            objection = judge(got, self.want, self.case)
            others = (read(self.result_of(f), self.expected) for f in self.exercise.also_right)
            if objection and any(not judge(got, want, self.case) for want in others):
                return None
        return objection


class Checks(Protocol):
    """Where the visible checks come from: sealed results, or the exercises themselves."""

    @property
    def names(self) -> Collection[str]: ...

    def visible(self, name: str) -> list[Trial]: ...


@lru_cache(maxsize=256)
def trials(exercise: Exercise, seed: int, hidden: bool = False) -> list[Trial]:
    """The exercise's cases drawn from `seed`; with `hidden`, its hidden cases after them."""
    extra = exercise.hidden_cases if hidden else None
    rng = np.random.default_rng([seed, zlib.crc32(exercise.name.encode())])
    with silence():
        cases = [*exercise.cases(rng), *(extra(rng) if extra else ())]
    return [Trial(exercise, case) for case in cases]
