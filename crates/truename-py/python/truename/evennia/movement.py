"""Whether a command that should move something has done so, or has set a delay to do it later.

Evennia's commands report no outcome. So a `get` or an exit has failed if the caller is where they
were, with the things that they had. A slow exit looks the same at first, but it has added a task.
"""

from __future__ import annotations

from typing import Any


class Movement:
    """The caller's place and things, and Evennia's tasks, from before a command ran."""

    def __init__(self, caller: Any) -> None:
        self._caller = caller
        self._location = caller.location
        self._contents = caller.contents
        self._tasks = dict(_tasks())

    @property
    def has_happened(self) -> bool:
        """Whether the caller or any of their things has moved since."""
        return (self._caller.location, self._caller.contents) != (self._location, self._contents)

    def awaited_delay(self) -> Any:
        """The `Deferred` of a task that has been added since, if nothing has moved yet."""
        if self.has_happened:
            return None
        for number, task in _tasks().items():
            deferred = task[-1]
            # Evennia uses a finished task's number again.
            is_new = self._tasks.get(number) is not task
            if is_new and deferred is not None and not deferred.called:
                return deferred
        return None


def _tasks() -> Any:
    # Evennia imports us before this can be imported.
    from evennia.scripts.taskhandler import TASK_HANDLER

    return TASK_HANDLER.tasks
