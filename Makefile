PYTHON ?= python3
BIN := .venv/bin

.PHONY: run quick test lint benchmarks

run: .venv/.app
	$(BIN)/python -m engine app

# The doctests, each game's rules, and the tests that find every game, page and module by themselves.
QUICK := engine ui tests/engine/*/test_rules.py tests/engine/test_contract.py tests/pages/test_walk.py \
	tests/test_architecture.py tests/test_libraries.py

quick: .venv/.dev
	WALK_STEPS=2 $(BIN)/python -m pytest -n 2 $(QUICK)

test: .venv/.dev
	$(BIN)/python -m pytest -n 2 --dist loadfile

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmarks: .venv/.dev
	$(BIN)/python -m benchmarks

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/.dev: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile -r requirements-dev.txt
	touch $@
