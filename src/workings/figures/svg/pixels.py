"""Rasterise artists that are too heavy as shapes. The pixels follow the colour scheme too."""

import base64
import io
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.transforms import Affine2D
from PIL import Image, WebPImagePlugin  # noqa: F401  (Spares Pillow loading every format.)

from workings.figures.svg import colours
from workings.figures.svg.colours import Role
from workings.figures.svg.document import Document
from workings.figures.svg.geometry import number

DENSITY = 2  # Pixels to the unit.
_GOOD_BYTES = 14_000
_SHRINKS = (1, 0.7, 0.5)
_STRETCH = ' preserveAspectRatio="none"'

# How a picture of many colours changes in the dark scheme, as a matrix on red, green and blue.
_KEPT, _LIFT = number(1 - colours.LIFT, 2), colours.LIFT
_IN_DARK = {
    Role.SCALE: f"{_KEPT} 0 0 0 {_LIFT} 0 {_KEPT} 0 0 {_LIFT} 0 0 {_KEPT} 0 {_LIFT}",
    # Each channel gains 0.9, less 1.6 times the luminance: black turns light and hues stay.
    Role.FREE: ".66 -1.144 -.116 0 .9 -.34 -.144 -.116 0 .9 -.34 -1.144 .884 0 .9",
}


class Layer:
    """A transparent image. If it has one colour only, it is written as a mask over that colour."""

    def __init__(self, size: tuple[float, float], role: Role, clip: str) -> None:
        width, height = (int(side * DENSITY) + 1 for side in size)
        # Lines are drawn finer than their width, since pixels, unlike strokes, grow with the page.
        dpi = 72 * DENSITY * 0.75
        self.agg: Any = RendererAgg(width, height, dpi)  # type: ignore[no-untyped-call]
        self.zoom = Affine2D().scale(DENSITY)
        self.role, self.clip = role, clip
        self.colours: set[str] = set()

    def pen(self, gc: Any) -> Any:
        pen = self.agg.new_gc()
        pen.copy_properties(gc)
        pen.set_clip_path(None)
        if (rectangle := gc.get_clip_rectangle()) is not None:
            pen.set_clip_rectangle(rectangle.transformed(self.zoom))
        return pen

    def write(self, document: Document) -> None:
        pixels = np.asarray(self.agg.buffer_rgba())
        if not (bounds := Image.fromarray(pixels[..., 3]).getbbox()):
            return
        left, top, right, bottom = bounds
        corner = left / DENSITY, (len(pixels) - bottom) / DENSITY
        pixels = pixels[top:bottom, left:right]
        if len(self.colours) != 1:
            write_image(document, pixels, corner, self.role, self.clip)
            return
        place = _place(document, pixels, corner)
        stencil = f'><image {place} href="{_stencil(pixels[..., 3])}"{_STRETCH}/></mask>'
        element = f'<rect {place} mask="url(#{document.define("mask", stencil)})"/>'
        document.add(element, f"fill:{colours.css(next(iter(self.colours)), self.role)}", self.clip)


def write_image(
    document: Document, pixels: Any, corner: tuple[float, float], role: Role, clip: str
) -> None:
    """Place rows of RGBA pixels, top row first, by their lower left corner."""
    picture = Image.fromarray(np.ascontiguousarray(pixels))
    address = _address(picture, lossless=True, quality=20, method=1)
    for shrink in _SHRINKS:
        if len(address) < _GOOD_BYTES * (1 if shrink == 1 else 2):
            break
        lossy = _address(_resized(picture, shrink), quality=70, alpha_quality=20, method=2)
        address = min(address, lossy, key=len)
    element = f'<image {_place(document, pixels, corner)} href="{address}"{_STRETCH}'
    if role in _IN_DARK:
        matrix = f'<feColorMatrix values="{_IN_DARK[role]} 0 0 0 1 0"/>'
        name = document.define("filter", f' color-interpolation-filters="sRGB">{matrix}</filter>')
        element += f' style="--wk-in-dark:url(#{name})"'
    document.add(f"{element}/>", clip=clip)


def _place(document: Document, pixels: Any, corner: tuple[float, float]) -> str:
    height, width = (side / DENSITY for side in pixels.shape[:2])
    x, y = number(corner[0]), number(document.height - corner[1] - height)
    return f'x="{x}" y="{y}" width="{number(width)}" height="{number(height)}"'


def _stencil(coverage: Any) -> str:
    """Coverage as shades of grey, in fewer pixels if need be.

    The shades are closer together at the faint end, so that a lone pale point is kept.
    """
    picture = Image.fromarray(np.ascontiguousarray(coverage))
    shades = [round(255 * (round(8 * (level / 255) ** 0.5) / 8) ** 2) for level in range(256)]
    for shrink in _SHRINKS:
        smaller = _resized(picture, shrink).point(shades)
        address = _address(smaller, lossless=True, quality=20, method=1)
        if len(address) < 1.5 * _GOOD_BYTES:
            break
    return address


def _resized(picture: Image.Image, shrink: float) -> Image.Image:
    size = (max(round(picture.width * shrink), 1), max(round(picture.height * shrink), 1))
    return picture.resize(size, Image.Resampling.BOX)


def _address(picture: Image.Image, **options: Any) -> str:
    picture.save(file := io.BytesIO(), "webp", **options)
    return "data:image/webp;base64," + base64.b64encode(file.getvalue()).decode()
