"""Record one artist. Most draw themselves; those that a font would move are described instead."""

from typing import Any

import numpy as np
from matplotlib import collections, contour, image, offsetbox, table
from matplotlib.artist import Artist
from matplotlib.colors import Normalize
from matplotlib.legend import Legend
from matplotlib.patches import Patch
from matplotlib.text import Annotation, Text

from workings.figures import matplotlib_private as private
from workings.figures.look.recorder import Geometry, Recorder
from workings.figures.parts import anchor_of

_PLAIN_IMAGES = (image.AxesImage, image.FigureImage, image.BboxImage)


def record_artist(recorder: Recorder, artist: Any, *, aligned: bool = True) -> None:
    """With `aligned=False`, the alignment of a text is left out."""
    if not artist.get_visible():
        return
    if isinstance(artist, Text):
        _record_text(recorder, artist, aligned)
    elif isinstance(artist, Legend | offsetbox.OffsetBox | offsetbox.AnnotationBbox | table.Table):
        _record_box(recorder, artist)
    elif type(artist) in _PLAIN_IMAGES:
        _record_image(recorder, artist)
    elif isinstance(artist, collections.Collection):
        _record_collection(recorder, artist)
    else:
        artist.draw(recorder)


def record_text_style(recorder: Recorder, text: Any) -> None:
    recorder.note("text", text.get_fontsize(), str(text.get_fontweight()), text.get_fontstyle())
    recorder.note_colour(text.get_color(), text.get_alpha())
    for effect in text.get_path_effects():
        recorder.note("text", type(effect).__name__)
    if frame := text.get_bbox_patch():
        record_patch_style(recorder, frame)


def record_patch_style(recorder: Recorder, patch: Any) -> None:
    if patch.get_visible():
        recorder.note_colour(patch.get_facecolor())
        recorder.note_colour(patch.get_edgecolor())
        recorder.note("sizes", patch.get_linewidth(), str(patch.get_linestyle()), patch.get_hatch())
        for name in ("get_boxstyle", "get_arrowstyle", "get_connectionstyle"):
            if style := getattr(patch, name, lambda: None)():
                _record_settings(recorder, style)


def _record_settings(recorder: Recorder, style: object) -> None:
    recorder.note("sizes", type(style).__name__)
    for name, value in sorted(vars(style).items()):
        if not name.startswith("_") and isinstance(value, int | float):
            recorder.note("sizes", 10.0 * value)


def _record_text(recorder: Recorder, text: Any, aligned: bool) -> None:
    arrow = getattr(text, "arrow_patch", None)
    if not (text.get_text() or arrow):
        return
    record_text_style(recorder, text)
    recorder.note("text", text.get_text(), _turn(text.get_rotation()))
    if aligned:
        recorder.note("text", text.get_ha(), text.get_va())
    if isinstance(text, Annotation):
        _record_anchors(recorder, text, text.xyann, text.anncoords)
    elif recorder.geometry is Geometry.PLACED:
        recorder.note("shapes", anchor_of(text))
        if hasattr(text, "get_position_3d"):
            recorder.note("shapes", np.append(text.get_position_3d(), 1) @ text.axes.M.T * 100)


def _turn(degrees: float) -> Any:
    """An angle as a point on a circle, so that 0° and 359.999° are close."""
    return 50 * np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def _record_anchors(recorder: Recorder, annotation: Any, place: Any, system: Any) -> None:
    """The point that an annotation is about, its own place, and the arrow between them."""
    beside_text = False
    for point, coordinates in ((annotation.xy, annotation.xycoords), (place, system)):
        parts = coordinates if isinstance(coordinates, tuple) else (coordinates,)
        beside_text |= any(isinstance(part, Artist) or callable(part) for part in parts)
        if beside_text:
            recorder.note("shapes", [100.0 * n for n in point if isinstance(n, int | float)])
        else:
            recorder.note("shapes", private.resolved(annotation, recorder, point, coordinates))
    if annotation.arrow_patch:
        record_patch_style(recorder, annotation.arrow_patch)
        options = sorted(annotation.arrowprops.items())
        recorder.note("sizes", [10 * n for _, n in options if isinstance(n, int | float)])


def _record_box(recorder: Recorder, box: Any) -> None:
    """A legend, a table or another box. It is packed to fit its text, so places do not count."""
    if isinstance(box, offsetbox.AnnotationBbox):
        _record_anchors(recorder, box, box.xybox, box.boxcoords)
    elif isinstance(box, Legend):
        recorder.note("shapes", str(private.legend_location(box)))
    elif isinstance(box, offsetbox.AnchoredOffsetbox):
        recorder.note("shapes", str(box.loc))
    elif isinstance(box, offsetbox.OffsetImage):
        recorder.note("sizes", 100 * box.get_zoom())
    holds_shapes = isinstance(box, offsetbox.DrawingArea | offsetbox.AuxTransformBox)
    with recorder.keeping(Geometry.RELATIVE):
        for child in box.get_children():
            if isinstance(child, Patch) and not holds_shapes:
                record_patch_style(recorder, child)
            else:
                record_artist(recorder, child)
            if isinstance(child, table.Cell):
                record_artist(recorder, child.get_text())


def _record_image(recorder: Recorder, picture: Any) -> None:
    """Resampling is slow, and differs between versions, so the values themselves are kept."""
    if (values := picture.get_array()) is None:
        return
    if values.ndim == 2:
        _record_colour_map(recorder, picture)
    else:
        recorder.note("colours", values * (255.0 if values.dtype.kind == "f" else 1))
    alpha = picture.get_alpha()
    recorder.note("colours", 255 * (1 if alpha is None else alpha), picture.get_interpolation())
    recorder.note("shapes", values.shape, picture.origin)
    if not isinstance(picture, image.BboxImage):
        left, right, bottom, top = picture.get_extent()
        corners = [(left, bottom), (right, bottom), (right, top)]
        recorder.note_points(picture.get_transform().transform(corners))
    if clip := picture.get_clip_path():
        recorder.note_clip(*clip.get_transformed_path_and_affine())


def _record_collection(recorder: Recorder, collection: Any) -> None:
    if (values := collection.get_array()) is not None and values.ndim < 3:
        _record_colour_map(recorder, collection)
        recorder.mapped = values.size
    if hasattr(collection, "do_3d_projection"):
        # Shading and sorting by depth depend on the version. The summary has the corners.
        flat = collections.Collection
        recorder.note_fills(flat.get_facecolor(collection), flat.get_edgecolor(collection))
        recorder.note("sizes", collection.get_linewidth(), getattr(collection, "get_sizes", list)())
    elif isinstance(collection, contour.ContourSet):
        # Where a contour starts depends on the version, and the gaps for its labels on the font.
        # The summary measures its lines, which leaves the transform to be noted here.
        recorder.note_points(collection.get_transform().transform(collection.axes.viewLim))
        with recorder.keeping(Geometry.IGNORED):
            collection.draw(recorder)
    else:
        collection.draw(recorder)
    recorder.mapped = 0


def _record_colour_map(recorder: Recorder, artist: Any) -> None:
    """Each value's place on the scale. Its colour would jump a whole step on rounding noise."""
    norm: Normalize = artist.norm
    places: Any = np.ma.asarray(norm(artist.get_array().ravel()))
    recorder.note("colours", (places * 255).clip(-1, 256) if places.dtype.kind == "f" else places)
    colours = artist.get_cmap()
    recorder.note("colours", 255 * colours(np.arange(-1, colours.N + 1)), 255 * colours.get_bad())
