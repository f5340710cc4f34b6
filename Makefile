PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run browse test test-browser test-cluster test-transformers test-install test-oldest lint bench score screenshots clean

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

# A scan on two Ray nodes, in a network namespace that has only loopback. Linux only.
test-cluster: $(READY)-dev
	$(BIN)/pip install -q --disable-pip-version-check -e '.[ray]'
	scripts/test_cluster.sh $(BIN)/python

# The encoder tests beside transformers, which holds tokenizers and huggingface-hub at older versions.
TRANSFORMERS ?= 4.57.6 5.27.1
BESIDE_TRANSFORMERS := tests/encoding tests/test_faults.py
test-transformers: $(READY)-dev
	$(BIN)/python -m tests.vocabs
	set -e; for version in $(TRANSFORMERS); do \
		$(BIN)/uv venv -q --seed --clear --python $(PYTHON) .venv/transformers; \
		$(BIN)/uv pip install -q --python .venv/transformers -e '.[test]' transformers==$$version; \
		.venv/transformers/bin/pytest -q -n 2 -m transformers; \
		.venv/transformers/bin/pytest -q -n 2 $(BESIDE_TRANSFORMERS); \
	done

# Installs a wheel outside the checkout. FROM=git installs from a git URL, and PYTHON picks a version.
test-install: $(READY)-dev
	$(BIN)/python -m scripts.try_install $(or $(FROM),wheel) $(PYTHON)

# The tests again, with each dependency at its lower bound.
test-oldest: $(READY)-dev
	$(BIN)/uv venv -q --seed --clear --python $(PYTHON) .venv/oldest
	$(BIN)/uv pip install -q --python .venv/oldest --resolution lowest-direct -e '.[test]'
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
