"""Gives an Evennia game this parser, with its commands unchanged.

Set `COMMAND_PARSER = "truename.evennia.cmdparser"`, and put `TruenameMixin` first among the
parents of your `Character`.

- `grammar` says which of Evennia's commands take a sentence.
- `parser` decides whether a line is left to Evennia, and changes nothing.
- `runner` carries out the other lines, by handing Evennia one plain command for each object.
- `search` is the mixin, through which those commands and all others find their objects.
"""

from .grammar import DROP, GET, GIVE, LOOK, Grammar
from .parser import cmdparser
from .search import TruenameMixin

__all__ = ["DROP", "GET", "GIVE", "LOOK", "Grammar", "TruenameMixin", "cmdparser"]
