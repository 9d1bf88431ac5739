"""What the site serves beside its pages, so that it needs nothing remote."""

import hashlib
import json
import pickle
import re
import shutil
import subprocess
import sys
import tarfile
from importlib import metadata
from pathlib import Path
from typing import Literal
from zipfile import ZIP_DEFLATED, ZipFile

import dtbook as dt
from dtcourse.exercises import EXERCISES, key_of
from dtcourse.marking.trials import Function

from ..book import ROOT
from . import BUILD, SITE
from .solver import worked_styles

MATH_FONT = "@fontsource/stix-two-math"
VERSIONS = {"mathjax": "3.2.2", "pyodide": "314.0.8", "axe-core": "4.14.1"}
VERSIONS[MATH_FONT] = "5.3.0"
PYODIDE = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip"
# numpy's own wheel. Its Python and its platform must be those of the Pyodide above.
NUMPY = "numpy==2.6.0rc1"
FOR_PYODIDE = "--only-binary :all: --python-version 3.14 --platform pyemscripten_2026_0_wasm32"

# The worker fetches each of three archives only when a job needs it.
MARKER = ["sympy", "mpmath", "lazy_loader"]
SOLVER = ["latex2mathml", "wcwidth"]
FILE_FORMATS = ["chardet", "openpyxl", "et_xmlfile", "xlrd", "odfpy", "defusedxml"]
UNUSED = re.compile(
    r"""(^|/)(__pycache__|tests|benchmarks|physics|f2py|include)/ | /$ | ^\.\./ | ^isympy
      | ^dtbook/datasets/flights  # Only chapter 23's notebook reads it.
      | ^numpy/.*(\.pyi|\.a|_tests\..*)$
      | ^(?!numpy).*\.(so|pyd)$  # Compiled for this machine. The same code is there in Python.
    """,
    re.VERBOSE,
)
Files = dict[str, bytes]  # By name within an archive.

BOOK = "README.md CHANGELOG.md LICENSE Makefile pyproject.toml environment.yml conftest.py"
BOOK += " docs dtbook dtcourse figures notebooks slides tests tools"


def npm_archive(package: str) -> Path:
    """An npm package, which is fetched once."""
    archive = BUILD / f"{package.lstrip('@').replace('/', '-')}-{VERSIONS[package]}.tgz"
    if not archive.exists():
        npm = shutil.which("npm") or sys.exit(f"The website needs npm, to fetch {package} once.")
        BUILD.mkdir(exist_ok=True)
        wanted = f"{package}@{VERSIONS[package]}"
        subprocess.run([npm, "pack", "--silent", wanted], cwd=BUILD, check=True)
    return archive


def from_npm(package: str, name: str) -> bytes:
    with tarfile.open(npm_archive(package)) as files:
        file = files.extractfile(f"package/{name}")
        assert file is not None
        return file.read()


def from_pypi(requirement: str) -> Path:
    """A package's wheel for Pyodide, which is fetched once."""
    folder = BUILD / "wheels" / requirement
    if not list(folder.glob("*.whl")):
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", f"--dest={folder}"]
        subprocess.run([*pip, *FOR_PYODIDE.split(), requirement], check=True)
    return next(folder.glob("*.whl"))


def ship_mathjax() -> None:
    """This MathJax draws SVG, and so needs no fonts."""
    (SITE / "_static" / "mathjax.js").write_bytes(from_npm("mathjax", "es5/tex-svg-full.js"))


def ship() -> None:
    static = SITE / "_static"
    ship_mathjax()
    (static / "pyodide").mkdir()
    for name in PYODIDE.split():
        (static / "pyodide" / name).write_bytes(from_npm("pyodide", name))
    # The solver's formulas are MathML, which needs a font that many phones lack.
    font = from_npm(MATH_FONT, "files/stix-two-math-latin-400-normal.woff2")
    (static / "math.woff2").write_bytes(font)
    (static / "math-licence.txt").write_bytes(from_npm(MATH_FONT, "LICENSE"))
    (static / "worked.css").write_text(worked_styles(), encoding="utf-8")
    library = static / "pyodide" / "python_stdlib.zip"
    _zip(library, _compiled(_unzip(library), "all"))
    marker, solver = _installed(*MARKER), _installed(*SOLVER) | _unzip(from_pypi(NUMPY))
    _zip(static / "book.zip", _compiled(marker, "loaded") | _compiled(_ours(), "all") | _data())
    _zip(static / "tables.zip", _compiled(solver, "loaded"))
    _zip(static / "files.zip", _installed(*FILE_FORMATS))
    _zip_book(SITE / "decision-trees-exactly.zip")


def _installed(*distributions: str) -> Files:
    """Packages of pure Python, as they are installed here, with their licences."""
    paths = (path for name in distributions for path in metadata.files(name) or [])
    return {path.as_posix(): path.read_binary() for path in paths if _is_used(path.as_posix())}


def _is_used(name: str) -> bool:
    return not UNUSED.search(name)


def _compiled(files: Files, which: Literal["all", "loaded"]) -> Files:
    """The same, with bytecode for all the modules, or for those loaded at the start. It is kept."""
    script = Path(__file__).with_name("compile.mjs")
    digest = hashlib.sha256(VERSIONS["pyodide"].encode() + script.read_bytes())
    for name in sorted(files):
        digest.update(name.encode() + files[name])
    result = BUILD / "compiled" / f"{digest.hexdigest()[:12]}.zip"
    if not result.exists():
        result.parent.mkdir(exist_ok=True)
        _zip(source := result.with_name("source.zip"), files)
        runtime = SITE / "_static" / "pyodide" / "pyodide.mjs"
        subprocess.run(["node", script, runtime, which, source, result], check=True)
    return _unzip(result)


def _folder(folder: Path) -> Files:
    paths = filter(Path.is_file, folder.rglob("*"))
    names = {path.relative_to(folder.parent).as_posix(): path for path in paths}
    return {name: path.read_bytes() for name, path in names.items() if _is_used(name)}


def _ours() -> Files:
    worker = Path(__file__).with_name("worker")
    return _folder(ROOT / "dtbook") | _folder(ROOT / "dtcourse") | _folder(worker)


def _data() -> Files:
    keys = {number: key_of(number) for number in EXERCISES}
    typed = {number: key for number, key in keys.items() if not isinstance(key, Function)}
    return {"worker/keys.pickle": pickle.dumps(typed), "worker/datasets.json": _datasets()}


def _datasets() -> bytes:
    tables = {name: getattr(dt.datasets, name)() for name in dt.datasets.__all__ if name != "iris"}
    tables |= {f"iris {part}": dt.datasets.iris(part) for part in ("all", "train", "test")}
    plain = {name: (X.to_dict("list"), y.tolist()) for name, (X, y) in tables.items()}
    return json.dumps(plain).encode()


def _unzip(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if _is_used(name)}


def _zip(path: Path, files: Files) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name in sorted(files):
            archive.writestr(name, files[name])


def _zip_book(path: Path) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for top in (ROOT / name for name in BOOK.split()):
            for file in filter(Path.is_file, [top, *sorted(top.rglob("*"))]):
                name = file.relative_to(ROOT)
                if not {"__pycache__", ".ipynb_checkpoints", "chapter-12"} & set(name.parts):
                    archive.write(file, Path(path.stem, name))
