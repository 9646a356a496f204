"""The global random generators, which a test may seed before it calls an answer."""

import random
from typing import Any

import numpy as np

from stepahead.running.child import wire


class SharedRandomness:
    """One on each side. Whichever side has used the generators tells the other."""

    def __init__(self) -> None:
        self._agreed = self._state()

    def _state(self) -> list[Any]:
        kind, key, *rest = np.random.get_state()
        return [random.getstate(), [kind, key.tolist(), *rest]]  # type: ignore[attr-defined]

    def news(self) -> list[Any]:
        before, self._agreed = self._agreed, self._state()
        return [wire.encode(new) if new != old else None for old, new in zip(before, self._agreed)]

    def take(self, news: list[Any]) -> None:
        python, numpy = wire.decode(news)
        if python:
            random.setstate(python)
        if numpy:
            if not 0 <= numpy[2] <= len(numpy[1]) == 624:  # NumPy would read outside its array
                raise ValueError("not a generator's state")
            np.random.set_state(tuple(numpy))
        if python or numpy:
            self._agreed = self._state()
