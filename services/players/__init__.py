"""Players' names, tokens, careers and ratings."""
