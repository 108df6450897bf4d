PYTHON ?= python3
BIN := .venv/bin
# One more than there are cores, since many tests wait on other processes.
WORKERS ?= $(shell $(PYTHON) -c 'import os; print(len(os.sched_getaffinity(0)) + 1)')

.PHONY: demo proof stack deploy-files test test-model test-install lint clean

demo: .venv/installed
	@$(BIN)/flipgap demo $(ARGS)

stack: .venv/installed
	@$(BIN)/python -m deploy.stack $(ARGS)

deploy-files: .venv/installed-dev
	$(BIN)/python -m deploy.generate

test: .venv/installed-dev
	$(BIN)/pytest -n $(WORKERS) --dist loadgroup $(ARGS)

proof: .venv/installed-proof
	@$(BIN)/python -m proof $(ARGS)

test-model: .venv/installed-dev
	$(BIN)/pytest -m model -s $(ARGS)

test-install: .venv/installed-dev
	$(BIN)/pytest -n auto -m install $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=.typing $(BIN)/lint-imports

clean:
	rm -rf .venv .cache build dist *.egg-info .mypy_cache .ruff_cache .pytest_cache .import_linter_cache

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "flipgap needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@ .venv/installed
