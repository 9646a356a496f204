"""An exercise's cases for one seed, with the results that right and wrong answers give."""

import zlib
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from stepahead.checking.exercise import Case, Cases, Exercise, Function
from stepahead.checking.tables import Misshapen, Table, read
from stepahead.running.child.calling import fresh, silence

VISIBLE_SEED = 0


@dataclass
class Trial:
    """One case. Results are worked out when first needed, then kept for the next answer."""

    exercise: Exercise
    case: Case
    _results: dict[Function, Any] = field(default_factory=dict)

    def result_of(self, function: Function) -> Any:
        if function not in self._results:
            with silence():
                self._results[function] = function(*fresh(list(self.case.args.values())))
        return self._results[function]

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


@lru_cache(maxsize=256)
def trials(exercise: Exercise, seed: int, extra: Cases | None = None) -> list[Trial]:
    """The exercise's cases drawn from `seed`, then the `extra` ones."""
    rng = np.random.default_rng([seed, zlib.crc32(exercise.name.encode())])
    with silence():
        cases = [*exercise.cases(rng), *(extra(rng) if extra else ())]
    return [Trial(exercise, case) for case in cases]
