"""Fair play on the server: conduct, screenings, cases, and keeping the engine out of live games."""
