"""`grow` as scikit-learn estimators, for pipelines, cross-validation and grid searches."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data

from .growing import grow
from .pruning import prune
from .table import Array

__all__ = ["TreeClassifier", "TreeRegressor"]


class _TreeEstimator(BaseEstimator):
    def __init__(
        self,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        multiway: bool = False,
        ccp_alpha: Any = 0,
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.multiway = multiway
        self.ccp_alpha = ccp_alpha

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.categorical = True
        return tags

    @property
    def feature_importances_(self) -> Array:
        """`tree_.importances` as floats."""
        check_is_fitted(self)
        return np.array(list(self.tree_.importances.values()), dtype=float)

    def _table(self, X: Any, fitting: bool = False) -> Any:
        """X, checked but never converted: a float array would lose categories and digits."""
        if not isinstance(X, pd.DataFrame):
            dtype = object if isinstance(X, list) else None
            checked = check_array(X, dtype=dtype, ensure_all_finite=False, estimator=self)
            X = X if isinstance(X, list) else checked
        if not fitting:
            check_is_fitted(self)
        return validate_data(self, X, reset=fitting, skip_check_array=True)

    def _grow(self, X: Any, y: Any) -> None:
        if (self.criterion == "squared_error") != isinstance(self, RegressorMixin):
            raise ValueError(f"{type(self).__name__} can't use the criterion {self.criterion!r}.")
        limits = self.max_depth, self.min_samples_split, self.min_samples_leaf
        tree = grow(self._table(X, fitting=True), y, self.criterion, *limits, self.multiway)
        self.tree_ = prune(tree, self.ccp_alpha) if self.ccp_alpha else tree


class TreeClassifier(ClassifierMixin, _TreeEstimator):
    """A classification tree with the arguments of `grow`, pruned at `ccp_alpha` if that is not 0.

    After `fit`, `tree_` is the exact `Tree`. `classes_` is sorted, as scorers expect. A tie in a
    leaf goes to the first of `tree_.classes`, which for a Categorical y keep their declared order.
    """

    def fit(self, X: Any, y: Any) -> Self:
        """Grow the tree."""
        labels = column_or_1d(y, warn=True)
        if not pd.isna(labels).any():  # Otherwise `grow` says which is missing.
            check_classification_targets(labels)
        self._grow(X, y if isinstance(y, pd.Series | pd.Categorical) else labels)
        self.classes_ = np.unique(labels)
        return self

    def predict(self, X: Any) -> Array:
        """Each row's class."""
        X = self._table(X)
        return self.tree_.predict(X).astype(self.classes_.dtype)

    def predict_proba(self, X: Any) -> Array:
        """Each row's class shares as floats, in the order of `classes_`."""
        X = self._table(X)
        leaves, which = self.tree_._reach(X)
        order = [self.tree_.classes.index(label) for label in self.classes_]
        counts = np.array([leaf.counts for leaf in leaves]).reshape(-1, len(self.tree_.classes))
        return (counts / counts.sum(axis=1, keepdims=True))[:, order][which]


class TreeRegressor(RegressorMixin, _TreeEstimator):
    """A regression tree with the arguments of `grow`, pruned at `ccp_alpha` if that is not 0.

    After `fit`, `tree_` is the exact `Tree`.
    """

    def __init__(
        self,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        multiway: bool = False,
        ccp_alpha: Any = 0,
    ) -> None:
        super().__init__(
            criterion, max_depth, min_samples_split, min_samples_leaf, multiway, ccp_alpha
        )

    def fit(self, X: Any, y: Any) -> Self:
        """Grow the tree."""
        self._grow(X, column_or_1d(y, warn=True))
        return self

    def predict(self, X: Any) -> Array:
        """Each row's leaf mean, as a float."""
        X = self._table(X)
        leaves, which = self.tree_._reach(X)
        return np.array([leaf.prediction for leaf in leaves], dtype=float)[which]
