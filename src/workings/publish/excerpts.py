"""Finish the opening of an essay that is shown on another page, as a blog lists its posts."""

import hashlib
import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from workings.evaluate.job import Job
from workings.present.cards import closing_list
from workings.publish.assemble import assemble, stow_cells
from workings.results import Fragment

_ADDRESS = re.compile(r'(<a\s[^<>]*?\bhref="|<template\s[^<>]*?\bdata-src=")([^"]*)')
# Each page numbers its cards, pictures and controls from one.
_NUMBERED = re.compile(r'\sid="(wk-[a-z]+-\d+)')


def excerpt(
    html: str, fragments: Sequence[Fragment], cards: Mapping[str, list[str]], job: Job, address: str
) -> str:
    """`html` holds the essay's placeholders, and `address` leads from the other page to it."""
    moved = [replace(fragment, html=_moved(fragment.html, address)) for fragment in fragments]
    root = posixpath.join(posixpath.dirname(address), job.root_url)
    html, _ = stow_cells(assemble(html, moved), job.uri, root)
    wanted = {name for names in re.findall(r'data-card="([^"]*)"', html) for name in names.split()}
    shown = {
        heading: [card for card in listed if not wanted.isdisjoint(_NUMBERED.findall(card))]
        for heading, listed in cards.items()
    }
    if listed := closing_list(shown):
        html += f"<div hidden>{_moved(assemble(listed, fragments), address)}</div>"
    if not (ids := set(_NUMBERED.findall(html))):
        return html
    suffix = hashlib.sha256(job.uri.encode()).hexdigest()[:6]
    return re.sub(rf"\b(?:{'|'.join(ids)})(?!\d)", rf"\g<0>-{suffix}-", html)


def _moved(html: str, address: str) -> str:
    """Make links that start from the essay start from the other page."""

    def move(found: re.Match[str]) -> str:
        link = found[2]
        if link.startswith("/") or urlsplit(link).scheme:
            return found[0]
        if link.startswith("#"):
            return found[1] + address + link
        return found[1] + posixpath.join(posixpath.dirname(address), link)

    return _ADDRESS.sub(move, html)
