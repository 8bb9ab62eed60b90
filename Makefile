# `make run`, `make quick` and `make test` each set up all that they need.
PYTHON ?= python3
BIN := .venv/bin
# Tests that need a browser, a server or a download. They and those marked `slow` are not quick.
COSTLY := tests/browser tests/app/server tests/app/static_site

.PHONY: run test quick lint system-packages

run: .venv/run-ready
	$(BIN)/pcasom $(OPTIONS)

test: lint system-packages
	$(BIN)/pytest -n auto $(OPTIONS)

quick: lint
	$(BIN)/pytest -n auto -q -m "not slow" $(COSTLY:%=--ignore=%) $(OPTIONS)

# mypy has to see the three folders under the name by which they install.
lint: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p build/typing/pcasom
	for folder in app datasets engine; do ln -sfn ../../../$$folder build/typing/pcasom/$$folder; done
	$(BIN)/mypy -p pcasom

system-packages: .venv/test-ready
	bash .ci/system-packages $(BIN)

# A half-made .venv would pass for a whole one the next time, so a failure removes it.
$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
		"pcasom needs Python 3.11 or later, and %s is %d.%d. " % (("$(PYTHON)",) + sys.version_info[:2]) \
		+ "Install a newer one and name it, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/run-ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/test-ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[test]'
	touch $@ .venv/run-ready
