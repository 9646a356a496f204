from stepahead_grader.commands.shared import Name, this_class


def return_(name: Name) -> None:
    """Send feedback back the way that the work came."""
    folder = this_class()
    from stepahead_grader.reports.returning import return_feedback

    return_feedback(folder, name)
