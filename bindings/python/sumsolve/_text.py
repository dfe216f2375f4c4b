"""Keeps users' text inert."""

import html


def printable(text: str) -> str:
    """`text` with its control characters written out, as in `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in text)


def markup(text: str) -> str:
    """`text` as the content of an HTML or SVG element.

    Notebooks typeset what stands between dollar signs, except in `<code>` or an SVG, so use it only there.
    """
    return html.escape(printable(text))
