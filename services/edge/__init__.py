"""The checks before every public route: who is asking, how often, and from where."""
