PYTHON ?= python3
BIN := .venv/bin

.PHONY: test test-dtypes test-independent demo lint docs bench clean

test: .venv/installed
	$(BIN)/pytest -n auto --dist worksteal -q -m "not independent"

test-dtypes: .venv/installed
	NDFORGE_TEST_DTYPES=all $(BIN)/pytest -n auto --dist worksteal -q tests/test_differential.py

test-independent: .venv/installed
	$(BIN)/pip install -q -e ".[independent]"
	$(BIN)/pytest -n auto --dist worksteal -q -m independent

demo: .venv/installed
	$(BIN)/python examples/demo.py

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/ndforge generate --check

docs: .venv/installed
	$(BIN)/pip install -q -e ".[docs]"
	rm -rf build/pages build/site
	$(BIN)/python -m ndforge.manual.site . build/pages
	$(BIN)/sphinx-build -q -W -j auto -c docs -d build/pages/.doctrees build/pages build/site
	@echo "Open build/site/index.html"

bench: .venv/installed
	$(BIN)/pip install -q -e ".[peers]"
	$(BIN)/ndforge bench

# Installing also compiles the runtime.
.venv/installed: pyproject.toml codegen/build_runtime.py templates/include/abi.h $(wildcard templates/runtime/*)
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e ".[test,lint]"
	touch $@

clean:
	rm -rf .venv build dist src/*.egg-info src/ndforge/*.so
