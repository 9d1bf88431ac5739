"""Exams: sheets, their keys, a table of the answers, and the same questions for Moodle."""

import re
import secrets
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from random import Random

from dtbook.errors import check_whole, without_traceback
from dtbook.text.translation import current_language, tr, trn

from ..files import at_home, make_way, write_all
from ..handouts.papers import code_of
from ..problems import registry
from ..reading import as_list
from .drawing import POOL, draw, turns
from .versions import Version, answers_csv, for_moodle

MAX_QUESTIONS, MAX_VERSIONS, MAX_DRAWN, MAX_IN_ALL = 200, 200, 1000, 4000
KINDS = tuple(name for name, kind in registry.KINDS.items() if kind.in_exams)
USUAL_KINDS = tuple(name for name in KINDS if registry.KINDS[name].is_usual)
CRITERIA = ("gini", "entropy")
COLUMNS = ("numeric", "categorical")


@dataclass(frozen=True)
class Written:
    files: tuple[Path, ...]  # Each version's sheet and key in Markdown, and then the rest.
    seed: int
    warnings: tuple[str, ...]


@without_traceback()
def write_exam(
    out: str | PathLike[str],
    count: int = 10,
    seed: int | str = "random",
    *,
    kinds: Sequence[str] = USUAL_KINDS,
    criteria: Sequence[str] = CRITERIA,
    columns: Sequence[str] = COLUMNS,
    overwrite: bool = False,
    versions: int = 1,
) -> Written:
    """Write questions.md and key.md in the folder `out`.

    Beside them go both as HTML to print, answers.csv, and moodle.xml, all in the language
    that `language` has set. With several `versions`, up to 200, the names are numbered.

    There are `count` different questions, up to 200. They take turns among `kinds`, `criteria`
    ("gini", "entropy") and `columns` ("numeric", "categorical"). The manual "Teaching with the
    book" lists the kinds.

    The `seed` is drawn at random, and only the keys hold it. The same number gives the same bytes,
    to anyone. The result has the `files`, the `seed`, and any `warnings`, which are also printed.
    """
    check_whole("versions", versions, 1)
    check_whole("count", count, 1)
    is_secret = seed == "random"
    if not is_secret:
        check_whole("seed", seed, 0)
    seed = secrets.randbelow(10**20) if is_secret else int(seed)
    if count > MAX_QUESTIONS:
        raise ValueError(f"A sheet holds up to {MAX_QUESTIONS} questions, not {count:,}.")
    most_versions = min(MAX_VERSIONS, MAX_IN_ALL // count, POOL**count)
    if count * min(most_versions, POOL) > MAX_DRAWN:
        most_versions = MAX_DRAWN // count
    if versions > most_versions:
        raise ValueError(
            f"A sheet of that length can have {most_versions} versions, not {versions:,}."
        )
    kinds = _among("kinds", kinds, KINDS)
    criteria = _among("criteria", criteria, CRITERIA)
    columns = _among("columns", columns, COLUMNS)
    if "numeric" not in columns:
        kinds = [kind for kind in kinds if kind != "threshold"]
        if not kinds:
            raise ValueError("Threshold questions need numeric columns.")
    paths = _paths(at_home(out), versions, overwrite)

    plan = list(turns(count, kinds, criteria, columns))
    papers = draw(Random(seed), plan, versions)
    code = code_of(problem for problems in papers for problem in problems)
    exam = [
        Version(code, number if versions > 1 else None, problems)
        for number, problems in enumerate(papers, 1)
    ]
    command = (
        f"dtbook exam --seed {seed} --count {count} --versions {versions} "
        f"--kinds {' '.join(kinds)} --criteria {' '.join(criteria)} --columns {' '.join(columns)}"
    )
    if current_language() != "en":
        command += f" --language {current_language()}"
    notes = [
        tr(
            "The seed is {seed}. Keep it from students, since it gives the key to every version.",
            seed=seed,
        ),
        tr("To write this exam again: {command}", command=f"{command} --out exam"),
    ]
    write_all(dict(zip(paths, _contents(exam, [slot.kind for slot in plan], notes), strict=True)))

    warnings = list(_repeats(exam))
    if not is_secret:
        warnings.append(
            tr("Anyone who knows or guesses the seed {seed} can write the key.", seed=seed)
        )
    for warning in warnings:
        print(warning, file=sys.stderr)
    return Written(tuple(paths), seed, tuple(warnings))


def _paths(folder: Path, versions: int, overwrite: bool) -> list[Path]:
    """Where the files go, in the order of `_contents`."""
    width = len(str(versions))
    endings = [f"-{i:0{width}}" for i in range(1, versions + 1)] if versions > 1 else [""]
    stems = [name + ending for ending in endings for name in ("questions", "key")]
    markdown = [folder / f"{stem}.md" for stem in stems]
    pages = [folder / f"{stem}.html" for stem in stems]
    paths = [*markdown, *pages, folder / "answers.csv", folder / "moodle.xml"]
    make_way(paths, overwrite)
    _refuse_strays(folder, pages)
    return paths


def _contents(
    exam: Sequence[Version], kinds: Sequence[str], notes: Sequence[str]
) -> Iterator[str | bytes]:
    handouts = [each for version in exam for each in (version.sheet(), version.key(notes))]
    yield from (handout.markdown() for handout in handouts)
    yield from (handout.page() for handout in handouts)
    yield answers_csv(exam, kinds)
    yield for_moodle(exam[:POOL])  # Later versions only mix these questions anew.


def _repeats(exam: Sequence[Version]) -> Iterator[str]:
    fewest_answers = min(len({p.rounded for p in version.problems}) for version in exam)
    repeats = len(exam[0].problems) - fewest_answers
    if repeats:
        yield trn(
            "Small counts give few answers, so a sheet has {n} question whose "
            "answer has come before. Ask for fewer questions, or allow more kinds.",
            "Small counts give few answers, so a sheet has {n} questions whose "
            "answer has come before. Ask for fewer questions, or allow more kinds.",
            repeats,
        )


def _refuse_strays(folder: Path, paths: Sequence[Path]) -> None:
    """A sheet from another run would be handed out, and marked by this run's answers."""
    for path in sorted(folder.glob("questions*.html")):
        if path not in paths and re.fullmatch(r"questions(-\d+)?", path.stem):
            raise FileExistsError(
                f"{path} belongs to an exam with another number of versions. Choose another folder."
            )


def _among(name: str, given: Sequence[str], allowed: Sequence[str]) -> list[str]:
    chosen = as_list(given)
    if not chosen or not set(chosen) <= set(allowed):
        raise ValueError(f"{name} must be one or more of {', '.join(allowed)}; got {chosen}.")
    return chosen
