"""Old addresses of pages, and the small pages that lead on from them."""

import json
import posixpath
from collections.abc import Container, Iterable
from html import escape
from urllib.parse import quote

from workings.problems import Location, Problem
from workings.publish.page_details import PageDetails


def old_url(page: PageDetails, alias: str) -> str:
    """The address from the site's root. An alias is read as a link from the page's own folder."""
    folder = posixpath.dirname(page.path)
    if posixpath.splitext(posixpath.basename(page.path))[0] in ("index", "README"):
        folder = posixpath.dirname(folder)
    path = posixpath.normpath(posixpath.join(folder, alias)).lstrip("/")
    if alias.endswith(".html"):
        return path
    path = path.removesuffix(".md")
    if alias.endswith("/") or not page.url.endswith(".html"):
        return f"{path.removesuffix('/index')}/"
    return f"{path}.html"


def redirects(
    pages: Iterable[PageDetails], taken: Container[str], site_url: str
) -> tuple[dict[str, bytes], list[Problem]]:
    """A file for each alias, by its path in the site. `taken` holds the site's other paths."""
    files: dict[str, bytes] = {}
    problems = []
    for page in pages:
        for alias in page.aliases:
            url = old_url(page, alias)
            path = posixpath.normpath(f"{url}index.html" if url.endswith("/") else url)
            if path.startswith("../"):
                fault = "which is outside the site. Write a page's old name"
            elif path in taken or path in files:
                fault = f"but {path} is already a file of the site. Remove one of them"
            else:
                files[path] = _redirect(page, "../" * path.count("/"), site_url).encode()
                continue
            message = f"`aliases` names `{alias}`, {fault}."
            problems.append(Problem(Location(page.path, 1, "aliases"), message))
    return files, problems


def feed_url(page: PageDetails) -> str:
    """The address that identifies the page in a feed: its first alias, if it has been renamed."""
    return quote(old_url(page, page.aliases[0])) if page.aliases else page.url


def _redirect(page: PageDetails, root: str, site_url: str) -> str:
    """A page that redirects by script, to keep the anchor and an explorer's settings."""
    address = root + page.url or "./"
    canonical = site_url + page.url if site_url else address
    link, title = escape(address), escape(page.title)
    return (
        f'<!doctype html>\n<html lang="{escape(page.language)}">\n<meta charset="utf-8">\n'
        f'<title>{title}</title>\n<link rel="canonical" href="{escape(canonical)}">\n'
        f"<script>location.replace({json.dumps(address)} + location.search + location.hash)"
        f'</script>\n<noscript><meta http-equiv="refresh" content="0; url={link}"></noscript>\n'
        f'<a href="{link}">{title}</a>\n</html>\n'
    )
