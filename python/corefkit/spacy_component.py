"""The spaCy component ``corefkit``. spaCy finds it by its entry point, so nothing has to import this module.

>>> import spacy
>>> nlp = spacy.blank("en")
>>> _ = nlp.add_pipe("corefkit")
>>> doc = nlp("Mary said that she was late.")
>>> list(doc.spans["coref_clusters_1"])
[Mary, she]
>>> doc._.resolved_text, doc.spans["coref_clusters_1"].attrs["name"]
('Mary said that Mary was late.', 'Mary')
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby, islice

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup, Token

from ._document import Document
from ._resolving import Resolver

if not Doc.has_extension("resolved_text"):
    Doc.set_extension("resolved_text", default=None)


class Component:
    """Writes each entity's mentions to ``doc.spans[f"{prefix}_1"]`` and so on, and sets ``doc._.resolved_text``.

    A group's ``attrs`` have the entity's ``name``, and the ``confidence`` of each of its mentions.
    """

    def __init__(self, model: str | None, prefix: str, singletons: str) -> None:
        self.resolver = Resolver(model)
        self.prefix = prefix
        self.singletons = singletons

    def __call__(self, doc: Doc) -> Doc:
        """Resolve one document."""
        sentences = _sentences(doc)
        return self._mark(doc, sentences, self.resolver.resolve(_document(doc, sentences), singletons=self.singletons))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        """Resolve each batch of documents on all cores."""
        rest = iter(docs)
        while batch := list(islice(rest, batch_size)):
            sentences = [_sentences(doc) for doc in batch]
            resolved = self.resolver.resolve_all(
                map(_document, batch, sentences), singletons=self.singletons, progress=False
            )
            yield from map(self._mark, batch, sentences, list(resolved))

    def _mark(self, doc: Doc, sentences: list[list[Token]], resolved: Document) -> Doc:
        for key in [key for key in doc.spans if key.startswith(f"{self.prefix}_")]:
            if key.removeprefix(f"{self.prefix}_").isdigit():
                del doc.spans[key]
        places = [token.i for sentence in sentences for token in sentence]
        confidence = resolved.confidence
        for number, (cluster, name) in enumerate(zip(resolved.clusters, resolved.names, strict=True)):
            spans = [doc[places[first] : places[last] + 1] for first, last in cluster]
            attrs = {"name": name, "confidence": confidence and confidence[number]}
            doc.spans[f"{self.prefix}_{number + 1}"] = SpanGroup(doc, spans=spans, attrs=attrs)
        doc._.resolved_text = resolved.rewrite().text
        return doc


@Language.factory(
    "corefkit", default_config={"model": None, "prefix": "coref_clusters", "singletons": "drop"}, assigns=["doc.spans"]
)
def make_component(nlp: Language, name: str, model: str | None, prefix: str, singletons: str) -> Component:
    """`model` and `singletons` are as for `corefkit.Resolver`, and `prefix` starts the keys of ``doc.spans``."""
    return Component(model, prefix, singletons)


def _sentences(doc: Doc) -> list[list[Token]]:
    """The tokens that are not white space: in spaCy's sentences or, if it has none, in corefkit's."""
    if doc.has_annotation("SENT_START"):
        starts = [sentence.start_char for sentence in doc.sents]
    else:
        split = Document.from_text(doc.text)
        offsets = split.word_offsets
        starts = [offsets[first][0] for first in accumulate(map(len, split.sentences[:-1]))]
    words = (token for token in doc if not token.is_space)
    return [list(tokens) for _, tokens in groupby(words, lambda token: bisect_right(starts, token.idx))]


def _document(doc: Doc, sentences: list[list[Token]]) -> Document:
    # spaCy's `xx` is any language.
    language = None if doc.lang_ in ("xx", "") else doc.lang_
    words = Document([[token.text for token in sentence] for sentence in sentences], language=language)
    offsets = [[token.idx, token.idx + len(token)] for sentence in sentences for token in sentence]
    return Document._of(words._native.with_text(doc.text, offsets))
