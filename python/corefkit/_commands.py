"""Commands from files to files. Each runs in a process of its own, and takes the command's options as keywords."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from ._errors import CorefkitWarning, Error, UsageError
from ._sources import Path

BAD_USAGE = 2
# `-m corefkit` would import whatever has that name in the current folder.
START = "import sys; sys.path[0] = sys.argv.pop(1); from corefkit.__main__ import main; main()"


def validate(paths: Path | Iterable[Path], **options: Any) -> dict[str, Any]:
    """Every fault of some files, with its line, as ``corefkit validate --json`` lists them. A fault raises nothing.

    >>> corefkit.validate("sample/conllu")["faults"]
    0
    """
    return _figures(["validate"], options, _words(paths))


def split(paths: Path | Iterable[Path], output: Path, **options: Any) -> dict[str, Any]:
    """Divide a corpus into training, development and test parts, in the folder `output`.

    >>> corefkit.split("sample/conllu", "parts", hold_out="news")["test"]["documents"]
    3
    """
    return _figures(["split"], {**options, "output": output}, _words(paths))


def study(name: str, *paths: Path, **options: Any) -> dict[str, Any]:
    """Run ``corefkit study NAME``, and give what its ``--json`` prints.

    >>> corefkit.study("robustness", test="sample/conllu/test", change="case")["changes"][0]["change"]
    'case'
    """
    return _figures(["study", name], options, _words(paths))


def show(paths: Path | Iterable[Path], output: Path | None = None, **options: Any) -> str:
    """The texts with their chains in brackets, or nothing if they go to `output`, which may be an ``.html`` page.

    >>> "]1" in corefkit.show("sample/story.txt")
    True
    """
    return _printed(["show"], {**options, "output": output}, _words(paths))


def lexicon(paths: Path | Iterable[Path], output: Path | None = None, **options: Any) -> str:
    """The pronouns that a corpus uses for each word, as a lexicon. It is returned unless it goes to `output`.

    >>> "clock" in corefkit.lexicon("sample/conllu", min_count=1)
    True
    """
    return _printed(["lexicon"], {**options, "output": output}, _words(paths))


def schema(name: str) -> str:
    """What ``corefkit schema NAME`` prints.

    >>> "properties" in corefkit.schema("document")
    True
    """
    return _printed(["schema"], {}, _words(name))


def train_annotator(paths: Path | Iterable[Path], output: Path, **options: Any) -> None:
    """Train a tagger and parser on a treebank, and write it to `output`. Other functions take it as ``annotator``."""
    _printed(["train-annotator"], {**options, "output": output}, _words(paths))


def evaluate_annotator(paths: Path | Iterable[Path], **options: Any) -> dict[str, Any]:
    """The accuracy of an ``annotator`` on a treebank, as ``corefkit evaluate-annotator --json`` prints it.

    >>> "las" in str(corefkit.evaluate_annotator("sample/conllu/test"))
    True
    """
    return _figures(["evaluate-annotator"], options, _words(paths))


def _words(value: Any) -> list[str]:
    if isinstance(value, str | bytes | os.PathLike):
        return [os.fsdecode(value)]
    if isinstance(value, Mapping):
        return [f"{name}={word}" for name, item in value.items() for word in _words(item)]
    if isinstance(value, Iterable):
        return [word for item in value for word in _words(item)]
    if isinstance(value, int | float):
        return [str(value)]
    raise UsageError(f"this function takes paths, not {type(value).__name__}; `write` makes a file of documents")


def _figures(command: list[str], options: Mapping[str, Any], paths: list[str]) -> dict[str, Any]:
    return dict(json.loads(_printed(command, {**options, "json": True}, paths, depth=4)))


def _printed(command: list[str], options: Mapping[str, Any], paths: list[str], depth: int = 3) -> str:
    """`depth` is the stack level of the user's line, for warnings."""
    arguments = [sys.executable, "-c", START, os.path.dirname(os.path.dirname(__file__)), *command]
    for keyword, value in {**options, "quiet": True}.items():
        flag = "--" + keyword.removesuffix("_format").replace("_", "-")
        if isinstance(value, bool) or value is None:
            arguments += [flag] if value else []
        else:
            words = _words(value)
            arguments += [f"{flag}={word}" for word in ([",".join(words)] if keyword == "ratios" else words)]
    done = subprocess.run(
        [*arguments, "--", *paths], capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL, check=False
    )
    lines = done.stderr.splitlines()
    for line in lines:
        if line.startswith("warning: "):
            warnings.warn(line.removeprefix("warning: "), CorefkitWarning, stacklevel=depth)
    if done.returncode and not done.stdout:
        message = "\n".join(line for line in lines if not line.startswith("warning: "))
        raise UsageError(message) if done.returncode == BAD_USAGE else Error(message)
    return done.stdout
