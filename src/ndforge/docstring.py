"""The parts of an op's docstring."""

import re
from typing import NamedTuple

from ndforge.reference.core.op import Op

LIBRARIES = ("NumPy", "PyTorch", "TensorFlow")

_LABEL = re.compile(rf"^({'|'.join(LIBRARIES)}): ", re.MULTILINE)
_PEER = re.compile(
    r"(?:(?:`(?P<call>[^`]+)`|autograd|none)(?: if `(?P<condition>[^`]+)`)?\.? ?)?(?P<note>.*)"
)
_REFERS_BACK = ("It ", "Its ", "That ", "They ", "This ", "Here")


class Peer(NamedTuple):
    """A docstring's line "PyTorch: `call` if `condition`. Note", of which any part may be absent.

    Both expressions are Python, over the op's arguments. Those that neither mentions have their
    defaults. For a gradient, "autograd" in place of a call stands for that of the forward op.
    "none" says that the library has no such call.
    """

    call: str = ""
    condition: str = ""
    note: str = ""


class Docstring(NamedTuple):
    formula: str
    paragraphs: list[str]
    peers: dict[str, Peer]
    examples: str

    def on_libnd4j(self) -> list[str]:
        """The sentences that say how libnd4j differs, with any that they refer back to."""
        chosen: list[str] = []
        for paragraph in self.paragraphs:
            sentences = re.split(r"(?<=\.) (?=[A-Z`]|libnd4j)", unwrapped(paragraph))
            for k, sentence in enumerate(sentences):
                if "libnd4j" in sentence or "`execute`" in sentence:
                    start = max(k - 1, 0) if sentence.startswith(_REFERS_BACK) else k
                    chosen += sentences[start : k + 1]
        return list(dict.fromkeys(chosen))


def unwrapped(text: str) -> str:
    return " ".join(text.split())


def parsed(op: Op) -> Docstring:
    prose, prompt, examples = op.doc.partition(">>>")
    prose, *labelled = _LABEL.split(prose)
    peers = {}
    for library, text in zip(labelled[::2], labelled[1::2], strict=True):
        match = _PEER.fullmatch(unwrapped(text))
        assert match
        peers[library] = Peer(**match.groupdict(default=""))
    formula, *paragraphs = prose.strip().split("\n\n")
    return Docstring(unwrapped(formula), paragraphs, peers, prompt + examples)
