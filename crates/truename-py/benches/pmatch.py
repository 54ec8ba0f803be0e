"""Times `truename.moo.pmatch` against MegaMOO's own, on the same 100 objects in its database."""

import statistics
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from typing import Any

from moo import match_utils
from moo.database import Database

import truename.moo

ADJECTIVES = ["big", "small", "red", "green", "rusty", "silver", "wooden", "heavy"]
NOUNS = ["sword", "ball", "key", "coin", "sack", "bell", "drape", "stranger", "candle", "rope"]
ROUNDS, CALLS = 41, 100


def fill(db: Database) -> tuple[Any, list[Any]]:
    _, root, room, player = (db.create_object() for _ in range(4))
    player.location = room
    things = []
    for index, (noun, second) in enumerate(islice(cycle(product(NOUNS, ADJECTIVES)), 100)):
        thing = db.create_object(parent=root.objnum)
        thing.noun, thing.aliases, thing.location = noun, ["item"] * (index % 2), room
        thing.add_property("name", f"a {ADJECTIVES[index // 13]} {second} {noun}")
        things.append(thing)
    things[49].name, things[49].noun = "an oak chest", "chest"
    things[99].name, things[99].noun = "a brass lantern", "lantern"
    return player, things


def microseconds(calls: list[Callable[[], object]]) -> list[float]:
    """The median of each, timed in turns so that a busy moment slows all alike."""
    rounds = [[timeit.timeit(call, number=CALLS) for call in calls] for _ in range(ROUNDS)]
    return [statistics.median(times) / CALLS * 1e6 for times in zip(*rounds, strict=True)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        db = Database(str(Path(folder) / "world.db"), mode="create")
        db.load()
        player, things = fill(db)
        print(f"{'':32}{'MegaMOO':>10}{'truename':>11}")
        for label, phrase in [
            ("last place", "brass lantern"),
            ("a miss", "unicorn"),
            ("50th place", "chest"),
            ("an ordinal", "the 2nd silver rope"),
            ("a missing adjective", "blue sword"),
            ("first place", "sword"),
        ]:
            matchers = (match_utils.pmatch, truename.moo.pmatch)
            calls = [partial(pmatch, phrase, player, things) for pmatch in matchers]
            assert calls[0]() is calls[1]()
            theirs, ours = microseconds([*calls])
            print(f"{label:32}{theirs:7.1f} µs{ours:8.2f} µs{theirs / ours:7.1f} times")
        db.close()


if __name__ == "__main__":
    main()
