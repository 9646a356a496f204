"""Reading a notebook, and lining its cells up with an assignment's."""
