"""A text's entities and quotations as tables, and the test of plain sense."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from . import _sources
from ._call import Call
from ._resolving import Resolver
from ._sources import Path, Source, Table

if TYPE_CHECKING:
    import polars as pl


def entities(
    source: Source, *, model: Resolver | Path | None = None, names: Table | None = None, **options: Any
) -> pl.DataFrame:
    """A row for each entity that has a proper name, the largest first. `model` resolves a text that has no chains.

    Correct the table, and give it back as `names`, here or to `Resolver.resolve`.

    >>> story = corefkit.Document.from_text("Mary Holt lost her keys. Ms. Holt found them.")
    >>> corefkit.entities(story).select("name", "aliases", "type", "mentions").rows()
    [('Mary Holt', 'Ms. Holt', 'person', 3)]
    """
    return _table(source, model, names, options, are_entities=True)


def quotations(
    source: Source, *, model: Resolver | Path | None = None, names: Table | None = None, **options: Any
) -> pl.DataFrame:
    """A row for each stretch of direct speech, with its speaker. The options are those of `entities`.

    >>> story = corefkit.Document.from_text('"I am late," said Mary.')
    >>> corefkit.quotations(story).select("text", "speaker").rows()
    [('"I am late,"', 'Mary')]
    """
    return _table(source, model, names, options, are_entities=False)


def challenge(
    model: Resolver | Path | None = None, *, response: Source | None = None, seed: int = 1, **options: Any
) -> dict[str, Any]:
    """How `model` does on short texts whose reading nobody doubts, by kind.

    With `response`, another system's chains for the texts of ``corefkit challenge -o`` are judged instead.

    >>> corefkit.challenge()["kinds"]["same_cataphora"]
    {'items': 30, 'passed': 30}
    """
    call = Call(options)
    job = _resolver(model)._native.challenge(seed, _sources.optional_source(call, response), call.keywords)
    results: dict[str, Any] = json.loads(call.result(job))
    return results


def _resolver(model: Resolver | Path | None) -> Resolver:
    return model if isinstance(model, Resolver) else Resolver(model)


def _table(
    source: Source, model: Resolver | Path | None, names: Table | None, options: dict[str, Any], *, are_entities: bool
) -> pl.DataFrame:
    call, tables = Call(options), _sources.with_names(None, names)
    job = _resolver(model)._native.answers(_sources.source(call, source), are_entities, tables, call.keywords)
    return _sources.stacked(call.results(job))
