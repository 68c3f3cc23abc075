"""Hold the reader to headless Chromium, with scripts and the network off.

    python scripts/compare_with_browser.py PAGE... --soup 2000

Compares the tables, the visible text of each cell that has any (white space and footnote marks aside), and the grid
positions, which must order the cells as Chromium's layout does.
"""

import argparse
import random
import re
import shutil
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from tuml.document import Grid
from tuml.readers.html import read_html
from tuml.readers.sources import to_html
from tuml.readers.text import shown

# Shown as real tables whatever the page's CSS does with them, so that positions can be read off the layout.
_CELLS = """() => {
  const tables = new Map([...document.querySelectorAll('table')].map(table => [table, new Map()]));
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT), range = new Range();
  document.querySelectorAll('details').forEach(details => details.open = true);
  while (walker.nextNode()) {
    const node = walker.currentNode, cell = node.parentElement.closest('td, th, table');
    range.selectNode(node);
    if (!cell || cell.localName === 'table' || !tables.has(cell.closest('table'))) continue;
    if (!range.getClientRects().length) continue;
    if (!node.parentElement.checkVisibility({visibilityProperty: true, opacityProperty: true})) continue;
    const cells = tables.get(cell.closest('table'));
    cells.set(cell, (cells.get(cell) || '') + node.data);
  }
  for (const [selector, display] of [['table', 'table'], ['tr', 'table-row'], ['td, th', 'table-cell']])
    for (const element of [...document.querySelectorAll(selector)].filter(element => element.checkVisibility()))
      element.style.cssText += `;display:${display}!important;float:none!important;position:static!important;` +
        'direction:ltr!important;border-collapse:separate!important;border-spacing:2px!important';
  return [...tables.values()].map(cells => [...cells].map(([cell, text]) => {
    const box = cell.getBoundingClientRect();
    return {text, top: box.top, left: box.left};
  }));
}"""

_STRUCTURE = (
    "<tr>|<tr>|</tr>|<td>|<td>|<td>|<td>|</td>|</td>|<th>|</th>|<td/>|<TD COLSPAN=2>|<td rowspan='2'>|<td rowspan=0>"
)
_RARER = (
    "<table>|</table>|<thead>|</thead>|<tbody>|</tbody>|<tfoot>|<caption>|</caption>|<colgroup><col>|<b>|</b>|<i>|</i>|"
    "<font size=2>|</font>|<a href=x>|</a>|<p>|</p>|<div>|</div>|<span>|</span>|<br>|</br>|<li>|<h2>"
    "|</h3>|<form>|</form>|"
    '<span style="display:none">|<div hidden>|<td class=off>|<tr class=off>|<b style="visibility:hidden">|<o:p>|</o:p>|'
    '<!-- <td> -->|<!-->|<?php x ?>|<![if x]>|<script>"<td>"</script>|<style>p{}</style>|<template><td>no</template>|'
    '<td title="a>b">|<td colspan="3px">|<td colspan=0>|<td rowspan=-1>|</html>|</body>|&amp;|&nbsp;'
    "|&#65|&notit;|< |<3|"
    "<img alt=no>|<input value=no>|<select><option>no</select>|<svg><title>no</title></svg>|<noscript>"
    "|</noscript>|<nobr>"
)


def tag_soup(seed: int) -> str:
    chance = random.Random(seed)
    parts = [chance.choice(("", "<!doctype html>")), "<style>.off{display:none}</style><table>"]
    for number in range(chance.randint(5, 60)):
        parts.append(chance.choice((_STRUCTURE if chance.random() < 0.6 else _RARER).split("|")))
        parts.append(chance.choice(("", " ", f"w{number}", f"w{number}")))
    return "".join(parts)


def _squeezed(text: str) -> str:
    return "".join(shown(text.replace("&", "&amp;")).split())


def _same_text(seen: str, grid: Grid, cell: int) -> bool:
    read = _squeezed(grid.texts[cell]).translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+"))
    seen = seen.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+"))
    if cell not in grid.marks:
        return re.sub("[−–]", "-", seen) == re.sub("[−–]", "-", read)
    rest = iter(seen)
    words = "".join(re.findall(r"\w", read + "".join(grid.marks[cell])))
    return all(character in rest for character in read) and len(re.findall(r"\w", seen)) == len(words)


def _out_of_order(indexes: list[int], pixels: list[float]) -> bool:
    pairs = pairwise(sorted(zip(indexes, pixels, strict=True)))
    return any((second[0] > first[0]) != (second[1] > first[1] + 0.5) for first, second in pairs)


def differences(page: Any, html: str) -> Iterator[str]:
    page.set_content(html, wait_until="domcontentloaded")
    tables = [[cell | {"text": _squeezed(cell["text"])} for cell in cells] for cells in page.evaluate(_CELLS)]
    seen = [filled for cells in tables if (filled := [cell for cell in cells if cell["text"]])]
    grids = [grid for grid in read_html(html).grids if grid.filled]
    if len(seen) != len(grids):
        yield f"the browser shows {len(seen)} tables with text, and tuml reads {len(grids)}"
        return
    for number, (cells, grid) in enumerate(zip(seen, grids, strict=True)):
        filled = sorted(grid.filled)
        if len(cells) != len(filled):
            yield f"table {number}: the browser shows {len(cells)} cells with text, and tuml reads {len(filled)}"
            continue
        for cell, place in zip(cells, filled, strict=True):
            if not _same_text(cell["text"], grid, place):
                yield f"table {number}: the browser shows {cell['text']!r}, and tuml reads {grid.texts[place]!r}"
        for side, indexes in (("top", grid.rows), ("left", grid.columns)):
            if _out_of_order([indexes[place] for place in filled], [cell[side] for cell in cells]):
                yield f"table {number}: the cells are in another order from the {side}"


def offline_page(browser: Any) -> Any:
    context = browser.new_context(java_script_enabled=False, offline=True, viewport={"width": 1600, "height": 900})
    context.route("**/*", lambda route: route.abort())
    return context.new_page()


def main() -> None:
    from playwright.sync_api import sync_playwright

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pages", nargs="*", type=Path)
    parser.add_argument("--soup", type=int, default=0, metavar="N", help="also compare N seeded pages of tag soup")
    args = parser.parse_args()
    documents = [(str(path), to_html(path)[0]) for path in args.pages]
    documents += [(f"soup {seed}", tag_soup(seed)) for seed in range(args.soup)]
    differing = 0
    with sync_playwright() as playwright:
        page = offline_page(playwright.chromium.launch(executable_path=shutil.which("chromium")))
        for name, html in documents:
            found = list(differences(page, html))
            differing += bool(found)
            for difference in found[:5]:
                print(f"{name}: {difference}")
    print(f"{differing} of {len(documents)} documents differ")
    raise SystemExit(bool(differing))


if __name__ == "__main__":
    main()
