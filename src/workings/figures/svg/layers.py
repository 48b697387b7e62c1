"""The part of the renderer that deals with collections, images and rasterised artists."""

import itertools
from typing import Any

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from workings.figures.layout.labels import Box, union
from workings.figures.svg import colours
from workings.figures.svg.colours import Role
from workings.figures.svg.geometry import bounds
from workings.figures.svg.pixels import DENSITY, Layer, write_image
from workings.figures.svg.shapes import ShapeRenderer, colours_of

_MOST_STENCILS = 4


class LayerRenderer(ShapeRenderer):
    def __init__(self) -> None:
        super().__init__()
        self._in_pixels = False
        self._layer: Layer | None = None
        self._layers = 0
        self._covered: list[Box] = []

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        if self.role is Role.TRUE and rgbFace is not None and len(path):
            self._cover(gc, transform.transform(path.vertices))
        if self._in_pixels:
            layer = self._layer_for(gc, colours_of(gc, rgbFace))
            layer.agg.draw_path(layer.pen(gc), path, transform + layer.zoom, rgbFace)
        else:
            super().draw_path(gc, path, transform, rgbFace)

    def draw_markers(
        self, gc: Any, marker: Any, sizing: Any, path: Any, trans: Any, rgbFace: Any = None
    ) -> None:
        if len(path) == 1 and not trans.transform(path.vertices).any():
            # A collection of one shape, such as a band, comes as a marker at the origin.
            self.draw_path(gc, marker, sizing, rgbFace)
            return
        if not self._in_pixels:
            super().draw_markers(gc, marker, sizing, path, trans, rgbFace)
            return
        layer = self._layer_for(gc, colours_of(gc, rgbFace))
        pen, zoom = layer.pen(gc), layer.zoom
        layer.agg.draw_markers(pen, marker, sizing + zoom, path, trans + zoom, rgbFace)

    def draw_path_collection(self, gc: Any, *shapes: Any, **named: Any) -> None:
        master, paths, sizes, at, to, *style = shapes
        if len(paths) == 1 and len(at) > 1 and self._draw_points(gc, shapes):
            return
        if not self._in_pixels:
            super().draw_path_collection(gc, *shapes, **named)
            return
        if self.role is Role.TRUE and len(paths):
            corners = master.transform(np.concatenate([path.vertices for path in paths]))
            self._cover(gc, to.transform(at) if len(at) > 1 else corners)
        used = np.concatenate([np.reshape(rgba, (-1, 4)) for rgba in style[:2]])
        used = used[used[:, 3] > 0, :3]
        same = len(used) and (used == used[0]).all()
        layer = self._layer_for(gc, {colours.to_hex(used[0])} if same else None)
        zoomed = master + layer.zoom, paths, sizes, at, to + layer.zoom
        layer.agg.draw_path_collection(layer.pen(gc), *zoomed, *style, **named)

    def _draw_points(self, gc: Any, shapes: Any) -> bool:
        """Draw a scatter as markers, which is far faster, if only fills and sizes differ."""
        master, paths, sizes, at, to, faces, edges, widths, dashes, *_ = shapes
        if self.role is Role.TRUE or gc.get_hatch() or any(dash[1] is not None for dash in dashes):
            return False
        if not (master.get_matrix() == np.eye(3)).all():
            return False  # The shapes are sized by the data, and must not shrink as markers do.
        sizes = np.reshape(sizes, (-1, 3, 3))
        varied = max(len(faces), len(sizes)) > 1
        scales = sizes[:, 0, 0] if len(sizes) else np.ones(1)
        if max(len(edges), len(widths)) > 1 or (varied and self._in_pixels):
            return False
        if len(sizes) and not (sizes[:, :2] == scales[:, None, None] * np.eye(2, 3)).all():
            return False
        pen: Any = self.new_gc()
        pen.copy_properties(gc)
        pen.set_linewidth(widths[0] if len(edges) and len(widths) else 0)
        if len(edges):
            pen.set_foreground(tuple(edges[0]), isRGBA=True)
        pen.set_snap(False)
        largest = scales.max() or 1.0
        shape = Affine2D().scale(scales.max()) + master
        at = np.ma.filled(at, np.nan)
        if not varied:
            face = tuple(faces[0]) if len(faces) else None
            self.draw_markers(pen, paths[0], shape, Path(at), to, face)
            return True
        marker, points = self.marker(paths[0], shape), to.transform(at).tolist()
        fills = itertools.cycle(faces.tolist() if len(faces) else [None])
        for point, fill, scale in zip(points, fills, itertools.cycle((scales / largest).tolist())):
            self.stamp(pen, marker, [point], fill, scale)
        return True

    def draw_quad_mesh(self, gc: Any, master: Any, *rest: Any) -> None:
        layer = self._layer_for(gc, None)
        layer.agg.draw_quad_mesh(layer.pen(gc), master + layer.zoom, *rest)
        self._cover(gc, master.transform(np.reshape(rest[2], (-1, 2))))
        self._flush()

    def draw_gouraud_triangles(
        self, gc: Any, triangles_array: Any, colors_array: Any, transform: Any
    ) -> None:
        layer = self._layer_for(gc, None)
        pen, zoomed = layer.pen(gc), transform + layer.zoom
        layer.agg.draw_gouraud_triangles(pen, triangles_array, colors_array, zoomed)
        self._cover(gc, transform.transform(np.reshape(triangles_array, (-1, 2))))
        self._flush()

    def _cover(self, gc: Any, points: Any) -> None:
        """Note an area in true colours, to count as a backdrop once its artist is drawn."""
        points = np.asarray(points)[np.isfinite(points).all(axis=1)]
        if self.role is Role.TRUE and len(points):
            if (rectangle := gc.get_clip_rectangle()) is not None:
                points = points.clip(rectangle.min, rectangle.max)
            self._covered = [union([*self._covered, bounds(points)])]

    def get_image_magnification(self) -> float:
        return DENSITY

    def option_image_nocomposite(self) -> bool:
        return True

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        if im.size:
            self._flush()
            box = Box(x, y, x + im.shape[1] / DENSITY, y + im.shape[0] / DENSITY)
            write_image(self.document, im[::-1], (x, y), Role.TRUE, self.clip(gc, box) or "")
            if im[..., 3].mean() > 100:
                self.backdrops.append(box)

    def start_rasterizing(self) -> None:
        self._in_pixels = True

    def stop_rasterizing(self) -> None:
        self._in_pixels = False
        self._flush()

    def _layer_for(self, gc: Any, shown: set[str] | None) -> Layer:
        """The layer to draw on: a new one for each colour, until there would be too many."""
        clip, view = self.clip(gc) or "", gc.get_clip_rectangle()
        role = self.role if view is None else self.role_at(bounds(view.get_points()))
        used = {"several", "colours"} if shown is None else shown
        if (layer := self._layer) and (
            (layer.role, layer.clip) != (role, clip)
            or (not used <= layer.colours and self._layers < _MOST_STENCILS)
        ):
            self._flush()
        if self._layer is None:
            self._layer = Layer(self.size, role, clip)
            self._layers += 1
        self._layer.colours |= used
        return self._layer

    def _flush(self) -> None:
        if self._layer:
            self._layer.write(self.document)
            self._layer = None
