"""python -m benchmarks [SECTION ...] prints the tables of docs/figures.md."""

import compileall
import sys
import sysconfig

from benchmarks import by_hand, commands, extremes, grading, library, lookahead, notebooks
from stepahead.errors import unknown_name
from stepahead.resources import PACKAGE
from stepahead.workspace.lab import put_scripts_on_path
from stepahead_grader.resources import PACKAGE as GRADER

SECTIONS = {
    section.__name__: section
    for section in [
        grading.headline,
        grading.scale,
        grading.ratios,
        library.tools,
        library.data,
        lookahead.indicators,
        lookahead.rivals,
        notebooks.checks,
        notebooks.lessons,
        commands.commands,
        by_hand.marking,
        extremes.extremes,
    ]
}

put_scripts_on_path()
# As after an install with pip. Without bytecode, both graders would be timed compiling.
for folder in (sysconfig.get_path("purelib"), PACKAGE, GRADER):
    compileall.compile_dir(folder, quiet=2)
for name in sys.argv[1:] or SECTIONS:
    if name not in SECTIONS:
        sys.exit(str(unknown_name("section", name, SECTIONS)))
    print(f"\n{name}\n")
    for number, row in enumerate(SECTIONS[name]()):
        print(f"| {' | '.join(row)} |" + ("" if number else f"\n{'|---' * len(row)}|"), flush=True)
