PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
IN_PARALLEL := -q -n auto --maxprocesses 4 --dist worksteal
NEEDS_MORE := browser or cluster or model

.PHONY: run browse test test-all test-model test-browser test-cluster test-transformers test-install test-oldest lint bench score tables promise screenshots clean

# The main job: GPT-4o's longest Chinese tokens.
run: $(READY)
	@$(BIN)/inspector longest --script Han

browse: $(READY)
	@$(BIN)/inspector browse

test: $(READY)-dev
	$(BIN)/python -m tests.vocabs
	$(BIN)/pytest $(IN_PARALLEL)

# Also the sweeps over every real vocabulary.
test-all: $(READY)-dev
	$(BIN)/python -m tests.vocabs
	$(BIN)/pytest $(IN_PARALLEL) -m 'not ($(NEEDS_MORE) or transformers)'

test-browser: $(READY)-dev
	$(BIN)/pytest -q -m browser

# GPT-2 and SmolLM2 in the llama-server that is on the PATH, on loopback.
test-model: $(READY)-dev
	$(BIN)/pytest -q -m model

# A scan on two Ray nodes, in a network namespace that has only loopback. Linux only.
test-cluster: $(READY)-dev
	$(BIN)/pip install -q --disable-pip-version-check -e '.[ray]'
	scripts/test_cluster.sh $(BIN)/python

# The encoders, checks and writers beside transformers, without torch. Both versions hold tokenizers at 0.x.
# Version 4 also holds huggingface-hub at 0.x, so the hub's tests run there.
test-transformers: $(READY)-dev
	$(BIN)/python -m tests.vocabs
	$(call beside_transformers,4.57.6) tests/check tests/encoding tests/fix tests/test_faults.py \
		tests/sources/test_hub.py tests/sources/test_hub_weights.py
	$(call beside_transformers,5.27.1) tests/check tests/encoding tests/fix

define beside_transformers
$(BIN)/uv venv -q --seed --clear --python $(PYTHON) .venv/transformers
$(BIN)/uv pip install -q --python .venv/transformers -e '.[test]' transformers==$(1)
.venv/transformers/bin/pytest $(IN_PARALLEL) -m 'not ($(NEEDS_MORE))'
endef

# Installs a wheel outside the checkout. FROM=git installs from a git URL, and PYTHON picks a version.
test-install: $(READY)-dev
	$(BIN)/python -m scripts.try_install $(or $(FROM),wheel) $(PYTHON)

# The tests again, with each dependency at its lower bound.
# A test has tiktoken read a local file, for which an old tiktoken needs blobfile.
test-oldest: $(READY)-dev
	$(BIN)/python -m tests.vocabs
	$(BIN)/uv venv -q --seed --clear --python $(PYTHON) .venv/oldest
	$(BIN)/uv pip install -q --python .venv/oldest --resolution lowest-direct -e '.[test]' 'blobfile>=3'
	.venv/oldest/bin/pytest $(IN_PARALLEL)

lint: $(READY)-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)-dev .venv/toksight/.ready
	$(BIN)/python -u -m benchmarks.speed --toksight .venv/toksight/bin/python

score: $(READY)-dev
	$(BIN)/python -m benchmarks.score

# Rebuilds the shipped tables from pinned inputs. ONLY=references names some of them.
tables: $(READY)-dev
	$(BIN)/uv venv -q --seed --clear --python $(PYTHON) .venv/tables
	$(BIN)/uv pip install -q --python .venv/tables -e . -r scripts/tables-requirements.txt
	.venv/tables/bin/python -m scripts.make_tables $(ONLY)

# Adds what is new in the interface to the list of what programs may rely on.
promise: $(READY)-dev
	$(BIN)/python -m tests.test_promise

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
