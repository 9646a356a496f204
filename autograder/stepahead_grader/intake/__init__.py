"""From a download or the exchange to each student's hand-in."""
