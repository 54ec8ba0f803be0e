"""The manual's examples work. Those for Evennia are run by `test_evennia.py`."""

import doctest
import re
import subprocess
import sys

import pytest
from support import ROOT, blocks_of


@pytest.mark.parametrize("page", ["python.md", "megamoo.md"])
def test_a_page(page, monkeypatch):
    """Its blocks run in order, and those with prompts must give what they show."""
    monkeypatch.chdir(ROOT)
    names, runner = {"__name__": "__main__"}, doctest.DocTestRunner()
    for block in blocks_of(page):
        if block.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(block, names, page, page, 0)
            runner.run(test, clear_globs=False)
            names = test.globs
        else:
            exec(block, names)
    assert (runner.failures, runner.tries > 3) == (0, True)


def test_the_chat_bot():
    folder = ROOT / "examples/chat-bot"
    shown = re.search(r"```text\n(.*?)```", (folder / "README.md").read_text(), re.DOTALL)[1]
    lines = shown.splitlines()
    typed = "\n".join(line for line in lines if not line.startswith("bot: "))
    done = subprocess.run(
        [sys.executable, folder / "bot.py"], input=typed, capture_output=True, text=True, check=True
    )
    assert done.stdout.splitlines() == [line for line in lines if line.startswith("bot: ")]
