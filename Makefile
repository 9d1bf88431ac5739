# Each target sets up the virtual environment that it needs. Choose a Python with PYTHON=python3.12.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test test-lowest test-conda lint replay book po japanese figures site pdf bench bench-site browser-test tool-test

# In a container the only user is often root, and Jupyter would not start.
# The PATH is for JupyterLab's terminal, so that it finds dtbook.
lab: .venv/has-book
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/jupyter lab --allow-root --ServerApp.root_dir=. notebooks/00-start-here.ipynb

test: .venv/has-test
	$(BIN)/python -m pytest -n 2

# The package's tests on the oldest libraries that it admits, which need Python 3.11 or 3.12.
# With pyarrow, as on Colab, so that pandas' Arrow columns are tested too. The long seeded
# properties of exams, marks, worked problems and tables run only in `make test`.
test-lowest:
	$(PYTHON) -m venv .venv/lowest
	.venv/lowest/bin/python -m pip install --quiet $$($(PYTHON) tools/lowest.py) 'pyarrow==18.*' --editable .
	.venv/lowest/bin/python -m pytest -n 2 dtbook dtcourse tests --ignore tests/book --ignore tests/pages.py \
		--ignore tests/exams --ignore tests/exercises --ignore tests/problems \
		--ignore tests/tables/test_as_typed.py

# Builds the environment that Binder and the README's conda route use, and runs a chapter in it.
# Needs micromamba on the PATH.
test-conda:
	rm -rf .venv/conda
	micromamba create --quiet --yes --prefix $(CURDIR)/.venv/conda --file environment.yml
	micromamba run --prefix $(CURDIR)/.venv/conda python -m pytest notebooks/02-gini-impurity.ipynb

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

replay: .venv/has-book
	$(BIN)/python -m tools.replay

book: .venv/has-book
	$(BIN)/python -m tools.book notebooks
	$(BIN)/python -m tools.book japanese

po: .venv/has-book
	$(BIN)/python -m tools.book po

japanese: .venv/has-book
	$(BIN)/python -m tools.book japanese

figures: .venv/has-book
	$(BIN)/python -m tools.book figures

site: .venv/has-site
	$(BIN)/python -m tools.site

# Needs Chromium on the PATH.
pdf: site
	$(BIN)/python -m tools.site.paper

bench: .venv/has-bench
	$(BIN)/python -m tools.bench

# Needs Chromium on the PATH.
bench-site: site
	$(BIN)/python -m tools.site.bench

# Needs Weka, pandoc, pdflatex and Poppler on the PATH, and R with rpart and partykit.
# For a wider comparison, pass TABLES=300.
tool-test: .venv/has-tools
	$(BIN)/python -m pytest -n 2 tests/external tests/fitted/test_ensembles.py --tables $(or $(TABLES),25)

# Needs Chromium, Firefox and Poppler on the PATH, and npm for the site's scripts.
browser-test: .venv/has-browser pdf
	$(BIN)/python -m pytest -n 2 tests/browser

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed.")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@
