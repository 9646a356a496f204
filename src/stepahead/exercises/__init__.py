"""One folder an assignment, one file an exercise. See docs/exercises.md."""
