"""Due work: the one mechanism for all that must happen later or elsewhere."""
