"""Turns the words after an op's name into its arguments."""

import json
import re
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ndforge.cli import array_files
from ndforge.reference.core.dtypes import as_dtype
from ndforge.reference.core.errors import INPUT_ERRORS, prefixed, suggestion
from ndforge.reference.core.op import Op
from ndforge.reference.core.parameters import read_bool, read_int, read_number

_CONSTANTS = {"true": True, "false": False, "none": None}
_OPTION = re.compile(r"-(?![\d.]|inf|nan)", re.IGNORECASE)  # and not a negative number
_FILE = re.compile(r"(?P<path>.+\.np[yz])(:(?P<member>.+))?", re.IGNORECASE | re.DOTALL)
_ITEM_READERS = {"t_args": read_number, "i_args": read_int, "b_args": read_bool, "d_args": as_dtype}


def read_value(text: str) -> Any:
    """A number, true, false, none, a list such as 0,2 or [[1,2],[3,4]], or else the text."""
    text = text.strip()
    if text.lower() in _CONSTANTS:
        return _CONSTANTS[text.lower()]
    for read in (int, float):
        try:
            return read(text)
        except ValueError:
            pass
    if not any(mark in text for mark in ",[("):
        return text
    # Quoting each item makes it JSON, and lets the items be spelt as they are alone.
    quoted = re.sub(r"[^\s,\[\]()]+", lambda item: json.dumps(item[0]), text)
    brackets = re.sub(r",\s*]", "]", f"[{quoted}]".replace("(", "[").replace(")", "]"))
    try:
        items = _read_items(json.loads(brackets))
    except (json.JSONDecodeError, RecursionError):
        return text
    return items[0] if len(items) == 1 and isinstance(items[0], list) else items


def _read_items(items: list[Any]) -> list[Any]:
    return [_read_items(item) if isinstance(item, list) else read_value(item) for item in items]


def read_list(name: str, texts: Sequence[str]) -> list[Any]:
    """One of libnd4j's argument lists, from each use of its option."""
    values = [read_value(text) for text in texts if text]
    items = [item for value in values for item in (value if isinstance(value, list) else [value])]
    try:
        return [_ITEM_READERS[name](item) for item in items]
    except INPUT_ERRORS as error:
        raise prefixed(_option(name), error) from None


def _option(name: str) -> str:
    return f"--{name.replace('_', '-')}"


class OpArguments:
    """Inputs in order, and arguments by name."""

    def __init__(self, op: Op, words: Sequence[str], other_options: Sequence[str]) -> None:
        self.op = op
        self.files: list[Path] = []
        self._inputs: list[tuple[str, Any]] = []
        """Each with its name, if it is one of several in an archive."""
        self._options: list[tuple[str, Any]] = []
        remaining = deque(words)
        while remaining:
            word = remaining.popleft()
            if _OPTION.match(word):
                self._read_option(word, remaining, other_options)
            else:
                self._read_input(word)

    def _read_input(self, word: str) -> None:
        name, equals, text = word.partition("=")
        if equals and name in self.op.parameters and not Path(word).exists():
            raise ValueError(f"there is no file {word!r}; did you mean '{_option(name)} {text}'?")
        value = word if _FILE.fullmatch(word) or Path(word).is_file() else read_value(word)
        if isinstance(value, str):
            arrays = self._load(word)
            self._inputs += [(key if len(arrays) > 1 else "", x) for key, x in arrays.items()]
        else:
            self._inputs.append(("", value))

    def _read_option(self, word: str, remaining: deque[str], others: Sequence[str]) -> None:
        option, equals, text = word.partition("=")
        name = option.removeprefix("--").replace("-", "_")
        if name not in self.op.parameters:
            own = list(map(_option, self.op.parameters))
            hint = suggestion(option, [*own, *others]) or f"; it takes {', '.join(own)}"
            raise ValueError(f"{self.op.name}: there is no option {option!r}{hint}")
        kind = self.op.parameters[name].kind
        if not equals:
            if kind.read is read_bool:
                is_spelt = bool(remaining) and remaining[0].lower() in ("true", "false", "0", "1")
                text = remaining.popleft() if is_spelt else "true"
            elif remaining and not remaining[0].startswith("--"):
                text = remaining.popleft()
            else:
                raise ValueError(f"{self.op.name}: {option} needs a value")
        if not _FILE.fullmatch(text):
            # A word may be one of the op's choices, as in --reduction none.
            value = text if repr(text) in kind.hint else read_value(text)
        elif kind.role == "tensors":
            value = list(self._load(text).values())
        elif len(arrays := self._load(text)) == 1:
            (value,) = arrays.values()
        else:
            choices = ", ".join(f"{text}:{member}" for member in arrays)
            raise ValueError(f"{option} takes one array; choose one of {choices}")
        self._options.append((name, value))

    def _load(self, word: str) -> dict[str, Any]:
        match = None if Path(word).exists() else _FILE.fullmatch(word)
        self.files.append(Path(match["path"] if match else word))
        return array_files.load(self.files[-1], match["member"] if match else None)

    def for_function(self) -> dict[str, Any]:
        parameters = self.op.parameters.values()
        slots = {p.name: p.kind.role == "tensors" for p in parameters if not p.is_keyword_only}
        return self._bind(slots, self._options, list(self.op.parameters))

    def for_libnd4j(self) -> list[Any]:
        if self._options:
            raise ValueError(
                f"{_option(self._options[0][0])} is a named argument, "
                "and cannot be mixed with libnd4j's positional ones"
            )
        slots = {name.rstrip("?*"): name[-1] == "*" for name in self.op.libnd4j.inputs.split()}
        bound = self._bind(slots, [], list(slots))
        inputs: list[Any] = []
        for name in list(slots)[: len(bound)]:
            if name not in bound:
                raise ValueError(f"{self.op.name}: the input {name!r} is missing")
            inputs += bound[name] if slots[name] else [bound[name]]
        return inputs

    def _bind(
        self, slots: dict[str, bool], options: list[tuple[str, Any]], names: list[str]
    ) -> dict[str, Any]:
        """An array that has one of `names` goes there. The others fill the free `slots` in order.

        A slot marked true takes all that are left.
        """
        named, unnamed = list(options), []
        for name, value in self._inputs:
            if name in names and not slots.get(name):
                named.append((name, value))
            else:
                unnamed.append(value)
        bound: dict[str, Any] = {}
        for name, value in named:
            if name in bound:
                raise ValueError(f"{self.op.name}: {name} is given twice")
            bound[name] = value
        for name, takes_rest in slots.items():
            if not unnamed or name in bound:
                continue
            if name not in self.op.tensors and not isinstance(unnamed[0], np.ndarray):
                # Or else the 1 of `--axis 0 1` would quietly become some other argument.
                raise ValueError(
                    f"{self.op.name}: {unnamed[0]} belongs to no option; "
                    "name each argument, and join a list with commas, as in --axis 0,1"
                )
            bound[name], unnamed = (unnamed, []) if takes_rest else (unnamed[0], unnamed[1:])
        if unnamed:
            members = ", ".join(name for name, _ in self._inputs if name)
            hint = f"; choose among {members} with FILE.npz:NAME" if members else ""
            raise ValueError(
                f"{self.op.name}: got {len(unnamed)} more than its inputs "
                f"({', '.join(slots)}){hint}"
            )
        return bound
