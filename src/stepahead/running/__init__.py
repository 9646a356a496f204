"""Running a student's notebook in another process, for `stepahead check` and the grader."""
