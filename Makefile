PYTHON ?= python3
URL =
UV_VERSION = 0.13.15
UV = .tools/bin/uv
BIN = .venv/bin
NODE_BIN = tests/node/node_modules/.bin
SYNC = $(UV) sync --quiet --locked --compile-bytecode --python .tools/bin/python
SAM_VERSION = 1.170.0
ASK_VERSION = 2.30.7
SAM = .tools/sam/bin/sam
ASK = .tools/ask/node_modules/.bin/ask
ESPHOME_VERSION = 2026.6.5
PIPX_VERSION = 1.21.8
STUBS = .tools/micropython-stubs-1.29
EXPORT = $(UV) export --quiet --locked --no-dev --no-emit-project --no-hashes --no-header --no-annotate

# With either of these, Python may compile the same modules again in every process.
unexport PYTHONDONTWRITEBYTECODE PYTHONPYCACHEPREFIX

.PHONY: run button install test test-quick test-models test-others lint lint-page lint-firmware bench bench-speech generate train deploy sam ask esphome pipx

run: $(UV)
	@$(SYNC) --no-dev --inexact
	@$(BIN)/banker serve $(ARGS)

button: $(UV)
	@$(SYNC) --no-dev --inexact --extra button
	@$(BIN)/banker button $(ARGS)

install: $(UV)
	$(SYNC) --all-extras

# The voice runs at a low priority, so on busy cores its tests would time out. They have only lint beside them.
test:
	@$(MAKE) --no-print-directory --jobs=2 lint test-models
	@$(MAKE) --no-print-directory test-others

test-quick: install tests/node/node_modules
	$(BIN)/pytest -n 4 -m "not (browser or models or installs or dynamodb or exhaustive)" $(ARGS)

test-models: install tests/node/node_modules
	$(BIN)/pytest -m models $(ARGS)

test-others: install tests/node/node_modules
	$(BIN)/pytest -n auto -m "not models" $(ARGS)

lint: install lint-page lint-firmware
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 skill
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin skill
	$(BIN)/lint-imports
	@$(EXPORT) | diff -u requirements.txt - || { echo "requirements.txt is stale: run make generate"; exit 1; }

lint-page: install tests/node/node_modules
	@if command -v node >/dev/null && [ -d $(NODE_BIN) ]; then \
		$(NODE_BIN)/biome check . && $(NODE_BIN)/tsc -p tests/node; \
	else \
		echo "Without Node and npm, the page's scripts are not checked."; [ -z "$$CI" ]; \
	fi

lint-firmware: install $(STUBS)
	cd infrastructure/esp32 && MYPYPATH=../../$(STUBS) ../../$(BIN)/mypy --custom-typeshed-dir ../../$(STUBS)

bench: install
	$(BIN)/python -m benchmarks.commands
	$(BIN)/python -m benchmarks.books
	$(BIN)/python -m benchmarks.utterances
	$(BIN)/python -m benchmarks.simulator
	$(BIN)/python -m benchmarks.hosting
	$(BIN)/python -m benchmarks.alice
	$(BIN)/python -m benchmarks.sessions
	$(BIN)/python -m benchmarks.load
	$(BIN)/python -m benchmarks.screens
	$(BIN)/python -m benchmarks.character
	$(BIN)/python -m benchmarks.understanding
	$(BIN)/python -m benchmarks.routing

bench-speech: $(UV)
	$(SYNC) --all-extras --group bench
	$(BIN)/python -m benchmarks.speech $(ARGS)

generate: install
	$(BIN)/python -m skill.language.cldr
	$(BIN)/python -m skill.language.understanding.templates
	$(BIN)/python -m training.alexa interaction_model
	$(EXPORT) > requirements.txt

train: $(UV)
	$(SYNC) --all-extras --group train
	$(BIN)/python -m training $(ARGS)
	$(BIN)/python -m training.alexa interaction_model

# With URL=https://..., the skill calls a banker that you host, and AWS is not used.
deploy: $(UV) $(ASK) $(if $(URL),,$(SAM))
	@$(SYNC) --no-dev --inexact
	@$(BIN)/python -m deployment $(if $(URL),--url "$(URL)") $(ARGS)

$(SAM):
	@$(MAKE) --no-print-directory sam

$(ASK):
	@$(MAKE) --no-print-directory ask

ask:
	@command -v npm >/dev/null || { echo "The ASK CLI needs Node.js 20 or newer, with npm."; exit 1; }
	npm install --prefix .tools/ask --ignore-scripts --no-audit --no-fund --loglevel=error ask-cli@$(ASK_VERSION)

# The SAM CLI pins most of its dependencies, so it gets an environment of its own: .tools/sam/bin/sam.
sam: $(UV)
	$(UV) venv --quiet --allow-existing --python .tools/bin/python .tools/sam
	$(UV) pip install --quiet --python .tools/sam aws-sam-cli==$(SAM_VERSION)

# So does ESPHome: .tools/esphome/bin/esphome.
esphome: $(UV)
	$(UV) venv --quiet --allow-existing --python .tools/bin/python .tools/esphome
	$(UV) pip install --quiet --python .tools/esphome esphome==$(ESPHOME_VERSION)

# The tests install the banker with it: .tools/pipx/bin/pipx.
pipx: $(UV)
	$(UV) venv --quiet --allow-existing --python .tools/bin/python .tools/pipx
	$(UV) pip install --quiet --python .tools/pipx pipx==$(PIPX_VERSION)

# These describe MicroPython's own standard library, so they must stay out of .venv.
$(STUBS): | $(UV)
	$(UV) pip install --quiet --python .tools/bin/python --target $@ \
		micropython-esp32-stubs==1.29.0.post1 micropython-stdlib-stubs==1.29.0.post2

$(UV):
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Voice Banker needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	@echo "Setting up. This happens only once."
	@$(PYTHON) -m venv .tools
	@.tools/bin/python -m pip install --quiet --disable-pip-version-check uv==$(UV_VERSION)

# Without Node, the tests that use Alexa's tools skip.
tests/node/node_modules: tests/node/package-lock.json
	@if command -v npm >/dev/null; then npm ci --prefix tests/node --ignore-scripts --loglevel=error; fi
