from stepahead_grader.commands.shared import Name, this_class


def withdraw(name: Name) -> None:
    """Take an assignment out of the exchange."""
    folder = this_class()
    from stepahead_grader.releasing.release import withdraw

    withdraw(folder, name)
