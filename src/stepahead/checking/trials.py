"""An exercise's cases for one seed, with the results that right and wrong answers give."""

import zlib
from collections.abc import Collection
from dataclasses import dataclass, field, replace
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
    secret_draw: int = 0  # for a hidden case: a number that an answer cannot work out
    # The arguments after each of the probe's changes, which are the same for every answer.
    changed: dict[Any, dict[str, Any]] = field(default_factory=dict, repr=False, compare=False)

    def result_of(self, function: Function) -> Any:
        if function not in (results := self.case.results):
            with silence():
                results[function] = function(*fresh(list(self.case.args.values())))
        return results[function]

    @cached_property
    def size(self) -> int:
        """How many numbers it takes to write the case and its result down."""
        values = [*self.case.args.values(), *self.want.values()]
        return sum(
            v.size if hasattr(v, "size") else len(v) if isinstance(v, list) else 1 for v in values
        )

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

    def wanted_by(self, oracle: Function) -> Table:
        if oracle is self.exercise.oracle:
            return self.want
        return read(self.result_of(oracle), self.expected)

    def objection(self, got: Table, part: str, oracle: Function | None = None) -> str | None:
        """Why `got` will not do for this part, or None if it will by any right convention.

        The words compare it with `oracle`, which is the convention that the answer follows.
        """
        judge = self.exercise.parts[part]
        conventions = [self.exercise.oracle, *self.exercise.also_right]
        with np.errstate(all="ignore"):
            objection = judge(got, self.wanted_by(oracle := oracle or conventions[0]), self.case)
            others = (self.wanted_by(other) for other in conventions if other is not oracle)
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
    cases = [replace(case, hidden=hidden) for case in cases]
    if hidden and exercise.open_ended:  # so that a close call is settled as in the notebook
        cases += [trial.case for trial in trials(exercise, VISIBLE_SEED)]
    return [Trial(exercise, case, int(rng.integers(1, 2**62)) * case.hidden) for case in cases]


@lru_cache(maxsize=64)
def telling_trials(exercise: Exercise) -> list[Trial]:
    """Cases that decide no verdict. They tell a known mistake from a chance likeness of it."""
    if not exercise.telling_cases:
        return []
    with silence():
        cases = list(exercise.telling_cases(np.random.default_rng(VISIBLE_SEED)))
    return [Trial(exercise, case) for case in cases]
