"""Whether the classic matcher may read a class's fields directly, in place of calling its `name`.

That is only right while MegaMOO's `name` property does what the native half assumes. So the names
and strings in the property's code are compared with the known ones. If a game or a later MegaMOO
changes it, matching is slower and still right.
"""

from __future__ import annotations

from functools import lru_cache
from inspect import getattr_static

# The names and strings in the code of MegaMOO's `name`: the object's own property, or its noun.
_NAMES = ("__dict__", "get", "value", "noun")
_STRINGS = ("properties", "name")


def is_known(kind: type) -> bool:
    """True only of MegaMOO's own class, and only while its `name` is the one that we know."""
    if kind.__name__ != "MOOObject" or kind.__module__ != "moo.objects":
        return False
    return _has_the_known_name(kind, kind.__dict__.get("name"))


# The property is part of the key, so replacing it is noticed.
@lru_cache(maxsize=8)
def _has_the_known_name(kind: type, name: object) -> bool:
    if not isinstance(name, property) or name.fget is None:
        return False
    code = name.fget.__code__
    strings = [one for one in code.co_consts if isinstance(one, str) and one != name.__doc__]
    return (
        code.co_names == _NAMES
        and tuple(strings) == _STRINGS
        and all(getattr_static(kind, field, None) is None for field in ("noun", "aliases"))
    )
