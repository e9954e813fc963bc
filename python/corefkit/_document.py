"""A text with its entities."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from . import _corefkit
from ._call import Call
from ._errors import expecting
from ._rewriting import Rewritten

Clusters: TypeAlias = Iterable[Iterable[Sequence[int]]]


class Document:
    """One document, with all the annotation that its file had. It never changes, and it can be pickled.

    `sentences` are lists of words. `clusters` has, for each entity, its mentions as ``[first, last]`` words, counted
    from 0 through the document. `speakers` has a name for each word, in the shape of `sentences`. Documents without a
    `name` are numbered when they are read as a source, and pair with a key's in order.

    >>> document = corefkit.Document([["Ann", "rows", "."], ["She", "wins", "."]], [[(0, 0), (3, 3)]], name="race")
    >>> document.text
    'Ann rows . She wins .'
    >>> document.offsets
    [[[0, 3], [11, 14]]]
    """

    __slots__ = ("_native",)
    _native: _corefkit.Document

    def __init__(
        self,
        sentences: Iterable[Sequence[str]],
        clusters: Clusters | None = None,
        name: str | None = None,
        *,
        genre: str | None = None,
        language: str | None = None,
        speakers: Iterable[Sequence[str]] | None = None,
    ) -> None:
        with expecting(
            "sentences and speakers are lists of lists of strings, and a name, genre or language is a string"
        ):
            voices = None if speakers is None else list(speakers)
            self._native = _corefkit.Document.from_sentences(list(sentences), voices, (name, genre, language))
        if clusters is not None:
            self._native = self.with_clusters(clusters)._native

    @classmethod
    def from_text(
        cls, text: str, name: str | None = None, *, genre: str | None = None, language: str | None = None
    ) -> Document:
        """Split plain text into sentences and words. The text is kept exactly as it is given.

        >>> corefkit.Document.from_text("Zoë  doesn't row.").words
        ['Zoë', 'does', "n't", 'row', '.']
        """
        with expecting("a text, name, genre or language is a string of Unicode"):
            return cls._of(_corefkit.Document.from_text(text, (name, genre, language)))

    @classmethod
    def _of(cls, native: _corefkit.Document) -> Document:
        document = cls.__new__(cls)
        document._native = native
        return document

    def with_clusters(self, clusters: Clusters) -> Document:
        """A copy with other entities, such as those that your model predicts.

        >>> corefkit.Document.from_text("Ann lost her keys.").with_clusters([[(0, 0), (2, 2)]]).strings
        [['Ann', 'her']]
        """
        with expecting("clusters are lists of [first, last] word positions"):
            return self._of(self._native.with_clusters([[list(span) for span in cluster] for cluster in clusters]))

    def with_words(self, words: Iterable[str] | Iterable[Iterable[str]]) -> Document:
        """A copy with other words, one for each that it has, in one list or by sentence. Every other layer stays.

        >>> corefkit.Document.from_text("Ann  lost her keys.").with_words(["Bo", "lost", "his", "keys", "."]).text
        'Bo  lost his keys.'
        """
        with expecting("words are strings"):
            flat = [word for item in words for word in ([item] if isinstance(item, str) else item)]
            return self._of(self._native.with_words(flat))

    @property
    def trees(self) -> list[str | None]:
        """Each sentence's constituent tree in Penn's brackets, or `None`. `corefkit.tokens` has the other syntax."""
        return self._native.trees()

    @property
    def name(self) -> str:
        """The name, as the ``document`` column of tables has it: with ``_N`` after it for a part above 0."""
        return self._native.name()

    @property
    def genre(self) -> str:
        """The genre, or ``unknown``."""
        return self._native.genre()

    @property
    def language(self) -> str | None:
        """The code of the language, where it was stated. Otherwise corefkit tells from the words if it is English."""
        return self._native.language()

    @property
    def text(self) -> str:
        """The text as it was given or, for a tokenised corpus, as made from its words."""
        return self._native.text()

    @property
    def sentences(self) -> list[list[str]]:
        """The words of each sentence."""
        return self._native.sentences()

    @property
    def words(self) -> list[str]:
        """All words. Each reading of a property makes a new list, so keep it in a variable inside a loop."""
        return [word for sentence in self.sentences for word in sentence]

    @property
    def speakers(self) -> list[list[str]]:
        """Each word's speaker, by sentence; empty where it is not known."""
        return self._native.speakers()

    @property
    def word_offsets(self) -> list[list[int]]:
        """Each word's ``[start, end)`` in `text`."""
        return self._native.word_offsets()

    @property
    def clusters(self) -> list[list[list[int]]]:
        """Each entity's mentions as ``[first, last]`` words, as in ``jsonlines``. Zero mentions are left out."""
        return self._native.clusters()

    @property
    def offsets(self) -> list[list[list[int]]]:
        """The same mentions as ``[start, end)`` in `text`."""
        return self._native.offsets()

    @property
    def strings(self) -> list[list[str]]:
        """The same mentions as text."""
        text = self.text
        return [[text[start:end] for start, end in cluster] for cluster in self.offsets]

    @property
    def names(self) -> list[str]:
        """What each cluster is called: its usual proper name, or else its first noun phrase.

        >>> corefkit.Document.from_text("When she won, Ann smiled.").with_clusters([[(1, 1), (4, 4)]]).names
        ['Ann']
        """
        call = Call()
        names: list[str] = call.result(self._native.names(call.keywords))
        return names

    @property
    def confidence(self) -> list[list[float]] | None:
        """Beside `clusters`, the probability that each mention refers to what its cluster's name refers to.

        It is `None` for a corpus's own chains, and for a resolver that gives no probabilities.
        """
        return self._native.confidence()

    def rewrite(
        self,
        replace: str | Sequence[str] = "pronouns",
        min_confidence: float | None = None,
        *,
        leave_named: bool = False,
    ) -> Rewritten:
        """The text with names in place of ``pronouns``, and of ``descriptions`` such as *the company* if you add that.

        Only a name that is at least `min_confidence` probable is written; 0 replaces all that grammar allows.
        With `leave_named`, a mention stays if its name already stands before it in its sentence.

        >>> rewritten = corefkit.Resolver().resolve("Mary lost her keys.").rewrite()
        >>> rewritten.text, rewritten.replacements[0]["span"]
        ("Mary lost Mary's keys.", [10, 13])
        """
        call = Call(replace=replace, min_confidence=min_confidence, leave_named=leave_named)
        return Rewritten(**json.loads(call.result(self._native.rewrite(call.keywords))))

    def replace_pronouns(self) -> str:
        """The text of `rewrite`: names stand in place of those English third-person pronouns that are sure.

        >>> corefkit.Document.from_text("Ann lost her keys.").with_clusters([[(0, 0), (2, 2)]]).replace_pronouns()
        "Ann lost Ann's keys."
        """
        return self.rewrite().text

    def __eq__(self, other: object) -> bool:
        """Documents are equal if their names, texts, words and clusters are."""
        return self._identity() == other._identity() if isinstance(other, Document) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.name, self.text))

    def _identity(self) -> tuple[Any, ...]:
        return self.name, self.text, self.sentences, self.clusters

    def __getstate__(self) -> bytes:
        return self._native.to_bytes()

    def __setstate__(self, state: bytes) -> None:
        self._native = _corefkit.Document.from_bytes(state)

    def __repr__(self) -> str:
        return f"<Document {self.name!r}: {len(self.words)} words, {len(self.clusters)} clusters>"

    def _repr_html_(self) -> str:
        return self._native.html()
