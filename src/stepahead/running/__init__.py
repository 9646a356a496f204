"""The trusted side of running a student's notebook. The other side is in child/."""
