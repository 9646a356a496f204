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
    runs_code = step in ("generate_assignment", "autograde")
    folder = this_class(
        start_launcher(sandbox and (step == "autograde" or None))
        if runs_code or not sandbox
        else None
    )
    from stepahead_grader.nbgrader_steps import take_step

    take_step(folder, step, assignment, student, force, to)
