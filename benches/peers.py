"""Times truename beside MegaMOO and Evennia on the same work, and prints the ratios.

Run it with `benches/run`, which installs them.
"""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from itertools import cycle, islice, product
from operator import add
from pathlib import Path
from typing import Any
from zipfile import ZipFile

os.environ["DJANGO_SETTINGS_MODULE"] = "evennia.settings_default"

import django
from moo import match_utils
from moo.database import Database

import truename.moo

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
BUILT = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "dist"
ADJECTIVES = ["big", "small", "red", "green", "rusty", "silver", "wooden", "heavy"]
NOUNS = ["sword", "ball", "key", "coin", "sack", "bell", "drape", "stranger", "candle", "rope"]
ROUNDS = 21

# Does some work so many times, and gives the seconds taken and its answer.
Trial = Callable[[int], tuple[float, object]]


def in_python(work: Callable[[], Any], answer: Callable[[Any], object]) -> Trial:
    return lambda calls: (timeit.timeit(work, number=calls), answer(work()))


@contextmanager
def in_rust(**work: object) -> Iterator[Trial]:
    program = [BUILT / "examples" / "peers"]
    pipe = subprocess.PIPE
    with subprocess.Popen(program, stdin=pipe, stdout=pipe, text=True) as child:
        assert child.stdin and child.stdout
        print(json.dumps(work), file=child.stdin)

        def trial(calls: int) -> tuple[float, object]:
            print(calls, file=child.stdin, flush=True)
            seconds, answer = json.loads(child.stdout.readline())
            return seconds, answer

        yield trial


