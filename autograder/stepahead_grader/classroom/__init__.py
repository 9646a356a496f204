"""What a class folder stores: assignments, the gradebook, the roster and the hand-ins."""
