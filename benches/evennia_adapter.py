"""Times lines in a plain Evennia game and an adapted one, among 100 objects.

It is a module for Evennia's test runner, which supplies the database. `benches/run` starts it.
"""

from __future__ import annotations

import statistics
import time
from typing import Any
from unittest.mock import patch

from evennia import DefaultCharacter, DefaultRoom, create_object
from evennia.commands import cmdhandler
from evennia.commands.cmdparser import cmdparser as evennias_parser
from evennia.utils.test_resources import EvenniaTest

from truename.evennia import TruenameMixin, cmdparser

ROUNDS = 101
ADJECTIVES = "red blue oak iron old small silver heavy green black"
NOUNS = "sword lamp coin key book chest ring rope bottle hat"
UNDERSTOOD = [["get red sword", "drop red sword"], ["look black hat"], ["look"], ["i"], ["say hi"]]
REFUSED = [["look unicorn"], ["look the black hat"], ["look at the blakc hat"], ["get all but emu"]]


class Adapted(TruenameMixin, DefaultCharacter):  # type: ignore[misc]
    pass


def player_among_objects(typeclass: Any) -> Any:
    room = create_object(DefaultRoom, key="Hall")
    for adjective in ADJECTIVES.split():
        for noun in NOUNS.split():
            create_object(key=f"{adjective} {noun}", location=room)
    return create_object(typeclass, key="Ann", location=room)


def seconds_for(player: Any, parser: Any, lines: list[str]) -> float:
    with patch.object(cmdhandler, "_COMMAND_PARSER", parser):
        began = time.perf_counter()
        for line in lines:
            player.execute_cmd(line)
        return (time.perf_counter() - began) / len(lines)


class Cost(EvenniaTest):  # type: ignore[misc]
    def test_cost(self) -> None:
        plain, adapted = map(player_among_objects, (DefaultCharacter, Adapted))
        for lines in UNDERSTOOD + REFUSED:
            # In turns, so that a busy host slows both alike.
            rounds = [
                (seconds_for(plain, evennias_parser, lines), seconds_for(adapted, cmdparser, lines))
                for _ in range(ROUNDS)
            ]
            before, after = (statistics.median(times) * 1e3 for times in zip(*rounds, strict=True))
            ratio = statistics.median(ours / theirs for theirs, ours in rounds)
            print(f"{', '.join(lines)}: {before:.2f} ms plain, {after:.2f} ms adapted, {ratio:.2f}")
