"""The tournament director, which is part of the matchmaker role.

It runs as due work, and needs no lock: each step is a compare-and-append, or is safe to repeat. A game's id
follows from its tournament's secret, its round and its board, so starting it twice is harmless.
"""
