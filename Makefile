# Each target sets up what it needs in a virtual environment.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The tested release. `make demo TORCH=torch` takes the newest.
TORCH ?= torch==2.13.0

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

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet "$(TORCH)" --editable ".[dev]"
	touch $@

# The browser tests take a Chromium from PATH, or else Playwright's own. Without either they skip.
$(VENV)/.browser: $(VENV)/.installed
	command -v chromium || $(BIN)/playwright install --no-shell chromium || echo "No Chromium could be downloaded"
	touch $@
