"""Paths into JSON: the dotted paths that users write, exact paths of keys, and copy-on-write changes.

A user's path has one set of rules wherever it is written. `parse_path` reads it, and `locate`, `find` or
`ends_with` follows it. The `..._at` functions follow an API's own keys, exactly.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

Path = tuple[str | int, ...]
ANY = "*"
"""The step that stands for every key of an object, or every item of a list."""
MISSING: Any = object()
"""No value, which is not the same as JSON's null."""

# A word in brackets is part of its key, as in a web form's applicant[name].
_STEP = re.compile(r"""\[(-?\d{1,9}|\*)\]|\[(["'])(.*?)\2\]|(?:^|\.)([^.\[\]]+(?:\[[^\W\d][\w -]*\])*)""")


@lru_cache(maxsize=1024)
def parse_path(dotted: str) -> Path:
    """The steps of a dotted path. Raises ValueError, with advice, if it is not one.

    `a.b[0].c`, `a.b.0.c` and `$.a["b"][0].c` are one path. `$` is the whole document, and `*` any step.
    """
    text = dotted[1:] if dotted == "$" or dotted.startswith(("$.", "$[")) else dotted
    steps: list[str | int] = []
    position = 0
    while position < len(text) or not dotted:
        if not (step := _STEP.match(text, position)):
            raise ValueError("write a path with dots, such as result.decision or candidates[0].score")
        key = step[1] or step[4]
        is_index = key is not None and re.fullmatch(r"0|-?[1-9][0-9]{0,8}", key)
        steps.append(step[3] if key is None else int(key) if is_index else key)
        position = step.end()
    return tuple(steps)


def locate(
    document: Any, path: Path, opened: Callable[[str], Any] | None = None, here: Path = ()
) -> Iterator[tuple[Path, Any]]:
    """Each value that a user's path leads to, in order, with the exact path to it.

    A key matches whatever its case and spacing, unless one matches exactly. A list of one item stands for
    that item. `opened` parses a string that lies on the way, for JSON inside JSON.
    """
    if not path:
        yield here, document
        return
    step = path[0]
    if isinstance(document, str) and opened:
        document = opened(document)
    if isinstance(document, list) and len(document) == 1 and isinstance(step, str) and step != ANY:
        document, here = document[0], (*here, 0)
    for key in _keys(document, step):
        yield from locate(document[key], path[1:], opened, (*here, key))


def find(document: Any, path: Path, opened: Callable[[str], Any] | None = None) -> Any:
    """The first value that a user's path leads to, or MISSING. See `locate`."""
    return next((value for _, value in locate(document, path, opened)), MISSING)


def ends_with(keys: Sequence[str | int], path: Path) -> bool:
    """Whether a user's path, begun at any depth, leads to the field that has these keys from the root."""
    tail = keys[-len(path) :]
    return len(tail) == len(path) and all(
        step in (ANY, key) or _alike(str(step), str(key)) for step, key in zip(path, tail, strict=True)
    )


def plain_key(key: str) -> str:
    """A key without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", key).casefold()


def _alike(step: str, key: str) -> bool:
    # Without its sign, the index -1 would pass for 1.
    return step == key or (not step.startswith("-") and plain_key(step) == plain_key(key))


def _keys(holder: Any, step: str | int) -> Sequence[Any]:
    if isinstance(holder, dict):
        if str(step) in holder:
            return [str(step)]
        return list(holder) if step == ANY else [key for key in holder if _alike(str(step), key)][:1]
    if not isinstance(holder, list):
        return ()
    if isinstance(step, int):
        return [step % len(holder)] if -len(holder) <= step < len(holder) else ()
    return range(len(holder)) if step == ANY else ()


def value_at(document: Any, *path: str | int) -> Any:
    """The value at these exact keys, or None where they lead nowhere."""
    for step in path:
        if isinstance(document, dict):
            document = document.get(str(step))
        elif isinstance(document, list) and isinstance(step, int) and -len(document) <= step < len(document):
            document = document[step]
        else:
            return None
    return document


def text_at(document: Any, *path: str | int) -> str:
    value = value_at(document, *path)
    return value if isinstance(value, str) else ""


def list_at(document: Any, *path: str | int) -> list[Any]:
    value = value_at(document, *path)
    return value if isinstance(value, list) else []


def count_at(document: Any, *path: str | int) -> int | None:
    value = value_at(document, *path)
    return value if type(value) is int and 0 <= value < 2**31 else None


def with_value(document: Any, path: Path, value: Any) -> Any:
    """A copy with `value` at `path`. It shares everything else with the original."""
    if not path:
        return value
    copy = document.copy()
    step = str(path[0]) if isinstance(document, dict) else path[0]
    copy[step] = with_value(document[step], path[1:], value) if path[1:] else value
    return copy


def as_text(value: Any) -> str:
    """A string as it is, and any other value as JSON."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
