"""A case that an answer fails, in the student's hands."""

from collections import namedtuple
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from stepahead.checking.exercise import Function
from stepahead.checking.trials import Trial
from stepahead.running.child.calling import fresh


@dataclass(repr=False)
class FailingCase:
    """Unpacks as `args, expected`. Both are copies, which may be changed freely."""

    exercise: str
    label: str
    args: Any  # in order, and by name: args.train
    expected: Any
    is_one_of_many: bool = False

    @classmethod
    def of(cls, exercise: str, trial: Trial, oracle: Function) -> "FailingCase":
        *values, expected = fresh([*trial.case.args.values(), trial.result_of(oracle)])
        args = namedtuple("Arguments", trial.case.args, rename=True)(*values)
        return cls(exercise, trial.case.label, args, expected, trial.exercise.open_ended)

    def __iter__(self) -> Iterator[Any]:
        return iter((self.args, self.expected))

    def __repr__(self) -> str:
        result = "one result that passes" if self.is_one_of_many else "expected"
        with pd.option_context("display.max_rows", 14):
            values = [
                _named(*pair) for pair in (*self.args._asdict().items(), (result, self.expected))
            ]
        how = f"args, expected = failing_case({self.exercise})\n{self.exercise}(*args)"
        return "\n\n".join([f"The case: {self.label}.", *values, f"To try it:\n{how}"])


def _named(name: str, value: Any) -> str:
    text = "a function, which you can call" if callable(value) else str(value)
    return f"{name}:\n{text}" if "\n" in text else f"{name}: {text}"
