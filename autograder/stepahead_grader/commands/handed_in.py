from stepahead_grader.commands.shared import Name, this_class


def handed_in(name: Name, student: str, time: str) -> None:
    """Record when a student handed in, where the download does not say."""
    folder = this_class()
    from stepahead_grader.classroom.deadlines import parse_time
    from stepahead_grader.term import handed_in

    handed_in(folder, name, student, parse_time(time))
