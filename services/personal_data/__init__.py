"""What is stored about a player, and the three things that are done to all of it: erasing, merging and exporting.

`holdings.py` is the one list. The other modules either walk it, or hold the steps that it names.
"""
