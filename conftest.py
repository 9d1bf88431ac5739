"""Settings that must be made before any test imports a library."""

import os

os.environ["SCIPY_ARRAY_API"] = "1"  # Without it, scikit-learn skips one of its estimator checks.
