# Each target sets up what it needs in a virtual environment.
PYTHON ?= python$(shell cat .python-version)
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint

demo: $(VENV)/.installed
	$(BIN)/python examples/demo.py

test: lint $(VENV)/.browser
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: $(VENV)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=src $(BIN)/lint-imports --no-logo

$(VENV)/.installed: pyproject.toml .python-version
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

# The browser tests take a Chromium from PATH, or else Playwright's own. Without either they skip.
$(VENV)/.browser: $(VENV)/.installed
	command -v chromium || $(BIN)/playwright install --no-shell chromium || echo "No Chromium could be downloaded"
	touch $@
