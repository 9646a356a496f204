"""Counts the calls, and shows a bar once it is clear that they will take a while."""

import time

from rich.progress import MofNCompleteColumn, Progress

PATIENCE = 10  # seconds, for all the calls


class Calls:
    def __init__(self, expected: int) -> None:
        self.count, self._expected = 0, expected
        self._start = self._drawn = time.monotonic()
        self._bar: Progress | None = None

    def __call__(self) -> None:
        now, self.count = time.monotonic(), self.count + 1
        spent = now - self._start
        is_slow = spent > PATIENCE / 10 and spent / self.count * self._expected > PATIENCE
        if is_slow and not self._bar:
            columns = (*Progress.get_default_columns()[1:], MofNCompleteColumn())
            self._bar = Progress("Probing", *columns, transient=True, auto_refresh=False)
            self._task = self._bar.add_task("")
            self._bar.start()
        if self._bar and now - self._drawn > 0.2:
            total, self._drawn = max(self._expected, self.count + 1), now
            self._bar.update(self._task, completed=self.count, total=total, refresh=True)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
