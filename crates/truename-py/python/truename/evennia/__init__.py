"""Gives an Evennia game this parser, without changing any line that worked.

Set `COMMAND_PARSER = "truename.evennia.cmdparser"`, and put `TruenameMixin` first among the
parents of your `Character`. There are two rules:

1. Evennia goes first. A line that names a command runs as it was typed. We step in only when that
   command is about to say that it found nothing, or too much.
2. The game decides what exists. We know of an object only if the caller's own search finds it by
   the name that they see.

So for `get the red gem. north`, Evennia's `get` runs and fails to find "the red gem. north".
`chain` splits the line, and `run` gives the command "the red gem". That fails too, so `sight` finds
the gems, `phrases` picks one, and `searches` returns it. Then `runner` hands Evennia "north".
"""

from .grammar import DROP, GET, GIVE, LOOK, Grammar
from .mixin import TruenameMixin
from .parser import cmdparser

__all__ = ["DROP", "GET", "GIVE", "LOOK", "Grammar", "TruenameMixin", "cmdparser"]
