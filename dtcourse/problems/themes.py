"""The stories that drawn problems tell, and random tables for them."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import NamedTuple

from dtbook.engine.columns import Categorical, ColumnLike
from dtbook.text.document import Document, Text
from dtbook.text.translation import tr, translated

from .held_out import table_of
from .rows import Rows


class Theme(NamedTuple):
    rows: str
    target: str
    classes: tuple[str, str, str]  # In alphabetical order. Tables use the first two.
    numeric: tuple[str, str]
    categorical: dict[str, tuple[str, ...]]

    def names(self) -> list[str]:
        categories = (name for names in self.categorical.values() for name in names)
        return [
            self.rows,
            self.target,
            *self.classes,
            *self.numeric,
            *self.categorical,
            *categories,
        ]

    def target_of(self, classes: Sequence[str]) -> Categorical:
        """Declared in order, so that a problem is the same in every language."""
        return Categorical(classes, self.classes[:2])


THEMES = [
    Theme(
        "students",
        "result",
        ("fail", "pass", "resit"),
        ("study", "sleep"),
        {
            "course": ("day", "evening"),
            "seat": ("back", "front", "middle"),
            "notes": ("no", "yes"),
            "lunch": ("early", "late"),
        },
    ),
    Theme(
        "seedlings",
        "growth",
        ("poor", "strong", "weak"),
        ("water", "light"),
        {
            "soil": ("clay", "loam", "sand"),
            "place": ("indoors", "outdoors"),
            "pot": ("large", "small"),
            "feed": ("none", "some"),
        },
    ),
    Theme(
        "parcels",
        "arrival",
        ("early", "late", "lost"),
        ("weight", "stops"),
        {
            "carrier": ("air", "rail", "road"),
            "size": ("large", "small"),
            "route": ("city", "rural"),
            "stamp": ("first", "second"),
        },
    ),
    Theme(
        "customers",
        "choice",
        ("coffee", "juice", "tea"),
        ("visits", "minutes"),
        {
            "time": ("evening", "morning"),
            "weekday": ("Friday", "Monday", "Sunday"),
            "sky": ("dry", "wet"),
            "seat": ("inside", "outside"),
        },
    ),
]


def some_theme(rng: Random) -> Theme:
    """A theme, in the reader's language."""
    rows, target, classes, numeric, categorical = rng.choice(THEMES)
    a, b, c, first, second = map(translated, (*classes, *numeric))
    columns = {translated(k): tuple(map(translated, names)) for k, names in categorical.items()}
    return Theme(translated(rows), translated(target), (a, b, c), (first, second), columns)


def consistent(rows: Sequence[Hashable], classes: Sequence[str]) -> list[str]:
    """The classes, but rows with the same features all take the last of theirs."""
    class_of = dict(zip(rows, classes, strict=True))
    return [class_of[row] for row in rows]


def random_table(
    rng: Random, n: int, columns: str, width: int = 2, values: int = 4
) -> tuple[Theme, Rows]:
    """Random rows. Those with the same features have the same class."""
    theme = some_theme(rng)
    pools: dict[str, Sequence[str | int]] = dict(list(theme.categorical.items())[:width])
    if columns == "numeric":
        pools = {name: sorted(rng.sample(range(1, 10), values)) for name in theme.numeric[:width]}
    rows = [tuple(rng.choice(pool) for pool in pools.values()) for _ in range(n)]
    y = consistent(rows, [rng.choice(theme.classes[:2]) for _ in rows])
    if width == 1:
        rows, y = map(list, zip(*sorted(zip(rows, y, strict=True)), strict=True))
    X: dict[str, ColumnLike] = {
        name: list(cells) for name, cells in zip(pools, zip(*rows, strict=True), strict=True)
    }
    if columns != "numeric":
        X = {name: Categorical(list(cells), pools[name]) for name, cells in X.items()}
    return theme, Rows.numbered(X, theme.target_of(y))


def pose(theme: Theme, rows: Rows, task: str, target: str = "", numbered: bool = False) -> Document:
    target = target or theme.target
    lead = Text(
        tr(
            "The table shows {n} {things}. The target is {target}.",
            n=len(rows),
            things=theme.rows,
            target=target,
        )
    )
    return Document(lead, table_of(rows, target, numbered), Text(task))


def class_order(theme: Theme) -> Text:
    return Text(tr("Counts are [{classes}].", classes=", ".join(theme.classes[:2])))
