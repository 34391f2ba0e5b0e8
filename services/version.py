from importlib.metadata import version

from rules import board

VERSION = version("arbiter-chess")
BUILD = "pure Python" if board.__file__.endswith(".py") else "compiled"
