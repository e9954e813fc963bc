"""Read, convert, analyse, resolve and score coreference corpora.

A *source* is a path, a list of paths, an iterable of `Document`s or, with ``text_column``, a frame of texts.
Keywords are the options of the command line, with ``_`` for ``-``; ``--from`` is ``from_format``.
Long calls also take ``threads``, and ``progress``: `False`, `True`, or a function of a label, a count and a total.

>>> import corefkit
>>> document = corefkit.Resolver().resolve("Mary lost her keys.")
>>> document.replace_pronouns()
"Mary lost Mary's keys."
"""

from . import _corefkit
from ._answers import challenge, entities, quotations
from ._commands import evaluate_annotator, lexicon, schema, show, split, study, train_annotator, validate
from ._corpora import annotate, convert, perturb, read, stats, tokens, write
from ._diagnosis import agree, diagnose, errors, report
from ._document import Document
from ._errors import CorefkitWarning, Error, UsageError
from ._mining import Patterns, mine, patterns
from ._resolving import Resolver, decode, resolve, train
from ._rewriting import Rewritten
from ._scoring import Scorer, compare, score
from ._tables import feature_registry, features, iter_features, mentions, overlap

__version__ = _corefkit.VERSION

__all__ = [
    "CorefkitWarning",
    "Document",
    "Error",
    "Patterns",
    "Resolver",
    "Rewritten",
    "Scorer",
    "UsageError",
    "agree",
    "annotate",
    "challenge",
    "compare",
    "convert",
    "decode",
    "diagnose",
    "entities",
    "errors",
    "evaluate_annotator",
    "feature_registry",
    "features",
    "iter_features",
    "lexicon",
    "mentions",
    "mine",
    "overlap",
    "patterns",
    "perturb",
    "quotations",
    "read",
    "report",
    "resolve",
    "schema",
    "score",
    "show",
    "split",
    "stats",
    "study",
    "tokens",
    "train",
    "train_annotator",
    "validate",
    "write",
]

# Tracebacks and pickles then name the classes as users import them.
for _class in (CorefkitWarning, Document, Error, Patterns, Resolver, Rewritten, Scorer, UsageError):
    _class.__module__ = __name__
