class CannotStart(Exception):
    """Something that the operator must put right, in one line."""
