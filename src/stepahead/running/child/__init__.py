"""All that runs in the same process as a student's code. Nothing that it reports is trusted."""
