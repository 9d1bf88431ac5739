"""The figures that move. The package draws every frame now, and the page only picks among them."""

import ast
import hashlib
import json
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any
from unittest.mock import patch
from weakref import WeakKeyDictionary

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

import dtbook as dt
from dtbook.text.wording import with_question_mark
from dtcourse.live import frames

from .. import catalogues, japanese
from ..book import NOTEBOOKS, ROOT, read
from ..cells import Cells, globals_read
from . import BUILD, SITE, Pages, page_of
from .languages import language_for

Describe = Callable[[frames.Frame], dict[str, Any]]
Saved = tuple[str, int, int]  # A picture's file, width and height.


def add_figures(pages: Pages) -> None:
    chapters = [path for path in NOTEBOOKS + japanese.NOTEBOOKS if _code(path)]
    with ProcessPoolExecutor(2) as pool:
        folders = list(pool.map(_draw_chapter, chapters))
    for path, folder in zip(chapters, folders, strict=True):
        name = page_of(path)
        address = "_live/" + name.removeprefix("notebooks/").removesuffix(".html")
        shutil.copytree(folder, SITE / address)
        outputs = pages[name].select(".cell_output:has([class^=dtbook-still])")
        for i, output in enumerate(outputs):
            output["data-live"] = "../" * name.count("/") + f"{address}/{i}.json"
            output.select(".output")[0].decompose()


def _code(path: Path) -> list[str]:
    """A chapter's code, as far as its last figure that moves."""
    cells = [cell.source for cell in read(path).cells if cell.cell_type == "code"]
    return cells[: max((i + 1 for i, cell in enumerate(cells) if "dt.widgets." in cell), default=0)]


def version(tools: list[Path], code: list[str]) -> str:
    """A name for what some code draws. It changes with these tools, the package or this file."""
    files = [*tools, Path(__file__), *sorted(ROOT.glob("dtbook/**/*.py"))]
    files += sorted(ROOT.glob("dtcourse/live/*.py"))
    return digest("".join([*(file.read_text("utf-8") for file in files), *code]).encode())


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _draw_chapter(path: Path) -> Path:
    """The frames are kept until their version changes."""
    catalogue = [catalogues.PACKAGE] if path in japanese.NOTEBOOKS else []
    folder = BUILD / "frames" / version(catalogue, _code(path))
    if not folder.exists():
        (draft := folder.with_suffix(".part")).mkdir(parents=True, exist_ok=True)
        describe = describer(lambda picture, _: _save(picture, draft))
        with language_for(page_of(path)):
            for i, figure in enumerate(_figures(path)):
                scene = scene_of(figure, describe)
                (draft / f"{i}.json").write_text(json.dumps(scene), encoding="utf-8")
        draft.rename(folder)
    return folder


def builder_as_arguments() -> AbstractContextManager[object]:
    """Within this, `dt.widgets.builder` gives its arguments, which is what `scene_of` needs."""
    return patch.object(dt.widgets, "builder", lambda X, y, max_depth: (X, y, max_depth))


def _figures(path: Path) -> Iterator[Any]:
    """Each live figure; for the builder, its arguments."""
    plt.switch_backend("agg")
    cells = Cells(_code(path))
    for source in (source for source in cells.sources if "dt.widgets." in source):
        last = ast.unparse(ast.parse(source).body[-1])
        with builder_as_arguments():
            yield eval(last, cells.provide(globals_read(last)))


def _save(picture: Figure, folder: Path) -> Saved:
    pixels, (width, height) = FigureCanvasAgg(picture).print_to_buffer()
    image = Image.frombytes("RGBA", (width, height), pixels).convert("RGB")
    name = f"{digest(pixels)}.webp"
    image.save(folder / name, lossless=True, method=0)
    return name, width, height


def describer(save: Callable[[Figure, int], Saved]) -> Describe:
    """`save` gets each picture once, with the number of pictures in its frame."""
    saved: WeakKeyDictionary[Figure, Saved] = WeakKeyDictionary()

    def describe(frame: frames.Frame) -> dict[str, Any]:
        for picture in (picture for picture in frame.pictures if picture not in saved):
            saved[picture] = save(picture, len(frame.pictures))
        return {"text": frame.text, "pictures": [saved[picture] for picture in frame.pictures]}

    return describe


def scene_of(figure: Any, describe: Describe) -> dict[str, Any]:
    """Every frame of a live figure, as live.js reads them."""
    return (_builder if isinstance(figure, tuple) else _sliders)(figure, describe)


def _sliders(figure: Any, describe: Describe) -> dict[str, Any]:
    scales = [
        {"name": c.name, "stops": [label for label, _ in c.options], "start": c.index}
        for c in figure.controls
    ]
    shown = {}
    for stops in product(*(enumerate(c.options) for c in figure.controls)):
        frame = figure.view(*(value for _, (_, value) in stops))
        shown[",".join(str(i) for i, _ in stops)] = describe(frame)
    return {"scales": scales, "frames": shown}


def _builder(arguments: Any, describe: Describe) -> dict[str, Any]:
    """Every tree that a short menu allows, each with the trees that are one question further."""
    X, y, max_depth = arguments
    builder, shown = frames.Builder(X, y, max_depth), list[dict[str, Any]]()

    @cache
    def menu(leaf: bytes, depth: int) -> list[tuple[str, Any]]:
        """The best question of the two best columns, and one that leads to the fewest errors."""
        rows = np.frombuffer(leaf, builder.table.rows.dtype)
        here = X.iloc[rows], y.iloc[rows]
        leaders: dict[Any, Any] = {}
        for split in dt.rank_splits(*here):
            leaders.setdefault(split.feature, split)
        chosen = [*list(leaders.values())[:2], dt.optimal(*here, max_depth - depth).root.split]
        return [
            pair for pair in builder.questions(leaf) if pair[0] in map(with_question_mark, chosen)
        ]

    @cache
    def visit(asked: frozenset[tuple[bytes, Any]]) -> int:
        number = len(shown)
        shown.append(frame := describe(builder.frame(dict(asked))))
        frame["moves"] = {
            label: {words: visit(asked | {(leaf, q)}) for words, q in menu(leaf, depth)}
            for label, leaf, depth in builder.leaves(dict(asked))
        }
        return number

    visit(frozenset())
    return {"frames": shown}
