"""A small game, and the way to the files around the tests."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from truename import Command, CommandSet, Flags, Refusal, Session, Stock

ROOT = Path(__file__).parents[3]


def blocks_of(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@dataclass
class Thing:
    """It compares by value and cannot be hashed, so only identity tells two coins apart."""

    name: str
    flags: Flags = Flags.NONE
    location: "Thing | None" = field(default=None, compare=False, repr=False)
    contents: list = field(default_factory=list, compare=False, repr=False)

    def move_to(self, holder):
        if self.location:
            self.location.contents[:] = [one for one in self.location.contents if one is not self]
        self.location = holder
        holder.contents.append(self)
        return self

    def add(self, *names, flags=Flags.NONE):
        made = [Thing(name, flags).move_to(self) for name in names]
        return made if len(made) > 1 else made[0]


class Take(Command):
    key, syntax = "take", Stock()

    def func(self):
        if self.direct.flags & Flags.FIXED:
            raise Refusal("It won't budge.")
        self.direct.move_to(self.caller)
        self.msg(f"{'First you' if self.implied else 'You'} take {self.direct.name}.")


class Drop(Command):
    key, syntax = "drop", Stock()

    def func(self):
        self.direct.move_to(self.caller.location)
        self.msg(f"You drop {self.direct.name}.")


class Insert(Command):
    key, syntax = "insert", Stock()

    def func(self):
        self.direct.move_to(self.indirect)
        self.msg(f"You put {self.direct.name} in {self.indirect.name}.")


class Open(Command):
    key, syntax = "open", Stock()

    def func(self):
        self.direct.flags |= Flags.OPEN
        self.msg(f"You open {self.direct.name}.")


BASIC = CommandSet("basic", [Take, Drop, Insert, Open])


class Player:
    def __init__(self, *commands, **options):
        self.room = Thing("Hall")
        self.me = self.room.add("Ann", flags=Flags.PERSON)
        self.session = Session(self.me, [BASIC, CommandSet("own", commands)], **options)

    def types(self, *lines):
        """What the last line says."""
        return [str(self.session.run(line)) for line in lines][-1]

    def holds(self, *things):
        return list(map(id, self.me.contents)) == list(map(id, things))
