PYTHON ?= python3
comma := ,
BIN := .venv/bin
COURSE := .venv/installed-course
TOOLS := .venv/installed-tools

.PHONY: start install test test-long test-hub lint benchmark site

start: $(COURSE)
	$(BIN)/stepahead start -- $(LAB)

install: $(TOOLS)

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=python3.13" if sys.version_info < (3, 11) else 0)'
	@echo "Making .venv, and getting the installer"
	@$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt uv

# uv takes seconds where pip takes minutes, but only pip reads pip's settings for a mirror.
define install
@$(BIN)/uv pip install --python $(BIN)/python --constraint constraints.txt --editable $(1) $(2) \
	|| $(BIN)/python -m pip install --constraint constraints.txt --editable $(1)
endef

$(COURSE): pyproject.toml constraints.txt | $(BIN)/uv
	@echo "Installing the course"
	$(call install,.)
	@touch $@

$(TOOLS): pyproject.toml constraints.txt | $(BIN)/uv
	@echo "Installing the course and the tools to test it"
	$(call install,'.[dev$(comma)site]',--compile-bytecode)
	@touch $@ $(COURSE)

test: $(TOOLS)
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal

test-long: $(TOOLS)
	$(BIN)/python -m pytest --numprocesses auto -m long

# Needs root: it makes three accounts, and removes them again.
test-hub: $(TOOLS)
	$(BIN)/python -m pytest -m hub

lint: $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

site: $(TOOLS)
	$(BIN)/python -m tools.site

benchmark: $(TOOLS)
	$(BIN)/python -m benchmarks
