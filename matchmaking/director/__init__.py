"""The tournament director, which is part of the matchmaker role."""
