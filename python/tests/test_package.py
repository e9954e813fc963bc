"""The installed package: its command, its metadata, and the examples in its documentation."""

import doctest
import importlib
import importlib.metadata
import pkgutil
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import polars as pl
import pytest

import corefkit

MODULES = ["corefkit", *(module.name for module in pkgutil.iter_modules(corefkit.__path__, "corefkit."))]


def test_examples_in_docstrings():
    # The finder takes only what a module calls its own, and the classes call themselves the package's.
    runner = doctest.DocTestRunner()
    for name in MODULES:
        for test in doctest.DocTestFinder().find(importlib.import_module(name), globs={"corefkit": corefkit, "pl": pl}):
            runner.run(test)
    assert runner.failures == 0
    assert runner.tries > 30


def test_examples_in_the_guide(root):
    guide = (root / "docs/python.md").read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"^```pycon\n(.*?)^```", guide, re.DOTALL | re.MULTILINE))
    failures, tries = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, "guide", None, 0))
    assert failures == 0
    assert tries > 20


def test_the_command_is_installed():
    script = Path(sysconfig.get_path("scripts"), "corefkit")

    def run(*arguments, text=""):
        return subprocess.run([script, *arguments], input=text, capture_output=True, text=True)

    replaced = run("resolve", "-", "--from", "text", "--replace", "pronouns", text="Mary lost her keys.")
    assert replaced.stdout.strip() == "Mary lost Mary's keys."
    assert run("--version").stdout == f"corefkit {corefkit.__version__}\n"
    assert [run("stats", "absent").returncode, run("stats", "--absent").returncode] == [1, 2]


def test_importing_loads_no_other_package():
    code = "import sys, corefkit; print(*{'polars', 'pandas', 'pyarrow', 'spacy', 'tqdm'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_the_metadata_has_the_licences_of_the_embedded_data(root):
    wheel = importlib.metadata.distribution("corefkit")
    licence = wheel.metadata["License-Expression"]
    assert "CC-BY-SA-4.0" in licence
    assert f'license = "{licence}"' in (root / "Cargo.toml").read_text()
    assert "Princeton" in wheel.read_text("licenses/src/lexicon/data/README.md")
    assert "GUM" in wheel.read_text("licenses/models/README.md")


@pytest.mark.parametrize("name", corefkit.__all__)
def test_everything_public_is_documented(name):
    assert getattr(corefkit, name).__doc__


def test_every_command_has_a_function():
    manual = subprocess.check_output([sys.executable, "-m", "corefkit", "man"], text=True).replace("\\", "")
    commands = set(re.findall(r"^corefkit-(.+)\(1\)$", manual, re.MULTILINE)) - {"help", "man", "completions"}
    assert len(commands) > 25
    assert {command.replace("-", "_") for command in commands} <= set(corefkit.__all__)
