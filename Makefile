PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run browse test test-browser test-install test-oldest lint bench score screenshots clean

# The main job: GPT-4o's longest Chinese tokens.
run: $(READY)
	@$(BIN)/inspector longest --script Han

browse: $(READY)
	@$(BIN)/inspector browse

test: $(READY)-dev
	$(BIN)/python -m tests.vocabs
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

test-browser: $(READY)-dev
	$(BIN)/pytest -q -m browser

# Installs a wheel outside the checkout. FROM=git installs from a git URL, and PYTHON picks a version.
test-install: $(READY)-dev
	$(BIN)/python -m scripts.try_install $(or $(FROM),wheel) $(PYTHON)

# The tests again, with each dependency at its lower bound.
test-oldest: $(READY)-dev
	$(BIN)/uv venv -q --seed --clear --python $(PYTHON) .venv/oldest
	$(BIN)/uv pip install -q --python .venv/oldest --resolution lowest-direct -e '.[dev]'
	.venv/oldest/bin/pytest -q -n auto --maxprocesses 4 --dist worksteal

lint: $(READY)-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)-dev .venv/toksight/.ready
	$(BIN)/python -u -m benchmarks.speed --toksight .venv/toksight/bin/python

score: $(READY)-dev
	$(BIN)/python -m benchmarks.score

screenshots: $(READY)-dev
	$(BIN)/python -m scripts.screenshots

clean:
	rm -rf .venv

$(READY): pyproject.toml
	@echo "Installing Inspector in .venv" >&2
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install -q --disable-pip-version-check -e .
	@touch $@

$(READY)-dev: $(READY)
	$(BIN)/pip install -q --disable-pip-version-check -e '.[dev]'
	@touch $@

.venv/toksight/.ready: $(READY)
	$(PYTHON) -m venv .venv/toksight
	.venv/toksight/bin/pip install -q --disable-pip-version-check toksight==0.3.0 tiktoken
	@touch $@
