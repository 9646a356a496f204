"""Cases that only hidden tests use: one module an assignment, one function an exercise."""
