"""The calculations of who plays whom, and of who leads. They know nothing of a tournament's log."""
