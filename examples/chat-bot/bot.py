"""A chat bot that keeps a party's loot and looks up rules. Type lines such as "ann: take rope"."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from pathlib import Path

from truename import (
    AmbiguousError,
    Command,
    CommandSet,
    Flags,
    NotFoundError,
    Refusal,
    Rulebook,
    Session,
    Stock,
)

RULES = Rulebook.load(Path(__file__).parents[1] / "saltwick-rules")


@dataclass(eq=False)
class Thing:
    name: str
    flags: Flags = Flags.NONE
    location: Thing | None = None
    contents: list[Thing] = field(default_factory=list)

    def move_to(self, holder: Thing) -> Thing:
        if self.location:
            self.location.contents.remove(self)
        self.location = holder
        holder.contents.append(self)
        return self


class Take(Command):
    """Claim something from the hoard."""

    key, syntax = "take", Stock()

    def func(self) -> None:
        if self.direct.location is not self.caller.location or self.direct.flags & Flags.PERSON:
            raise Refusal("That isn't in the hoard.")
        self.msg(f"{self.caller.name} takes {self.direct.move_to(self.caller).name}.")


class Give(Command):
    """Hand something to another player."""

    key, syntax = "give", Stock()

    def func(self) -> None:
        if self.direct.location is not self.caller or not self.indirect.flags & Flags.PERSON:
            raise Refusal("You can give only what you hold, and only to a player.")
        self.msg(f"{self.indirect.name} gets {self.direct.move_to(self.indirect).name}.")


class Rule(Command):
    """Say what something in the rules requires."""

    key = "rule"

    def func(self) -> None:
        try:
            entry = RULES.find(self.args)
        except (NotFoundError, AmbiguousError) as error:
            raise Refusal(f"Sorry, {error}") from error
        self.msg(f"{entry.name} ({entry.kind}) requires {entry.prerequisites or 'nothing'}.")


class Help(Command):
    """List the commands."""

    key = "help"

    def func(self) -> None:
        for command in self.session.commands():
            self.msg(f"{command.key}: {command.help()}")


class Bot:
    """One channel. Call `hear` from your chat library's message handler."""

    commands = CommandSet("bot", [Take, Give, Rule, Help])

    def __init__(self, *loot: str) -> None:
        self.hoard = Thing("the hoard")
        self.sessions: dict[str, Session] = {}
        for name in loot:
            Thing(name).move_to(self.hoard)

    def hear(self, user: str, line: str) -> list[str]:
        if user not in self.sessions:
            player = Thing(user.title(), Flags.PERSON).move_to(self.hoard)
            self.sessions[user] = Session(player, self.commands)
        return self.sessions[user].run(line).lines


if __name__ == "__main__":
    bot = Bot("a red potion", "a blue potion", "a rope", *["a gold coin"] * 3)
    for message in sys.stdin:
        user, _, line = message.partition(":") if ":" in message else ("you", "", message)
        for reply in bot.hear(user.strip(), line):
            print(f"bot: {reply}", flush=True)
