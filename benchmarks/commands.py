"""Each command, for a class of 30 and one of 300."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.submissions import load, write_class
from benchmarks.timing import Row, command, seconds, shown

NAME = "05_walk_forward"


def commands() -> Iterator[Row]:
    yield ["command", "class of 30", "class of 300"]
    yield ["`import stepahead`", shown(seconds(lambda: command("-c", "import stepahead"))), ""]
    yield ["`--help`", shown(seconds(lambda: command("-m", "stepahead", "--help"))), ""]
    times = defaultdict(list)
    for size in (30, 300):
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(scratch)
            inbox = write_class(root / "in", load(NAME), size)
            (root / "roster.csv").write_text("id\n" + "".join(f"s{n:04}\n" for n in range(size)))
            alone: dict[str, list[object]] = {
                "`start`": ["start", "--no-lab"],
                "`check`": ["check", inbox / "s0000" / NAME],
                "`demo`": ["demo"],
            }
            alone = alone if size == 30 else {}
            alone["`init`"] = ["init", "class"]
            for label, args in alone.items():
                times[label].append(command("-m", "stepahead", *args, cwd=root).clock)
            in_class: dict[str, list[object]] = {
                "`roster`": ["roster", root / "roster.csv"],
                "`release`": ["release", NAME, "--due", "2030-01-01"],
                "`grade`": ["grade", NAME, inbox],
                "`grade`, nothing changed": ["grade", NAME, inbox],
                "`extend`": ["extend", NAME, "s0001", 2],
                "`handed-in`": ["handed-in", NAME, "s0001", "2030-01-09"],
                "`return`": ["return", NAME],
                "`export`": ["export"],
            }
            for label, args in in_class.items():
                times[label].append(command("-m", "stepahead", *args, cwd=root / "class").clock)
    yield from ([label, *map(shown, found), ""][:3] for label, found in times.items())
