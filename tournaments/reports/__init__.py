"""A tournament as a file for other programs."""
