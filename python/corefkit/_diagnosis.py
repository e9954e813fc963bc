"""Why a response fails, what annotators differ on, and the report."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _corefkit, _sources
from ._call import Call
from ._mining import Patterns, patterns_file
from ._sources import Path, Source

if TYPE_CHECKING:
    import polars as pl


def diagnose(
    key: Source, response: Source, second: Source | None = None, *, train: Source | None = None, **options: Any
) -> dict[str, Any]:
    """Why a response fails: ``causes``, ``scheme``, ``slices`` and ``patterns``, and the table of all ``links``.

    With a `second` response, ``differences`` has what only one of the two finds. `train` tells seen strings from
    unseen ones. Options are those of `compare`, and ``features``.

    >>> key = corefkit.Document([["Ann", "said", "she", "lost", "her", "keys"]], [[(0, 0), (2, 2), (4, 4)]])
    >>> result = corefkit.diagnose(key, key.with_clusters([[(0, 0), (2, 2)]]))
    >>> result["links"].filter(right=False).select("ana_text", "cause").rows()
    [('her', 'missing_mention')]
    """
    call = Call(options)
    sides = _sources.source(call, key), _sources.source(call, response)
    further = _sources.optional_source(call, second), _sources.optional_source(call, train)
    result, links = call.results(_corefkit.diagnose(*sides, *further, call.keywords))
    return {**json.loads(result), "links": _sources.frame(links)}


def errors(key: Source, response: Source, **options: Any) -> pl.DataFrame:
    """A row for each missing or wrong link. Options are those of `score`.

    >>> key = corefkit.Document([["Ann", "said", "she", "lost", "her", "keys"]], [[(0, 0), (2, 2), (4, 4)]])
    >>> corefkit.errors(key, key.with_clusters([[(0, 0), (2, 2)]])).select("error", "ana_text", "ant_text").rows()
    [('missing', 'her', 'she')]
    """
    call = Call(options)
    job = _corefkit.errors(_sources.source(call, key), _sources.source(call, response), call.keywords)
    return _sources.stacked(call.results(job))


def agree(*annotations: Source | Mapping[str, Source], **options: Any) -> dict[str, Any]:
    """Krippendorff's ``alpha`` with the MASI distance, the CoNLL F1 of all ``pairs``, and a ``table`` of differences.

    Give two annotations or more, or one dictionary of them by name. Options are those of `score`.

    >>> corefkit.agree({"ann": "sample/conllu", "bo": "sample/conllu"})["alpha"]
    1.0
    """
    call, named = Call(options), list[tuple[str, Any]]()
    for number, annotation in enumerate(annotations, 1):
        named.extend(annotation.items() if isinstance(annotation, Mapping) else [(str(number), annotation)])
    job = _corefkit.agree([(name, _sources.source(call, source)) for name, source in named], call.keywords)
    result, table = call.results(job)
    return {**json.loads(result), "table": _sources.frame(table)}


def report(
    test: Source,
    response: Mapping[str, Source] | None = None,
    *,
    train: Source | None = None,
    patterns: Patterns | Path | None = None,
    output: Path | None = None,
    **options: Any,
) -> dict[str, Any]:
    """The figures of the robustness report. `response` has each system's output by name, and `output` gets the page.

    >>> corefkit.report("sample/conllu/test", {"ours": "sample/conllu/test"})["systems"][0]["total"]["conll"]
    {'f1': 1.0}
    """
    with patterns_file(patterns) as stored:
        call = Call(options, patterns=stored, output=output)
        responses = [(name, _sources.source(call, source)) for name, source in (response or {}).items()]
        sources = _sources.source(call, test), responses, _sources.optional_source(call, train)
        return dict(json.loads(call.result(_corefkit.report(*sources, call.keywords))))
