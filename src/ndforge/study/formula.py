"""Writes a history as a few equations, the result's first."""

from collections import Counter, deque
from collections.abc import Sequence

from ndforge.reference.core.history import Remembered, value_of
from ndforge.reference.core.tensor import Index, Number
from ndforge.study.graph import arithmetic, steps_behind, unsteered

# How tightly each operator binds, as in Python.
_COMPARISON, _SUM, _PRODUCT, _SIGN, _ATOM = 0, 5, 6, 7, 8
_INFIX = {
    "less": ("<", _COMPARISON),
    "less_equal": ("<=", _COMPARISON),
    "equal": ("==", _COMPARISON),
    "not_equal": ("!=", _COMPARISON),
    "or": ("|", 1),
    "xor": ("^", 2),
    "and": ("&", 3),
    "shift_left": ("<<", 4),
    "shift_right": (">>", 4),
    "add": ("+", _SUM),
    "subtract": ("-", _SUM),
    "total": ("+", _SUM),
    "extend_total": ("+", _SUM),
    "multiply": ("*", _PRODUCT),
    "product": ("*", _PRODUCT),
    "divide": ("/", _PRODUCT),
    "floor_divide": ("//", _PRODUCT),
    "remainder": ("%", _PRODUCT),
}
_PREFIX = {"negative": "-", "invert": "~"}
_SPELLING = {"absolute": "abs", "maximum": "max", "minimum": "min"}
_WIDEST_INLINE = 32
"""A part of an equation that is about this many characters long gets an equation of its own."""


def element_name(name: str, at: Index) -> str:
    return f"{name}[{', '.join(map(str, at))}]" if at else name


def number_text(value: Number) -> str:
    return str(value) if isinstance(value, int) else f"{float(value):.7g}"


def abbreviated(items: Sequence[Number], most: int) -> list[Number]:
    """The first few, a note of how many are left out, and the last."""
    if len(items) <= most:
        return list(items)
    shown = max(most - 2, 1)
    return [*items[:shown], f"... {len(items) - shown - 1:,} more ...", items[-1]]


class Formula:
    """Steps that are used twice, or are long, are named t1, t2... in order of appearance."""

    def __init__(self, root: Number, terms: int) -> None:
        self._root, self._terms = unsteered(root), terms
        steps = list(steps_behind(self._root, arithmetic))
        self._uses = Counter(id(operand) for step in steps for operand in arithmetic(step))
        self._widths: dict[int, int] = {}
        for step in steps:
            self._widths[id(step)] = self._width(step)
        self._names: dict[int, str] = {}
        self._unwritten: deque[Remembered] = deque()

    def equations(self, result: str, most: int) -> list[str]:
        lines = [f"{result} = {self._text(self._root, is_spelled_out=True)[0]}"]
        while self._unwritten and len(lines) < most:
            step = self._unwritten.popleft()
            text = self._text(step, is_spelled_out=True)[0]
            lines.append(f"{self._names[id(step)]} = {text} = {number_text(step.value)}")
        if self._unwritten:
            rest = [f"{self._names[id(x)]} = {number_text(x.value)}" for x in self._unwritten]
            lines.append(f"{', '.join(abbreviated(rest, 6))}, by steps that are not shown")
        return lines

    def _width(self, step: Remembered) -> int:
        if step.origin:
            return len(element_name(step.origin.name, step.origin.at))
        parts = [self._widths[id(x)] if self._is_inline(x) else 2 for x in arithmetic(step)]
        is_operator = step.function in _INFIX or step.function in _PREFIX
        return sum(parts) + 3 * (len(parts) - 1) + (1 if is_operator else len(step.function) + 2)

    def _is_inline(self, number: Number) -> bool:
        if not isinstance(number, Remembered):
            return False
        is_short = self._uses[id(number)] == 1 and self._widths[id(number)] <= _WIDEST_INLINE
        return is_short or number.origin is not None

    def _text(self, number: Number, is_spelled_out: bool = False) -> tuple[str, int]:
        """Its text, and how tightly that binds. Only short steps nest, so this stays shallow."""
        if isinstance(number, str):
            return number, _ATOM
        if not isinstance(number, Remembered):
            return number_text(number), _SIGN if number < 0 else _ATOM
        if number.origin:
            return element_name(number.origin.name, number.origin.at), _ATOM
        if not is_spelled_out and not self._is_inline(number):
            if id(number) not in self._names:
                self._names[id(number)] = f"t{len(self._names) + 1}"
                self._unwritten.append(number)
            return self._names[id(number)], _ATOM
        function, operands = number.function, self._shown_operands(number)
        if function in _PREFIX:
            return _PREFIX[function] + self._bracketed(operands[0], _ATOM), _SIGN
        if function not in _INFIX:
            listed = ", ".join(self._text(operand)[0] for operand in operands)
            return f"{_SPELLING.get(function, function)}({listed})", _ATOM
        symbol, binding = _INFIX[function]
        first = self._bracketed(operands[0], max(binding, _COMPARISON + 1))
        others = [self._bracketed(operand, binding + 1) for operand in operands[1:]]
        return f" {symbol} ".join([first, *others]), binding

    def _bracketed(self, number: Number, binding: int) -> str:
        text, own = self._text(number)
        return text if own >= binding else f"({text})"

    def _shown_operands(self, step: Remembered) -> list[Number]:
        operands = [unsteered(operand) for operand in step.operands]
        if step.function == "where":
            untaken = 2 if value_of(operands[0]) else 1
            if isinstance(operands[untaken], Remembered):
                operands[untaken] = "_"
            return operands
        if step.function == "extend_total":
            operands = _running_terms(step)
        return abbreviated(operands, self._terms)


def _running_terms(total: Number) -> list[Number]:
    terms = []
    while isinstance(total, Remembered) and total.function == "extend_total":
        total, term = map(unsteered, total.operands)
        terms.append(term)
    if isinstance(total, Remembered) or total != 0:
        terms.append(total)
    return terms[::-1]
