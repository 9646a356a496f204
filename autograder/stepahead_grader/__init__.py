"""What only an instructor needs. Empty, because the sandbox imports this package too."""
