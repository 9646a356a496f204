PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: start install test test-long test-hub lint benchmark

start: $(INSTALLED)
	$(BIN)/stepahead start

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=python3.13" if sys.version_info < (3, 11) else 0)'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

test: $(INSTALLED)
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile

test-long: $(INSTALLED)
	$(BIN)/python -m pytest --numprocesses auto -m long

# Needs root: it makes three accounts, and removes them again.
test-hub: $(INSTALLED)
	$(BIN)/python -m pytest -m hub

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: $(INSTALLED)
	$(BIN)/python -m benchmarks
