from pathlib import Path

from stepahead_grader.commands.shared import start_launcher, this_class


def nbgrader_step(
    step: str,
    assignment: list[str] = [],  # noqa: B006
    student: list[str] = [],  # noqa: B006
    force: bool = False,
    sandbox: bool = True,
    to: Path = Path("grades.csv"),
) -> None:
    """What one of nbgrader's commands or Formgrader's buttons does in a class folder."""
    launcher = None
    if step == "autograde" or not sandbox:
        launcher = start_launcher(sandbox)
    elif step == "generate_assignment":  # the instructor's own code
        launcher = start_launcher(None)
    folder = this_class(launcher)
    from stepahead_grader.nbgrader_steps import take_step

    take_step(folder, step, assignment, student, force, to)
