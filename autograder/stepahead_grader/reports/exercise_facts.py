"""What reports need to know of the exercises. It is kept, since they are slow to load."""

from stepahead_grader.classroom.coursework import Coursework

References = dict[str, list[float]]
"""The reference forecasters' entries, by their names."""


def sections(work: Coursework) -> dict[str, str]:
    """By exercise, the part of the lesson that teaches it."""
    catalogue, names = work.assignment.catalogue, work.assignment.exercises
    return work.kept(
        "sections", work.graded_with, lambda: {n: catalogue.exercise(n).section for n in names}
    )


def references(work: Coursework) -> dict[str, References]:
    """For each exercise that has a standing."""

    def work_out() -> dict[str, References]:
        from stepahead.checking.contest import references_of

        catalogue = work.assignment.catalogue
        return {
            name: references_of(catalogue.hidden(name, work.folder.seed))
            for name in work.assignment.exercises
            if name in catalogue.names and catalogue.exercise(name).references
        }

    return work.kept("references", work.graded_with, work_out)
