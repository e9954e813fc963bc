import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import corefkit

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "corpora" / "sample"
ONTOGUM = ROOT.parent / "shared" / "corpora" / "ontogum" / "conllu"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Every test runs in a folder of its own, which has the sample corpus."""
    shutil.copytree(SAMPLE / "conllu", tmp_path / "sample" / "conllu")
    shutil.copy(SAMPLE / "story.txt", tmp_path / "sample")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session", params=["sample", "ontogum"])
def corpus(request):
    """A folder with `train` and `test` in it."""
    if request.param == "sample":
        return SAMPLE / "conllu"
    if not ONTOGUM.exists():
        pytest.skip("OntoGUM is not in ../shared")
    return ONTOGUM


@pytest.fixture(scope="session")
def command():
    """Runs the command line, and returns what it prints; with --json, as a value."""

    def run(*arguments):
        done = subprocess.run([sys.executable, "-m", "corefkit", *map(str, arguments)], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) if "--json" in arguments else done.stdout

    return run


@pytest.fixture(scope="session")
def resolver():
    return corefkit.Resolver()
