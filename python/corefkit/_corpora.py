"""Reading, writing and counting."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from . import _corefkit, _sources
from ._call import Call
from ._document import Document
from ._errors import UsageError
from ._sources import Path, Source

if TYPE_CHECKING:
    import polars as pl


def read(source: Source, *, format: str | None = None, **options: Any) -> Iterator[Document]:
    """The documents of a source, in order. They are read in parallel, a few ahead of the one that you ask for.

    The format is told from the content, unless `format` names it. The reading options, which every function with a
    source takes, are ``from_format, text_column, id_column, language, lines, markdown, lenient, include, genre,
    documents, syntax_from, level, identity, conll_columns, ends, predicted, encoding, genre_pattern, shard`` and
    ``map``.

    >>> [document.name for document in corefkit.read("sample/conllu/test", genre="news")]
    ['news/bridge']
    """
    call = Call({"from_format": format, **options})
    return map(Document._of, call.lazily(_corefkit.read(_sources.source(call, source), call.keywords)))


def write(documents: Source, path: Path, format: str | None = None, **options: Any) -> dict[str, int]:
    """Write documents to a file, or to a folder if `path` is one or ends in a slash. Returns the losses.

    The losses are what the format cannot hold, each kind with its count. The format is the one that the extension
    names, unless `format` says otherwise. A call that fails leaves an earlier file as it was. Further options are
    ``replace, dialect, lossless, no_derive, join_sentences`` and ``singletons``.

    >>> corefkit.write([corefkit.Document([["Ann", "rows"]], [[(0, 0)]], "race")], "race.jsonl")
    {}
    >>> next(corefkit.read("race.jsonl")).clusters
    [[[0, 0]]]
    """
    if "to" in options and format is not None:
        raise UsageError("give format or to, not both")
    format = options.pop("to", format)
    call = Call(options, format=format)
    return dict(call.result(_corefkit.write(_sources.source(call, documents), _sources.path(path), call.keywords)))


def stats(source: Source, **options: Any) -> dict[str, Any]:
    """Count documents, sentences, words, mentions and entities, under ``total`` and under each of ``genres``.

    With ``profile=True``, ``profile`` has the kinds of mention, chain lengths, distances and what the scheme marks.

    >>> corefkit.stats("sample/conllu")["total"]["documents"]
    9
    """
    call = Call(options)
    counts, *profile = map(json.loads, call.results(_corefkit.stats(_sources.source(call, source), call.keywords)))
    return {**counts, "profile": profile[0]} if profile else dict(counts)


def convert(source: Source, output: Path, **options: Any) -> dict[str, int]:
    """`write`, under the command's name.

    >>> corefkit.convert("sample/story.txt", "story.jsonl", to="offsets")
    {}
    """
    return write(source, output, **options)


def annotate(source: Source, **options: Any) -> Iterator[Document]:
    """The documents, with the tags, lemmas, dependencies and names that they lack.

    >>> parsed = next(corefkit.annotate(corefkit.Document.from_text("Ann rows.")))
    >>> corefkit.tokens(parsed, annotate="never")["deprel"][2]
    'punct'
    """
    call = Call(options)
    return map(Document._of, call.lazily(_corefkit.annotate(_sources.source(call, source), call.keywords)))


def perturb(source: Source, change: str, *, seed: int = 0, **options: Any) -> Iterator[Document]:
    """The documents with other words and the same chains. `change` is ``names``, ``gender``, ``case`` or ``typos``.

    >>> next(corefkit.perturb(corefkit.Document.from_text("Her brother thanked her."), "gender")).text
    'His sister thanked him.'
    """
    call = Call(options, change=change, seed=seed)
    return map(Document._of, call.lazily(_corefkit.perturb(_sources.source(call, source), call.keywords)))


def tokens(source: Source, **options: Any) -> pl.DataFrame:
    """A row for each word, with its tags, its head, the label of its name, and its speaker.

    >>> corefkit.tokens(corefkit.Document.from_text("Ann lost it.")).select("text", "xpos", "head").row(0)
    ('Ann', 'NNP', 1)
    """
    call = Call(options)
    return _sources.stacked(call.results(_corefkit.tokens(_sources.source(call, source), call.keywords)))
