"""Typeclasses for the tests, each with the mixin and without."""

from evennia import DefaultCharacter
from evennia.contrib.game_systems.clothing import ClothedCharacter
from evennia.contrib.rpg.rpsystem import ContribRPCharacter
from evennia.utils.utils import at_search_result

from truename.evennia import TruenameMixin


class Plain(DefaultCharacter):
    pass


class AdaptedPlain(TruenameMixin, Plain):
    pass


class Roleplayer(ContribRPCharacter):
    pass


class AdaptedRoleplayer(TruenameMixin, Roleplayer):
    pass


class Clothed(ClothedCharacter):
    pass


class AdaptedClothed(TruenameMixin, Clothed):
    pass


def shown(things):
    return [thing for thing in things if not thing.tags.has("hidden")]


class HidesInResults(DefaultCharacter):
    def get_search_result(self, searchdata, **options):
        return shown(super().get_search_result(searchdata, **options))


class HidesInCandidates(DefaultCharacter):
    def get_search_candidates(self, searchdata, **options):
        candidates = super().get_search_candidates(searchdata, **options)
        return candidates and shown(candidates)


class HidesInSearch(DefaultCharacter):
    def search(self, searchdata, quiet=False, **options):
        found = shown(super().search(searchdata, quiet=True, **{**options, "stacked": 0}))
        return found if quiet else at_search_result(found, self, searchdata)


class AdaptedResults(TruenameMixin, HidesInResults):
    pass


class AdaptedCandidates(TruenameMixin, HidesInCandidates):
    pass


class AdaptedSearch(TruenameMixin, HidesInSearch):
    pass


class OwnSearch(TruenameMixin, DefaultCharacter):
    """Its `search` is above the mixin's, as a game's `Character` would have it."""

    def search(self, searchdata, quiet=False, **options):
        found = shown(super().search(searchdata, quiet=True, **{**options, "stacked": 0}))
        return found if quiet else at_search_result(found, self, searchdata)
