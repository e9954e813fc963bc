"""The mention table, the pair table, and overlap."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from . import _corefkit, _sources
from ._call import Call
from ._mining import Patterns, patterns_file
from ._resolving import Resolver
from ._sources import Path, Source, Tables

if TYPE_CHECKING:
    import polars as pl


def mentions(
    source: Source,
    *,
    mentions: str | None = None,
    features: str | Sequence[str] | None = None,
    extra: Tables = None,
    **options: Any,
) -> pl.DataFrame:
    """A row for each mention: its span, head, type, agreement and tags.

    `mentions` is ``gold``, the default, or ``detected``. `features` adds columns, such as ``char_start, char_end,
    context``. `extra` joins your own tables. Further options are ``gold_attributes, lexicon, annotate`` and
    ``annotator``.

    >>> story = corefkit.Document.from_text("Ann lost her keys.")
    >>> corefkit.mentions(story, mentions="detected").select("text", "type").rows()
    [('Ann', 'proper'), ('her keys', 'nominal'), ('her', 'pronominal')]
    """
    call = Call(options, mentions=mentions, features=features)
    job = _corefkit.mentions(_sources.source(call, source), _sources.tables(extra), call.keywords)
    return _sources.stacked(call.results(job))


def features(
    source: Source,
    window: int | None = None,
    *,
    mentions: str | None = None,
    features: str | Sequence[str] | None = None,
    extra: Tables = None,
    for_model: Resolver | Path | None = None,
    patterns: Patterns | Path | None = None,
    **options: Any,
) -> pl.DataFrame:
    """A row for each pair of a mention and an earlier one, or one of the `window` nearest.

    `mentions` is ``gold``, the default, or ``detected``. `features` chooses columns by the names and groups of
    `feature_registry`. `extra` joins your own tables. `for_model` gives the pairs and columns that a resolver sees.
    `patterns` adds a column for each mined feature value. Further options are ``whole_patterns, top, lexicon,
    annotate`` and ``annotator``.

    >>> story = corefkit.Document([["Ann", "lost", "her", "keys"]], [[(0, 0), (2, 2)]])
    >>> corefkit.features(story).select("anaphor", "antecedent", "coreferent", "ana_type").rows()
    [(1, 0, True, 'pronominal')]
    """
    options.update(window=window, mentions=mentions, features=features)
    return _sources.stacked(_batches(source, extra, for_model, patterns, options, is_whole=True))


def iter_features(
    source: Source,
    window: int | None = None,
    *,
    batch_size: int | None = None,
    extra: Tables = None,
    for_model: Resolver | Path | None = None,
    patterns: Patterns | Path | None = None,
    **options: Any,
) -> Iterator[pl.DataFrame]:
    """The table of `features`, with the same options, in batches. Only a few are in memory at a time.

    A batch has about `batch_size` rows, by default a quarter of a million, and ends with an anaphor's last pair.

    >>> batches = corefkit.iter_features("sample/conllu/test", window=5, batch_size=100)
    >>> sum(batch.height for batch in batches) == corefkit.features("sample/conllu/test", window=5).height
    True
    """
    options.update(window=window, batch_size=batch_size)
    return map(_sources.frame, _batches(source, extra, for_model, patterns, options, is_whole=False))


def _batches(
    source: Source,
    extra: Tables,
    model: Resolver | Path | None,
    patterns: Patterns | Path | None,
    options: Any,
    *,
    is_whole: bool,
) -> Iterator[_corefkit.Batch]:
    if model is not None and not isinstance(model, Resolver):
        model = Resolver(model)
    native = None if model is None else model._native
    with patterns_file(patterns) as file:
        call = Call(options, patterns=file)
        job = _corefkit.features(_sources.source(call, source), _sources.tables(extra), native, is_whole, call.keywords)
        return call.lazily(job)


def overlap(train: Source, test: Source, *, unit: str | Sequence[str] | None = None, **options: Any) -> pl.DataFrame:
    """Count, by genre, the mentions of `test` that also occur in `train`. The genre ``all`` is the sum.

    `unit` says what is looked up: by default ``string`` and ``head``.

    >>> corefkit.overlap("sample/conllu/train", "sample/conllu/test").columns
    ['genre', 'unit', 'mentions', 'in_genre', 'out_of_genre', 'overall']
    """
    call = Call(options, unit=unit)
    job = _corefkit.overlap(_sources.source(call, train), _sources.source(call, test), call.keywords)
    return _sources.frame(call.result(job))


def feature_registry() -> list[dict[str, Any]]:
    """Every feature, with its ``name, revision, unit, type, group`` and ``meaning``.

    >>> next(entry["unit"] for entry in corefkit.feature_registry() if entry["name"] == "head_match")
    'pair'
    """
    return list(json.loads(_corefkit.feature_registry()))
