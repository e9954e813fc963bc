"""A text with names in place of pronouns."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Rewritten:
    """What `Document.rewrite` gives.

    `replacements` has every edit, as ``span, new_span, text, source, chain`` and ``confidence``. `left` is the number
    of mentions that stayed only because their names were not sure enough.
    """

    text: str
    replacements: list[dict[str, Any]]
    left: int

    def to_original(self, start: int, end: int) -> tuple[int, int]:
        """The place in the original that ``text[start:end]`` comes from. A part of a name gives the whole pronoun.

        >>> story = corefkit.Document.from_text("Ann lost her keys.").with_clusters([[(0, 0), (2, 2)]])
        >>> story.rewrite().to_original(9, 19)
        (9, 17)
        """
        edits = self.replacements
        if before := bisect_right(edits, start, key=lambda edit: edit["new_span"][0]):
            (old_start, old_end), (_, new_end) = edits[before - 1]["span"], edits[before - 1]["new_span"]
            start = old_start if start < new_end else start - new_end + old_end
        if before := bisect_left(edits, end, key=lambda edit: edit["new_span"][0]):
            (_, old_end), (_, new_end) = edits[before - 1]["span"], edits[before - 1]["new_span"]
            end = max(end, new_end) - new_end + old_end
        return start, max(start, end)