def medians(*trials: Trial) -> list[float]:
    """Seconds for one call of each, timed in turns so that a busy moment slows all alike."""
    answers = [trial(1)[1] for trial in trials]
    assert all(answer == answers[0] for answer in answers), answers
    counts = [max(1, int(0.01 / (trial(10)[0] / 10))) for trial in trials]
    rounds = [
        [trial(calls)[0] / calls for trial, calls in zip(trials, counts, strict=True)]
        for _ in range(ROUNDS)
    ]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def run(*command: object, given: Path | None = None) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes of a program."""
    with open(given or os.devnull) as lines:
        arguments = [str(part) for part in command]
        unread = subprocess.DEVNULL
        child = subprocess.Popen(arguments, stdin=lines, stdout=unread, stderr=unread)
    # A child's own count of its peak starts from its parent's size, so it is watched instead.
    peak = 0
    while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
        found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{child.pid}/status").read_text())
        peak = int(found[1]) if found else peak
        time.sleep(0.005)
    child.returncode = ended[1]
    assert child.returncode == 0, command
    return ended[2].ru_utime + ended[2].ru_stime, peak / 1024


def report(work: str, theirs: float, ours: float, note: str = "") -> None:
    def show(seconds: float) -> str:
        return f"{seconds:9.2f} s " if seconds > 0.1 else f"{seconds * 1e6:9.2f} µs"

    print(f"{work:48}{show(theirs)}{show(ours)}{theirs / ours:9.1f}  {note}".rstrip(), flush=True)


def names(count: int) -> list[str]:
    common = islice(cycle(product(NOUNS, ADJECTIVES, ADJECTIVES[:2])), count - 1)
    return [f"a {size} {colour} {noun}" for noun, colour, size in common] + ["a brass lantern"]


def furnish(db: Database, count: int) -> tuple[Any, list[Any]]:
    _, root, room, player = (db.create_object() for _ in range(4))
    player.location = room
    things = [db.create_object(parent=root.objnum) for _ in range(count)]
    for thing, name in zip(things, names(count), strict=True):
        thing.noun, thing.location = name.split()[-1], room
        thing.add_property("name", name)
    return player, things


def matching(folder: Path, count: int) -> None:
    db = Database(str(folder / f"{count}.db"), mode="create")
    db.load()
    player, things = furnish(db, count)

    def place(found: object) -> int | None:
        return things.index(found) if found else None

    for label, typed in [("a miss", "unicorn"), ("last place", "brass lantern")]:
        matchers = (match_utils.pmatch, truename.moo.pmatch)
        trials = [in_python(partial(one, typed, player, things), place) for one in matchers]
        with in_rust(names=names(count), typed=typed) as native:
            theirs, from_python, ours = medians(*trials, native)
        report(f"pmatch among {count}, {label}", theirs, ours)
        report("  the same, through truename.moo", theirs, from_python)
    playing(folder, count, trials[0])
    db.close()


def playing(folder: Path, count: int, pmatch: Trial) -> None:
    things = (f't{at} = {{ name = "{name}", in = "hall" }}' for at, name in enumerate(names(count)))
    head = 'world = { title = "Hall", start = "hall" }\nrooms.hall.name = "Hall"\n[things]\n'
    (world := folder / f"world{count}").mkdir()
    (world / "world.toml").write_text(head + "\n".join(things))
    play = partial(run, BUILT / "truename", "play", world, "--json")
    start = statistics.median(play()[0] for _ in range(5))
    for label, lines in [
        ("take and drop", ["take the brass lantern", "drop the brass lantern"] * 5_000),
        ("a miss", ["take the unicorn"] * 10_000),
    ]:
        (given := folder / "lines.txt").write_text("\n".join(lines))
        rounds = [(pmatch(100)[0] / 100, *play(given=given)) for _ in range(ROUNDS)]
        theirs, seconds, peak = map(statistics.median, zip(*rounds, strict=True))
        each = (seconds - start) / len(lines)
        report(f"play --json among {count}, {label}", theirs, each, f"{peak:.0f} MB")


def command_sets(scale: int) -> None:
    from evennia.commands.cmdparser import cmdparser
    from evennia.commands.cmdset import CmdSet
    from evennia.commands.command import Command

    def cmdset(keys: list[str], priority: int = 0) -> CmdSet:
        made = CmdSet()
        made.priority = priority
        # Evennia would otherwise check a lock too, which needs a character in a database.
        shared = {"access": lambda *_, **__: True}
        made.add([type("Verb", (Command,), {"key": key, **shared})() for key in keys])
        return made

    sizes = enumerate([100, 10, 10, 5, 3])
    sets = [[f"verb{n * (rank * 7 + 1)}" for n in range(size * scale)] for rank, size in sizes]
    merge = partial(reduce, add, [cmdset(keys, rank) for rank, keys in enumerate(sets)])
    with in_rust(sets=sets) as ours:
        theirs = in_python(merge, CmdSet.count)
        report(f"Merge five sets, {128 * scale} commands", *medians(theirs, ours))

    keys = [f"verb{n}" for n in range(120 * scale)]
    for label, typed in [("last place", f"{keys[-1]} the door"), ("a miss", "xyzzy the door")]:
        identify = partial(cmdparser, typed, cmdset(keys), None)
        theirs = in_python(identify, lambda found: found[0][1].strip() if found else None)
        with in_rust(sets=[keys], typed=typed) as ours:
            report(f"Identify among {len(keys)}, {label}", *medians(theirs, ours))


def copies(book: Path, folder: Path, count: int) -> Path:
    """The same book from several publishers."""
    (folder := folder / "copies").mkdir()
    shutil.copy(book / "rulebook.toml", folder)
    for number, path in product(range(count), book.glob("*/*.md")):
        text = path.read_text().replace("publisher: prd", f"publisher: prd{number or ''}", 1)
        (folder / path.parent.name).mkdir(exist_ok=True)
        (folder / path.parent.name / f"{number}-{path.name}").write_text(text)
    return folder


def linking(label: str, book: Path, rounds: int) -> None:
    programs = [(sys.executable, SHARED / "tools" / "link-baseline"), (BUILT / "truename",)]
    link = ("rules", "link", book, "--format", "json")
    runs = [[run(*program, *link) for program in programs] for _ in range(rounds)]
    theirs, ours = (sorted(own)[rounds // 2] for own in zip(*runs, strict=True))
    report(label, theirs[0], ours[0], f"{ours[1]:.0f} MB against {theirs[1]:.0f}")


def megabytes(book: Path) -> float:
    """The size of a book's Markdown, and of its Word files once unzipped."""
    sizes = [path.stat().st_size for path in book.rglob("*.md")]
    sizes += [ZipFile(path).getinfo("word/document.xml").file_size for path in book.rglob("*.docx")]
    return sum(sizes) / 1e6


def shelf(reference: Path, folder: Path) -> None:
    """What a megabyte of each real book costs, beside one of the reference document."""
    for archive in sorted((SHARED / "shelf").glob("*.tar.xz")):
        book = folder / archive.name.removesuffix(".tar.xz")
        shutil.unpack_archive(archive, book, filter="data")
        link = partial(run, BUILT / "truename", "rules", "link", "--format", "json")
        runs = [[link(one)[0] / megabytes(one) for one in (book, reference)] for _ in range(7)]
        own, usual = (statistics.median(times) for times in zip(*runs, strict=True))
        report(f"A megabyte of {book.name}, and of the reference", own, usual)


def main() -> None:
    django.setup()
    print(f"{'':48}{'peer':>12}{'truename':>12}{'ratio':>9}")
    with tempfile.TemporaryDirectory() as scratch:
        for scale in (1, 10):
            matching(Path(scratch), 100 * scale)
            command_sets(scale)
        if (book := SHARED / "prd").is_dir():
            linking("Link the reference document", book, rounds=7)
            linking("Link ten copies of it", copies(book, Path(scratch), 10), rounds=1)
            shelf(book, Path(scratch))


if __name__ == "__main__":
    main()
