"""The classic matcher, on objects that are not MegaMOO's."""

import json
from types import SimpleNamespace

import pytest
from support import ROOT

from truename import moo

CASES = ROOT.parent / "shared/conformance/matcher.jsonl"


class Thing:
    def __init__(self, name, location=None, **attributes):
        self.name, self.noun, self.aliases, self.location = name, "", [], location
        vars(self).update(attributes)


def answer(case):
    things = {key: Thing("", objnum=key) for key in (case.get("player"), case.get("here"))}
    listed = [Thing(**fields, objnum=fields["id"]) for fields in case.get("objects", [])]
    things |= {thing.objnum: thing for thing in listed}
    for thing in listed:
        thing.location = thing.location and things.get(thing.location)
    player = things[case.get("player")]
    player.location = things[case.get("here")]
    player.contents = [thing for thing in listed if thing.location is player]
    things[0] = SimpleNamespace(**case.get("refs", {}))
    db = SimpleNamespace(get_object=things.__getitem__)
    candidates, text = [things[key] for key in case.get("candidates", [])], case["input"]
    result = {
        "pmatch": lambda: moo.pmatch(text, player, candidates),
        "bmatch": lambda: moo.bmatch(text, player, candidates, db),
        "omatch": lambda: moo.omatch(text, player, db),
        "match": lambda: moo.match(text, listed, case.get("ordinal", 0)),
        "match_all": lambda: moo.match_all(text, listed),
        "name_match": lambda: [one for one in listed if moo.name_match(one, text)],
        "adj_match": lambda: [one for one in listed if moo.adj_match(text.split(), one)],
        "smatch": lambda: moo.smatch(case["target"], text, case["minlen"]),
    }.get(case["op"], lambda: getattr(moo, case["op"])(text))()
    if isinstance(result, tuple):
        return dict(zip(("before", "prep", "after"), result, strict=True))
    if isinstance(result, list):
        return [thing.objnum for thing in result]
    return getattr(result, "objnum", result)


@pytest.mark.skipif(not CASES.exists(), reason="the conformance cases are not beside the checkout")
def test_the_conformance_cases():
    cases = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]
    assert len(cases) == 1500
    assert [case["id"] for case in cases if answer(case) != case["expected"]] == []


def test_four_attributes_are_enough():
    player = Thing("Ann", Thing("Hall"))
    floor, held = Thing("a blue sword", player.location), Thing("a blue sword", player)
    for words, found in [
        ("sw", floor),
        ("the 2nd blue sword", held),
        ("my sword", held),
        ("ME", player),
        ("here", player.location),
        ("red sword", None),
        ("#1", None),
    ]:
        assert moo.pmatch(words, player, iter([floor, held])) is found, words
    assert moo.pmatch(inp=None, pobj=player, candidates=None) is None
    assert moo.match("sword", [floor], ordinal=-1) is None
    assert moo.bmatch("#1", player, [floor]) is None


def test_the_hosts_exception_comes_through_unchanged():
    error = AttributeError("gone")

    class Broken:
        @property
        def name(self):
            raise error

    def get_object(number):
        raise error

    for call in (
        lambda: moo.pmatch("x", None, [Broken()]),
        lambda: moo.match_all("x", map(get_object, [1])),
        lambda: moo.omatch("#1", None, SimpleNamespace(get_object=get_object)),
    ):
        with pytest.raises(AttributeError) as raised:
            call()
        assert raised.value is error


def test_a_property_may_match_in_its_turn():
    class Mimic(Thing):
        @property
        def aliases(self):
            return [moo.match("chest", [Thing("a chest")]).name]

        @aliases.setter
        def aliases(self, _):
            pass

    mimic = Mimic("a mimic")
    assert moo.match("a", [mimic]) is mimic


def test_a_wrong_name_says_whose():
    with pytest.raises(TypeError, match=r"the name of <.*Thing.*> must be text, not 7"):
        moo.match("x", [Thing(7)])


@pytest.mark.parametrize(
    "words", ["² sword", "9" * 5000 + " sword", "0 sword", "\udc80", "#" + "9" * 5000]
)
def test_odd_input_matches_nothing(words):
    db = SimpleNamespace(get_object={}.__getitem__)
    assert moo.bmatch(words, None, [Thing("a sword")], db) is None
