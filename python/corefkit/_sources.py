"""What users give, as the native module takes it; and its tables, as users get them."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from . import _corefkit
from ._call import Call
from ._document import Document
from ._errors import UsageError, expecting

if TYPE_CHECKING:
    import polars as pl


class Frame(Protocol):
    """A table of polars, pandas, pyarrow or any other library with Arrow's stream interface."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


Path: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = Path | Document | Iterable[Path] | Iterable[Document] | Frame
Table: TypeAlias = Path | Frame
Tables: TypeAlias = Table | Iterable[Table] | None

_PATHS = (str, bytes, os.PathLike)
_SOURCES = "a source is a path, a list of paths, an iterable of Documents, or a frame of texts"


def path(value: Path) -> str:
    with expecting("give a path"):
        text = os.fsdecode(value)
        os.fsencode(text)
    return text


def source(call: Call, value: Any) -> _corefkit.Source:
    """Documents in a list can be read twice; those of an iterator are taken only as they are needed."""
    if isinstance(value, (*_PATHS, Document)):
        value = [value]
    if is_frame(value):
        return table(value)
    if isinstance(value, Mapping) or not isinstance(value, Iterable):
        raise UsageError(f"{_SOURCES}, not {type(value).__name__}")
    is_list = isinstance(value, list | tuple)
    first, items = peek(value)
    if first and isinstance(first[0], _PATHS):
        return _corefkit.Source.paths([_path_and_no_text(item) for item in items])
    documents = map(_native, items)
    return _corefkit.Source.documents(list(documents)) if is_list else call.feed(documents, are_texts=False)


def optional_source(call: Call, value: Source | None) -> _corefkit.Source | None:
    return None if value is None else source(call, value)


def unless_empty(value: Any) -> Any:
    """The source, or `None` for an iterable that has nothing."""
    if isinstance(value, (*_PATHS, Mapping)) or is_frame(value) or not isinstance(value, Iterable):
        return value if value is not None else source(Call(), value)
    first, items = peek(value)
    if not first:
        return None
    return value if isinstance(value, list | tuple) else items


def peek(values: Iterable[Any]) -> tuple[list[Any], Iterator[Any]]:
    """A list of the first value, if there is one, and all values."""
    rest = iter(values)
    for first in rest:
        return [first], chain([first], rest)
    return [], rest


def table(value: Any) -> _corefkit.Source:
    if isinstance(value, _PATHS):
        return _corefkit.Source.paths([path(os.fsdecode(value))])
    if not is_frame(value):
        raise UsageError(f"a table is a frame or a path, not {type(value).__name__}")
    with expecting("this frame cannot be read through Arrow"):
        return _corefkit.Source.table(value.collect() if _is_lazy(value) else value)


def tables(value: Tables) -> list[_corefkit.Source]:
    if value is None:
        return []
    return [table(one) for one in value] if isinstance(value, list | tuple) else [table(value)]


def with_names(extra: Tables, names: Table | None) -> tuple[list[_corefkit.Source], _corefkit.Source | None]:
    return tables(extra), None if names is None else table(names)


def cell_text(cell: Any) -> Any:
    """A cell of pyarrow as its string, and a missing value of any library as the empty text."""
    cell = cell.as_py() if hasattr(cell, "as_py") else cell
    is_missing = cell is None or type(cell).__name__ == "NAType" or (isinstance(cell, float) and math.isnan(cell))
    return "" if is_missing else cell


def frame(batch: _corefkit.Batch) -> pl.DataFrame:
    import polars as pl

    table, labels = pl.DataFrame(batch), dict(batch.labels)
    unsigned: dict[object, Any] = {pl.Int8: pl.UInt8, pl.Int16: pl.UInt16, pl.Int32: pl.UInt32}

    def texts(name: str) -> pl.Series:
        return pl.Series(name, labels[name], dtype=pl.Categorical)

    def codes(name: str) -> pl.Series:
        # Signed codes would be searched for negative ones, which doubles the time.
        return table[name].cast(unsigned[table[name].dtype.base_type()], wrap_numerical=True)

    if _is_forked:
        return pl.DataFrame(
            [texts(name).gather(codes(name)) if name in labels else table[name] for name in table.columns]
        )
    return table.with_columns(pl.lit(texts(name)).gather(pl.lit(codes(name))) for name in labels)


def stacked(batches: Iterable[_corefkit.Batch]) -> pl.DataFrame:
    import polars as pl

    whole, *others = map(frame, batches)
    for other in others:
        whole.vstack(other, in_place=True)
    # A frame of several chunks would need polars' threads to be pickled, as a worker's result is.
    return pl.DataFrame([column.rechunk() for column in whole.get_columns()]) if _is_forked else whole


def _note_fork() -> None:
    global _is_forked
    _is_forked = True


# A forked process has none of polars' threads and would wait for them for ever, so it works column by column.
_is_forked = False
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_note_fork)


def is_frame(value: object) -> bool:
    # A single column has the interface too, but is a list of paths.
    is_column = getattr(value, "ndim", 2) == 1 or type(value).__name__ in ("Series", "ChunkedArray")
    return _is_lazy(value) or (hasattr(value, "__arrow_c_stream__") and not is_column)


def _is_lazy(value: object) -> bool:
    return type(value).__name__ == "LazyFrame"


def _path_and_no_text(value: Any) -> str:
    text = path(value)
    if isinstance(value, str) and " " in text and text.rstrip()[-1:] in ".!?\"'" and not os.path.lexists(text):
        raise UsageError(
            f"there is no file {text[:60]!r}; for texts, use Document.from_text, Resolver.resolve or resolve_texts"
        )
    return text


def _native(document: object) -> _corefkit.Document:
    if not isinstance(document, Document):
        raise UsageError(f"{_SOURCES}; this one holds {type(document).__name__}")
    return document._native
