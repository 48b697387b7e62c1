"""Gather an essay's drawings and images as files that a converter can read."""

import base64
import html
import posixpath
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes, urlsplit

from workings.figures.palette import SCHEMES
from workings.problems import Refusal
from workings.publish.installed import package_file

# The width of the text, in CSS pixels. A drawing is laid out for a phone and grows to this.
_WIDTH = 500
_TEXT_SIZE = 12
_DOTS_PER_INCH = 200
_SANS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans'"
_PIXEL_FORMATS = (".png", ".jpg", ".jpeg", ".gif")


def font_folders() -> list[str]:
    """matplotlib's fonts stand in for a sans-serif face on a machine that has none."""
    return [str(package_file("matplotlib", "mpl-data/fonts/ttf"))]


@dataclass
class Pictures:
    """Writes a page's pictures to `folder`. Word and mail programs need pixels; a PDF does not."""

    folder: Path
    docs: Path
    page_url: str
    as_pixels: bool
    _count: int = 0

    def draw(self, svg: str) -> dict[str, str]:
        """Save an inline drawing, and give the attributes of the `<img>` that shows it."""
        label = re.match(r'<svg[^>]* aria-label="([^"]*)"', svg)
        standalone, width = _standalone(svg)
        file = self._save(standalone.encode(), ".svg")
        return {"src": file, "alt": html.unescape(label[1]) if label else "", "width": str(width)}

    def copy(self, source: str) -> dict[str, str]:
        address = urlsplit(source)
        if inline := re.fullmatch(r"data:image/(\w+)[^,]*?(;base64)?,(.*)", source, re.DOTALL):
            data = base64.b64decode(inline[3]) if inline[2] else unquote_to_bytes(inline[3])
            return {"src": self._save(data, f".{inline[1]}")}
        page_folder = posixpath.dirname(self.page_url)
        path = posixpath.normpath(posixpath.join(page_folder, unquote(address.path)))
        file = self.docs / path.lstrip("/")
        if address.netloc or path.startswith("..") or not file.is_file():
            raise Refusal(
                f"the picture `{source}` is not a file under docs/, so it cannot go into one "
                "self-contained file.\nSave it there, and link to that copy."
            )
        return {"src": self._save(file.read_bytes(), file.suffix.lower())}

    def _save(self, content: bytes, suffix: str) -> str:
        self._count += 1
        file = self.folder / f"picture-{self._count}{suffix}"
        file.write_bytes(content)
        return _as_png(file).name if self.as_pixels and suffix not in _PIXEL_FORMATS else file.name


def _as_png(file: Path) -> Path:
    import typst

    source = file.with_suffix(".typ")
    source.write_text(f'#set page(width: auto, height: auto, margin: 0pt)\n#image("{file.name}")')
    png = file.with_suffix(".png")
    try:
        typst.compile(str(source), str(png), font_paths=font_folders(), ppi=_DOTS_PER_INCH)
    except typst.TypstError as error:
        raise Refusal(f"a picture of this essay cannot be converted: {error}") from None
    return png


def _standalone(svg: str) -> tuple[str, int]:
    """A drawing in the light scheme, with what the page's stylesheet would add; and its width."""
    opening, _, body = svg.partition(">")
    box = re.search(r'viewBox="([^"]*)"', opening)
    sides = dict(re.findall(r' (width|height)="([\d.]+)(?:px)?"', opening))
    typed = (sides.get("width", _WIDTH), sides.get("height", _WIDTH))
    drawn, height = map(float, box[1].replace(",", " ").split()[2:] if box else typed)
    widest = re.search(r"--wk-widest:([\d.]+)", opening)
    width = round(min(_WIDTH, float(widest[1]) if widest else drawn))
    style = ""
    if widest:
        # Text and lines keep their size while the drawing grows, as they do on a wide page.
        shrink = 1.0 if "--wk-shrink:1" in opening else min(1.0, 1.1 * drawn / width)
        body = _in_light_colours(_shrunk(body, shrink))
        style = f"font-family:{_SANS};font-size:{_TEXT_SIZE * shrink}px;stroke-linejoin:round"
        style += f";stroke-width:{shrink}"
    else:
        body = body.replace("sans-serif", _SANS.replace("'", "") + ", sans-serif")
    opening = re.sub(r' (?:style|width|height|xmlns)="[^"]*"', "", opening)
    size = f'width="{width}" height="{width * height / drawn:.1f}"'
    return f'{opening} xmlns="http://www.w3.org/2000/svg" {size} style="{style}">{body}', width


def _shrunk(body: str, shrink: float) -> str:
    def about(origin: re.Match[str]) -> str:
        x, y = (float(part) * (1 - shrink) for part in origin.groups())
        return f'transform="matrix({shrink} 0 0 {shrink} {x} {y})"'

    body = re.sub(r'class="wk-shrinks" style="transform-origin:(\S+)px (\S+)px"', about, body)
    body = body.replace('class="wk-dot"', f'transform="scale({0.4 + 0.6 * shrink})"')
    body = body.replace("<text", '<text xml:space="preserve"')
    return re.sub(r"stroke-width:([\d.]+)", lambda m: f"stroke-width:{float(m[1]) * shrink}", body)


def _in_light_colours(body: str) -> str:
    body = re.sub(r"color-mix\(in srgb,(#\w+),#\w+ var\(--wk-night\)\)", r"\1", body)
    light = {name: colours[0] for name, colours in SCHEMES.items()} | {"paper": "#fff"}
    return re.sub(r"var\(--wk-(\w+)\)", lambda name: light[name[1]], body)
