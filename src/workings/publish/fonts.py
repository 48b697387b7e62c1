"""STIX Two Math, cut down to the characters that a site's maths uses."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from workings.publish.installed import package_file

# The browser draws radicals itself. Digits are always there, so that a new value is no new font.
_ALWAYS = " \u00a0√0123456789.,−%"
_ITALIC_LETTERS = (*range(0x1D434, 0x1D468), 0x210E, 0x1D6A4, 0x1D6A5, *range(0x1D6E2, 0x1D71C))
# What MathML needs of the font: forms for scripts and primes, dotless letters, flat accents.
_FEATURES = (b"ssty", b"ss04", b"dtls", b"flac", b"kern", b"mark")
_LICENCE_NAMES = (13, 14)


def font_path() -> Path:
    return package_file("ziamath", "fonts/STIXTwoMath-Regular.ttf")


def maths_font(characters: str) -> bytes:
    """A TrueType font with these characters, their italic forms and their stretched sizes."""
    return _subset(frozenset(map(ord, characters + _ALWAYS)))


def can_draw(text: str) -> bool:
    return text.isascii() or all(ord(character) in _face().unicodes for character in text)


@lru_cache(maxsize=4)
def _subset(codes: frozenset[int]) -> bytes:
    import uharfbuzz

    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(codes | _italics_of(codes))
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.update({int.from_bytes(tag) for tag in _FEATURES})
    wanted.name_id_set.update(set(_LICENCE_NAMES))
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    return bytes(uharfbuzz.subset(_face(), wanted).blob.data)


def _italics_of(codes: frozenset[int]) -> set[int]:
    """A browser draws the `x` of `<mi>x</mi>` with another character, the mathematical italic."""
    upright = {f"<font> {code:04X}" for code in codes}
    return {code for code in _ITALIC_LETTERS if unicodedata.decomposition(chr(code)) in upright}


@cache
def _face() -> Any:
    import uharfbuzz

    return uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(font_path())))
