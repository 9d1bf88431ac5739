"""Decision trees in exact fractions: the package behind the book *Decision Trees, Exactly*."""

from importlib import import_module
from typing import Any

from . import datasets
from .derivations import derive_entropy, derive_gain, derive_gini, derive_split, derive_variance
from .exact import log2, rational
from .growing import grow
from .impurity import entropy, gini, information_gain, variance
from .optimum import optimal
from .pruning import prune, pruning_path
from .questions import Split, thresholds
from .ranking import rank_splits
from .sentences import explain, outline, rules
from .tree import Node, Tree

# These load matplotlib or other large libraries, so they are imported when first used.
_LAZY = {
    "check": "exercises",
    "hint": "exercises",
    "widgets": "widgets",
    "read_table": "reading",
    "explain_table": "teaching.worked",
    "write_exam": "teaching.exam",
    "canvas": "plots.style",
    "plot_bars": "plots.charts",
    "plot_lines": "plots.charts",
    "plot_chord": "plots.impurity",
    "plot_gains": "plots.impurity",
    "plot_impurity": "plots.impurity",
    "plot_members": "plots.nodes",
    "plot_pairs": "plots.nodes",
    "plot_points": "plots.data",
    "plot_regions": "plots.data",
    "plot_steps": "plots.data",
    "plot_flowchart": "plots.trees",
    "plot_tree": "plots.trees",
}

__all__ = [
    "Node",
    "Split",
    "Tree",
    "datasets",
    "derive_entropy",
    "derive_gain",
    "derive_gini",
    "derive_split",
    "derive_variance",
    "entropy",
    "explain",
    "gini",
    "grow",
    "information_gain",
    "log2",
    "optimal",
    "outline",
    "prune",
    "pruning_path",
    "rank_splits",
    "rational",
    "rules",
    "thresholds",
    "variance",
]
__all__ += _LAZY


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'dtbook' has no attribute {name!r}")
    module = import_module(f".{_LAZY[name]}", __name__)
    return module if name == _LAZY[name] else getattr(module, name)


def __dir__() -> list[str]:
    return sorted(__all__)
