PYTHON ?= python3
RUN := .venv/run
DEV := .venv/dev
NODE := node_modules/.package-lock.json clients/typescript/node_modules/.package-lock.json
PACKAGES := rules clocks games tournaments fair_play engine runtime store matchmaking services
SOURCES := $(shell find $(PACKAGES) -type f ! -name '*.pyc') setup.py

.PRECIOUS: .venv/%/bin/pip
.PHONY: run test test-system lint clients check-web containers chaos rush soak bench greedy clean

run: $(RUN)/installed ## Serve. Options go in ARGS, as in: make run ARGS="--port 9000"
	@exec $(RUN)/bin/arbiter serve $(ARGS)

test: $(DEV)/installed ## Every test that needs only Python and Redis
	$(DEV)/bin/pytest -q -n 4 --dist worksteal -m "not system" $(ARGS)

test-system: $(DEV)/installed ## The tests that need other programs, or are slow: see docs/development.md
	$(DEV)/bin/pytest -q -n 2 --dist loadfile -m system $(ARGS)

lint: $(DEV)/installed
	$(DEV)/bin/ruff check
	$(DEV)/bin/ruff format --check
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports

clients: $(DEV)/installed $(NODE) ## Write the clients' types and routes anew, and /arbiter.js from them
	$(DEV)/bin/python -m clients.generate
	npm run --silent --prefix clients/typescript build
	node_modules/.bin/rollup --silent --config

check-web: $(NODE) ## The browser's code and the TypeScript client: types, lint and unit tests
	npm run --silent --prefix clients/typescript build
	node_modules/.bin/tsc
	node_modules/.bin/eslint
	node --test tests/web clients/typescript/test/transcripts.test.js

containers: $(DEV)/installed ## The image alone, under Compose and as Kubernetes pods: see docs/deployment.md
	$(DEV)/bin/python -m tests.containers $(ARGS)

chaos: $(DEV)/installed $(RUN)/installed ## The long run of the fault suite
	$(DEV)/bin/python -m tests.faults --program $(RUN)/bin/arbiter $(ARGS)

rush: $(DEV)/installed $(RUN)/installed ## Faults that strike 10,000 players at once
	$(DEV)/bin/python -m tests.faults.rush --program $(RUN)/bin/arbiter $(ARGS)

soak: $(DEV)/installed $(RUN)/installed ## An hour of games and tournaments, in which memory must level off
	$(DEV)/bin/python -m benchmarks.soak --program $(RUN)/bin/arbiter $(ARGS)

bench: $(DEV)/installed $(RUN)/installed ## Arbiter beside a bare relay and a textbook server
	$(DEV)/bin/python -m benchmarks.server_speed --program $(RUN)/bin/arbiter $(ARGS)

greedy: $(DEV)/installed $(RUN)/installed ## What one client's worst costs the other players
	$(DEV)/bin/python -m benchmarks.greedy --program $(RUN)/bin/arbiter $(ARGS)

clean:
	rm -rf .venv node_modules clients/typescript/node_modules clients/typescript/dist build dist *.egg-info

# A real install, which is compiled. An editable one never is, since a stale .so beats its source.
$(RUN)/installed: pyproject.toml constraints.txt $(SOURCES) | $(RUN)/bin/pip
	@echo "Installing Arbiter. Compiling it takes a minute or two."
	@rm -rf build/lib* build/bdist*
	@$(RUN)/bin/pip install -q -c constraints.txt '.[local]'
	@touch $@

$(DEV)/installed: pyproject.toml constraints.txt | $(DEV)/bin/pip
	$(DEV)/bin/pip install -q -c constraints.txt -e '.[dev,local]'
	@touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --silent --ignore-scripts

clients/typescript/node_modules/.package-lock.json: clients/typescript/package.json clients/typescript/package-lock.json
	npm ci --silent --ignore-scripts --prefix clients/typescript

.venv/%/bin/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Arbiter needs Python 3.11 or newer: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv/$*
