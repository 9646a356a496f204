"""The sandbox: a server that imports the libraries once, and forks a confined child a notebook."""
