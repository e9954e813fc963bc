"""Resolvers, and the decoding of your own scores."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator
from typing import Any

from . import _corefkit, _sources
from ._call import Call
from ._document import Document
from ._errors import UsageError
from ._mining import Patterns, patterns_file
from ._sources import Path, Source, Table, Tables


class Resolver:
    """Finds the entities of documents. It can be pickled, and used from several threads at once.

    `model` is a file that `save` or ``corefkit train`` wrote, ``"sieve"``, or ``"transformer"``, which is the most
    accurate and downloads its encoder once. The default is the built-in model for English, which needs no download.

    The methods that resolve take ``mentions`` (``detected``, or ``gold`` for the document's own), ``singletons``
    (``drop`` or ``keep``), ``names`` (a table of known entities, with the columns ``name`` and ``aliases``),
    ``extra`` (your own tables, if the model was trained with some), ``decoder,
    encoder, keep_annotation, language, lexicon, annotate`` and ``annotator``. A model that was trained on gold
    mentions must be told its ``mentions``.

    >>> corefkit.Resolver().resolve("Mary said that she was late.").strings
    [['Mary', 'she']]
    """

    __slots__ = ("_name", "_native")
    _native: _corefkit.Resolver
    # Of a model that every installation has, and that is pickled as this name.
    _name: str | None

    def __init__(self, model: Path | None = None) -> None:
        name = "built-in" if model is None else _sources.path(model)
        call = Call()
        self._native = call.result(_corefkit.open_resolver(name, call.keywords))
        self._name = name if name == "sieve" or not os.path.exists(name) else None

    @classmethod
    def train(
        cls,
        model: str,
        train: Source,
        dev: Source | None = None,
        extra: Tables = None,
        *,
        also: Iterable[Source] = (),
        patterns: Patterns | Path | None = None,
        **options: Any,
    ) -> Resolver:
        """Train a resolver of the kind `model`, such as ``boosted``. `dev` picks the epoch.

        `also` is a list of further corpora, which teach only the pronouns that they mark.
        `extra` is a table of your own features, or a list of them, keyed by ``document, mention`` or by ``document,
        anaphor, antecedent``. ``mentions`` is what the tables' column ``numbering`` says, and ``detected`` without
        tables. Further options are ``features, seed, epochs, select, decoder, vectors, encoder, ensemble, checkpoint``
        and ``note``.

        >>> resolver = corefkit.Resolver.train("soon", "sample/conllu/train", mentions="gold")
        >>> resolver.header["train"]["documents"]
        6
        """
        with patterns_file(patterns) as file:
            call = Call(options, model=model, patterns=file)
            further = [_sources.source(call, one) for one in ([also] if isinstance(also, str | os.PathLike) else also)]
            corpora = _sources.source(call, train), _sources.optional_source(call, dev), further
            resolver = cls.__new__(cls)
            resolver._native = call.result(_corefkit.train(*corpora, _sources.tables(extra), call.keywords))
        resolver._name = None
        return resolver

    def resolve(self, text: str | Document, *, extra: Tables = None, **options: Any) -> Document:
        """Resolve one text or document, and return a new document. `resolve_all` is faster for many."""
        if not isinstance(text, str | Document):
            raise UsageError(f"give a string or a Document, not {type(text).__name__}; resolve_all takes a source")
        document = text if isinstance(text, Document) else Document.from_text(text)
        tables, call = _sources.with_names(extra, options.pop("names", None)), Call(options)
        return Document._of(call.result(self._native.resolve(document._native, tables, call.keywords)))

    def resolve_all(self, source: Source, *, extra: Tables = None, **options: Any) -> Iterator[Document]:
        """Resolve a source on all cores. The documents come in order, as you ask for them.

        >>> reviews = pl.DataFrame({"id": ["a", "b"], "body": ["Tom sold his car.", ""]})
        >>> resolved = corefkit.Resolver().resolve_all(reviews, text_column="body", id_column="id")
        >>> {document.name: document.strings for document in resolved}
        {'a': [['Tom', 'his']], 'b': []}
        """
        if (source := _sources.unless_empty(source)) is None:
            return iter(())
        names, call = options.pop("names", None), Call(options)
        return self._resolved(call, _sources.source(call, source), extra, names)

    def resolve_texts(self, texts: Iterable[str | None], *, extra: Tables = None, **options: Any) -> Iterator[Document]:
        """The same for strings, such as a column's. `None` is an empty text.

        >>> [document.offsets for document in corefkit.Resolver().resolve_texts(["Tom sold his car.", None])]
        [[[[0, 3], [9, 12]]], []]
        """
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable) or _sources.is_frame(texts):
            raise UsageError(f"give a list or a column of strings, not {type(texts).__name__}")
        first, items = _sources.peek(texts)
        if not first:
            return iter(())
        names, call = options.pop("names", None), Call(options)
        return self._resolved(call, call.feed(map(_sources.cell_text, items), are_texts=True), extra, names)

    def _resolved(self, call: Call, source: _corefkit.Source, extra: Tables, names: Table | None) -> Iterator[Document]:
        job = self._native.resolve_all(source, _sources.with_names(extra, names), call.keywords)
        return map(Document._of, call.lazily(job))

    def save(self, path: Path) -> None:
        """Write a model file, which `Resolver` and ``corefkit resolve --model`` read."""
        self._native.save(_sources.path(path))

    @property
    def header(self) -> dict[str, Any] | None:
        """What the model is and what it was trained on; `None` for the sieve."""
        header: dict[str, Any] | None = json.loads(self._native.header())
        return header

    def __getstate__(self) -> str | bytes:
        return self._name or self._native.to_bytes()

    def __setstate__(self, state: str | bytes) -> None:
        self._name = state if isinstance(state, str) else None
        self._native = Resolver(state)._native if isinstance(state, str) else _corefkit.Resolver.from_bytes(state)

    def __repr__(self) -> str:
        return f"<Resolver {self._name or (self.header or {}).get('model')}>"


def decode(
    source: Source, scores: Table, *, decoder: str | None = None, threshold: float = 0.5, **options: Any
) -> list[Document]:
    """Make entities of your own pair scores: a table of ``document, anaphor, antecedent, score``, as probabilities.

    Keep the column ``numbering`` of `features`, which says whose mentions the rows number. Without it they are gold
    mentions, unless you say ``mentions="detected"``.
    A pair above `threshold` is judged coreferent, and `decoder`, by default ``best-first``, chooses among those.

    >>> pairs = corefkit.features("sample/conllu/test")
    >>> response = corefkit.decode("sample/conllu/test", pairs.with_columns(score=pl.col("coreferent")))
    >>> corefkit.score("sample/conllu/test", response, singletons="drop")["total"]["conll"]["f1"]
    1.0
    """
    call = Call(options, decoder=decoder, threshold=threshold)
    job = _corefkit.decode(_sources.source(call, source), _sources.table(scores), call.keywords)
    return [Document._of(document) for document in call.results(job)]


def resolve(source: Source, model: Resolver | Path | None = None, **options: Any) -> Iterator[Document]:
    """`Resolver.resolve_all`, under the command's name. A string is a path; `Resolver.resolve` takes a text.

    >>> next(corefkit.resolve(corefkit.Document.from_text("Tom sold his car."), "sieve")).strings
    [['Tom', 'his']]
    """
    return (model if isinstance(model, Resolver) else Resolver(model)).resolve_all(source, **options)


def train(model: str, train: Source, dev: Source | None = None, **options: Any) -> Resolver:
    """`Resolver.train`, under the command's name.

    >>> corefkit.train("soon", "sample/conllu/train").header["model"]
    'soon'
    """
    return Resolver.train(model, train, dev, **options)
