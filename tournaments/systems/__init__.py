"""Who plays whom, and who leads: the Swiss system, the round robin and the arena."""
