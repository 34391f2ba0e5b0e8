"""What is stored about a player, and how all of it is erased, merged and exported.

`holdings.py` is the only list of that data. The other modules walk the list, or hold the steps it names.
"""
