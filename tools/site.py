"""`make site`: build the saved notebooks and the docs into a static website in build/site."""

import shutil
import subprocess
import sys
import tarfile

from sphinx.cmd.build import build_main

from .book import ROOT

BUILD = ROOT / "build"
MATHJAX = "3.2.2"


def fetch_mathjax() -> bytes:
    """MathJax from npm, as one script that draws SVG and so needs no fonts from anywhere."""
    archive = BUILD / f"mathjax-{MATHJAX}.tgz"
    if not archive.exists():
        npm = shutil.which("npm") or sys.exit("The website needs npm, to fetch MathJax once.")
        subprocess.run([npm, "pack", "--silent", f"mathjax@{MATHJAX}"], cwd=BUILD, check=True)
    with tarfile.open(archive) as package:
        script = package.extractfile("package/es5/tex-svg-full.js")
        assert script is not None
        return script.read()


def main() -> int:
    source, out = BUILD / "source", BUILD / "site"
    for folder in (source, out):
        shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "site", source)
    for name in ("notebooks", "docs"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns(".*"))
    shutil.copy(ROOT / "figures" / "iris-tree.png", source)
    (source / "_static" / "mathjax.js").write_bytes(fetch_mathjax())
    return build_main(
        ["-W", "--keep-going", "-q", "-d", str(source / ".doctrees"), str(source), str(out)]
    )


if __name__ == "__main__":
    sys.exit(main())
