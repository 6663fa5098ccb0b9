"""Makes text from files and arguments safe to print."""


def one_line(text: str) -> str:
    """`text` with its lines joined, and with no character that a terminal would act on."""
    joined = " ".join(line.strip() for line in text.splitlines())
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in joined)
