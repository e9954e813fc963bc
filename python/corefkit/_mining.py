"""Mining, and what it finds."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from . import _corefkit, _sources
from ._call import Call
from ._errors import UsageError
from ._sources import Path, Source

if TYPE_CHECKING:
    import polars as pl


def mine(frame: Source, label: str | None = None, *, target: str | int | None = None, **options: Any) -> Patterns:
    """Find the combinations of feature values that tell the classes in the column `label` apart.

    `frame` is a frame or the path of a table. With ``preset="coref"`` it may be a corpus too, and needs no `label`.
    `target` sets one class against the rest. Further options are ``miner, min_support, min_count, distinct, max_length,
    min_probability, by, columns, exclude, bins, min_jaccard, min_score, max_memory`` (in bytes) and, for a corpus,
    ``mentions`` and ``window``.

    >>> days = pl.DataFrame({"sky": ["grey", "blue", "blue"] * 20, "rain": [True, False, False] * 20})
    >>> corefkit.mine(days, label="rain", target=True).to_frame().select("items", "support").rows()
    [('sky=grey', 20)]
    """
    # A class is named as a table spells it.
    call = Call(options, label=label, target=json.dumps(target) if isinstance(target, int | float) else target)
    return Patterns(call.result(_corefkit.mine(_sources.source(call, frame), call.keywords)))


class Patterns:
    """What `mine` found. `features` and `Resolver.train` take it as ``patterns``. Its length is the number of patterns.

    >>> days = pl.DataFrame({"sky": ["grey", "blue", "blue"] * 20, "rain": [True, False, False] * 20})
    >>> corefkit.mine(days, label="rain", target=True).save("rain.json")
    >>> corefkit.Patterns.load("rain.json").summary()["groups"][0]["summary"][0]["reading"]
    'sky is grey'
    """

    __slots__ = ("_native",)

    def __init__(self, native: _corefkit.Patterns) -> None:
        if not isinstance(native, _corefkit.Patterns):
            raise UsageError("patterns come from corefkit.mine or Patterns.load")
        self._native = native

    @classmethod
    def load(cls, path: Path) -> Patterns:
        """Read the JSON that `save` or ``corefkit mine`` wrote."""
        return cls(_corefkit.load_patterns(_sources.path(path)))

    def save(self, path: Path) -> None:
        """Write them as JSON, or as a table if the name ends in ``.csv``, ``.tsv``, ``.parquet`` or ``.arrow``."""
        call = Call()
        call.result(self._native.save(_sources.path(path), call.keywords))

    def to_frame(self) -> pl.DataFrame:
        """A row for each pattern: ``group, items, class, length, cover, support, probability, g2, p_value``."""
        call = Call()
        return _sources.frame(call.result(self._native.to_frame(call.keywords)))

    def to_dict(self) -> dict[str, Any]:
        """What ``corefkit mine --json`` prints."""
        return dict(json.loads(self._native.to_json()))

    def summary(self, test: Source | None = None, **options: Any) -> dict[str, Any]:
        """A few patterns in plain words, as ``corefkit patterns --json`` prints them, measured on `test` if given."""
        call = Call(options)
        return dict(json.loads(call.result(self._native.summary(_sources.optional_source(call, test), call.keywords))))

    def __len__(self) -> int:
        return self._native.count()

    def __getstate__(self) -> str:
        return self._native.to_json()

    def __setstate__(self, state: str) -> None:
        self._native = _corefkit.Patterns.from_json(state)

    def __str__(self) -> str:
        return self._native.in_words()

    def __repr__(self) -> str:
        return f"<Patterns: {len(self)}>"


def patterns(mined: Patterns | Path, test: Source | None = None, **options: Any) -> dict[str, Any]:
    """`Patterns.summary`, under the command's name. `mined` may be a file from `mine`.

    >>> days = pl.DataFrame({"sky": ["grey", "blue", "blue"] * 20, "rain": [True, False, False] * 20})
    >>> corefkit.patterns(corefkit.mine(days, label="rain", target=True))["groups"][0]["summary"][0]["reading"]
    'sky is grey'
    """
    return (mined if isinstance(mined, Patterns) else Patterns.load(mined)).summary(test, **options)


@contextmanager
def patterns_file(patterns: Patterns | Path | None) -> Iterator[Path | None]:
    """The library takes patterns by their file."""
    if not isinstance(patterns, Patterns):
        yield patterns
        return
    with tempfile.TemporaryDirectory() as folder:
        file = os.path.join(folder, "patterns.json")
        patterns.save(file)
        yield file
