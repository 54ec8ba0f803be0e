"""Makes a new Evennia game, adopts the adapter as the manual says, and runs the game's tests."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from support import blocks_of

pytestmark = pytest.mark.skipif(find_spec("evennia") is None, reason="Evennia is not installed")


def evennia(*arguments, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        [sys.executable, "-m", "evennia", *arguments],
        cwd=folder,
        env={**os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evennia")
    evennia("--init", "game", folder=folder)
    game = folder / "game"
    shutil.copytree(Path(__file__).with_name("evennia_game"), game, dirs_exist_ok=True)
    for block in blocks_of("evennia.md"):
        with (game / block.splitlines()[0].removeprefix("# ")).open("a") as file:
            file.write(f"\n{block}")
    with (game / "server/conf/settings.py").open("a") as file:
        file.write('PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]\n')
        # Making its tables takes longer than most of the tests, so each run uses the last one's.
        file.write(f'DATABASES["default"]["TEST"] = {{"NAME": {str(folder / "tests.db")!r}}}\n')
    return game


@pytest.mark.parametrize(
    ("modules", "least"),
    [
        ("player_tests adoption_tests contrib_tests pacing_tests hiding_tests", 100),
        ("second_pass_tests", 18),
        ("differential_tests", 9),
        ("default_command_tests", 149),
        ("contrib_suites", 150),
    ],
)
def test_in_a_real_game(game, modules, least):
    report = evennia("test", "--settings", "settings.py", "--keepdb", *modules.split(), folder=game)
    assert int(re.search(r"Ran (\d+) tests", report)[1]) >= least
    assert re.search(r"^OK$", report, re.MULTILINE)
