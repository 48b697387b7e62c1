"""Draw a Mermaid diagram during the build, once for each colour scheme. Readers load no script."""

import json
import re

from workings.problems import Refusal

_MOST_CHARACTERS = 50_000
_SCHEMES = {"light": "neutral", "dark": "dark"}
_OWN_THEME = re.compile(r"""\btheme["']?\s*:\s*["']?(\w+)""")
# mmdr would silently leave out images, icons and maths.
_UNDRAWN = re.compile(r"<img\b|\bimg\s*:|\bfa[bklrs]?:fa-[\w-]+|\$\$.*?\$\$")
# On a narrow page a diagram shrinks to this share of its width, and then scrolls.
_SMALLEST = 0.7


def diagram(source: str, name: str) -> str:
    """`name` starts each id in the pictures, and is unique on the page."""
    if len(source) > _MOST_CHARACTERS:
        raise Refusal(
            f"this diagram is past the limit of {_MOST_CHARACTERS:,} characters.\nSplit it."
        )
    if undrawn := _UNDRAWN.search(source):
        raise Refusal(
            f"a diagram cannot hold images, icons or maths, as `{undrawn[0]}` is.\nUse plain text."
        )
    if own := _OWN_THEME.search(source):
        paper = "dark" if "dark" in own[1] else "light"
        pictures = f'<div data-paper="{paper}">{_svg(source, name)}</div>'
    else:
        # The dark picture is hidden without the stylesheet too, as in a feed.
        pictures = "".join(
            f'<div data-scheme="{scheme}"{" hidden" if scheme == "dark" else ""}>'
            f"{_svg(_themed(source, theme), f'{name}-{scheme}')}</div>"
            for scheme, theme in _SCHEMES.items()
        )
    return f'<div class="wk-diagram wk-scroll" tabindex="0">{pictures}</div>'


def _themed(source: str, theme: str) -> str:
    """The source with a setting of its theme, which goes after any front matter."""
    start = found.end() if (found := re.match(r"(?s)\s*---\n.*?\n---\s*\n", source)) else 0
    look = {} if re.search(r"""\blook["']?\s*:""", source) else {"look": "classic"}
    setting = f"%%{{init: {json.dumps({'theme': theme, **look})}}}%%\n"
    return source[:start] + setting + source[start:]


def _svg(source: str, name: str) -> str:
    import mmdr

    try:
        svg = mmdr.render(source).svg()
    except ValueError as error:
        raise Refusal(f"this Mermaid diagram cannot be drawn.\n{error}") from None
    # The picture's id, which its styles and its other ids start with, is always "merman".
    svg = re.sub(r'(?<=[#"])merman(?!-foreignobject)', name, svg)
    return re.sub(
        r"max-width: ?([\d.]+)px",
        lambda found: f"{found[0]};min-width:{float(found[1]) * _SMALLEST:.0f}px",
        svg,
        count=1,
    )
