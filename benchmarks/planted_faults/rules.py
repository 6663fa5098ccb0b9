"""The kinds of fault, each as a few ways to rewrite one place in a kernel's C."""

import re
from random import Random
from typing import NamedTuple

_NAME = r"(?<![\w.>\]])[A-Za-z_]\w*(?:(?:\.|->)\w+)*"
_VALUE = rf"{_NAME}(?:\[u\])?"
_ALONE = r"(?![\w.\[(]|->)"
_STRIDE = rf"(?=[\w.>-]*(?:step|stride|pitch|row|width|inner|bytes|SIZE)){_NAME}{_ALONE}"
_SUM = r"(?:sum|total|run)[\w.]*(?:\[[^]]*\][\w.]*)*"
_OPERAND = rf"(?:(?:\(v\w+\))?{_VALUE}|splat_\w+\([^()]*\))"

RULES: dict[str, list[tuple[str, str]]] = {
    "dropped tail": [
        (r"; (\w+) < ([^;&|]+); \1 \+= ([^,;()]+)", r"; \1 + (\3) <= \2; \1 += \3"),
        (r"for \(; (\w+) < [^;]+; \1\+\+", r"for (; 0; \1++"),
        (r"; (\w+) < ([^;&|]+); \1\+\+", r"; \1 < ((\2) > 4 ? (\2) & -4 : (\2)); \1++"),
        (rf"\({_NAME} < {_NAME}\)", "(0)"),
        (r"(?<!#define )\b(?:PIECES|PARTS)\(", "WHOLE_PIECES("),
    ],
    "wrong stride": [
        (rf"(\* |\+= )({_STRIDE})", rf"\g<1>{wrong}")
        for wrong in ("0", r"(\2 / 2)", r"(\2 * 2)", r"MAX(\2, -\2)")
    ],
    "off by one": [
        (r"(; \w+) < ", r"\1 <= "),
        (r"(; \w+) < ([^;&|]+);", r"\1 < (\2) - 1;"),
        (r"(for \(\w+ \w+ = )0\b", r"\g<1>1"),
        (r" ([<>])= ", r" \1 "),
        (r" [+-] 1(?![\w.])", ""),
    ],
    "narrow accumulator": [
        (r"\b(a(?:\.\w+|\d*\[u\]) \+ b(?:\.\w+|\d*\[u\]))", r"IN_FEWER_BITS(\1)"),
        (rf"\b({_SUM}) \+= ([^;,]+);", r"\1 = IN_FEWER_BITS(\1 + (\2));"),
        (r"\b(fma_\w+\(x, y, run[^;]*\));", r"IN_FEWER_BITS(\1);"),
        (r"\b(combine\(so_far[^()]*\))", r"IN_FEWER_BITS(\1)"),
    ],
    "missing shift": [
        (rf"({_VALUE}) - (?:t|in_?[a-z]*)\d*\[u\]", r"\1"),  # of the data by its peak or its mean
        (r"(\[u\]) (?:<<|>>) [\w\[\]]+", r"\1"),  # of bits
        (rf" \+ (?=[\w.>-]*(?:start|first|offset|begin|done|at\b)){_NAME}{_ALONE}(?! \*)", ""),
    ],
    "swapped operands": [
        (rf"({_VALUE}) ([-/<]) ({_VALUE}){_ALONE}", r"\3 \2 \1"),
        (rf"\b((?:select|fma)_\w+\({_OPERAND}), ({_OPERAND}), ({_OPERAND})\)", r"\1, \3, \2)"),
        (rf"(?<=\w\()({_VALUE}), ({_VALUE})\)(?! *{{)", r"\2, \1)"),
    ],
    "lost NaN": [
        (rf"CONVERT\(({_VALUE}) != \1, vbool\)", "(vbool){0}"),
        (rf"\b((?:larger|smaller)_f\d+)\(({_OPERAND}), ({_OPERAND})\)", r"\1(\3, \2)"),
        (r"\b(load_(?:one_)?b?f\d+)\(", r"NAN_AS_ZERO(\1, "),
    ],
}  # fmt: skip

_MACROS = r"""
#define WHOLE_PIECES(count, size) MAX((count) > 0, (count) / (size))
#define IN_FEWER_BITS(...) ({ __auto_type sum_ = (__VA_ARGS__); \
    EACH_LANE sum_[lane] = _Generic(sum_[0], \
    double: (float)sum_[lane], float: (_Float16)sum_[lane], default: (int16_t)sum_[lane]); sum_; })
#define NAN_AS_ZERO(load, ...) ({ __auto_type x_ = load(__VA_ARGS__); \
    (__typeof__(x_))((x_ == x_) & (__typeof__(x_ == x_))x_); })
"""


class Edit(NamedTuple):
    kind: str
    before: str
    after: str
    """The line that differs."""
    source: str


def edit(source: str, kinds: list[str], random: Random) -> Edit | None:
    """One fault: any kind that fits somewhere, then any of its rules, then any of their places."""
    lines = re.sub(r"/\*.*?\*/", "", source, flags=re.DOTALL).splitlines()
    for kind in random.sample(kinds, len(kinds)):
        for pattern, replacement in random.sample(RULES[kind], len(RULES[kind])):
            places = [
                (k, match) for k, line in enumerate(lines) for match in re.finditer(pattern, line)
            ]
            if places:
                k, match = random.choice(places)
                before = lines[k]
                lines[k] = (
                    before[: match.start()] + match.expand(replacement) + before[match.end() :]
                )
                return Edit(kind, before.strip(), lines[k].strip(), _MACROS + "\n".join(lines))
    return None
