PYTHON ?= python3
BIN := .venv/bin

.PHONY: test test-long test-dtypes test-independent test-builds harden cuda-compile cuda-emulate cuda-emulate-asan gpu gpu-tests gpu-memcheck gpu-racecheck gpu-bench demo lint docs bench clean

test: .venv/installed
	$(BIN)/pytest -n auto --dist worksteal -q -m "not independent and not long"

test-long: .venv/installed
	$(BIN)/pytest -n auto --dist worksteal -q -m long

test-dtypes: .venv/installed
	NDFORGE_TEST_DTYPES=all NDFORGE_TEST_CASES=14 $(BIN)/pytest -n auto --dist worksteal -q tests/test_differential.py

test-independent: .venv/installed
	$(BIN)/pip install -q -e ".[examples,independent]"
	$(BIN)/pytest -n auto --dist worksteal -q -m independent

# A seeded share of what `harden` runs whole.
test-builds: .venv/installed
	NDFORGE_TEST_OPS=12 $(BIN)/python tests/builds/run.py sanitized,races,plain,avx512 -n auto

harden: .venv/installed
	NDFORGE_TEST_OPS=all NDFORGE_TEST_CALLS=2000 NDFORGE_TEST_HUGE=1 $(BIN)/pytest -n auto --dist worksteal -q \
		tests/test_hostile_calls.py tests/test_endurance.py tests/test_damaged_files.py tests/test_pitfalls.py
	NDFORGE_TEST_OPS=all $(BIN)/python tests/builds/run.py sanitized,races,clang,plain,avx2,avx512,neon -n auto --dist worksteal

cuda-compile: .venv/installed
	$(BIN)/pip install -q "nvidia-cuda-nvrtc>=13,<14"
	$(BIN)/ndforge build --cuda sm_90

CUDA_TESTS := -m pytest -n auto --dist worksteal -q tests/test_cuda.py tests/test_fuse_cuda.py tests/cuda_every_op.py

cuda-emulate: .venv/installed
	$(BIN)/python $(CUDA_TESTS)

cuda-emulate-asan: .venv/installed
	LD_PRELOAD="$$(g++ -print-file-name=libasan.so) $$(g++ -print-file-name=libstdc++.so)" \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 $(BIN)/python $(CUDA_TESTS)

# These install nothing. $(PYTHON) must have ndforge with its cuda extra, pytest-xdist, CuPy, PyTorch and JAX.
ON_GPU := NDFORGE_TEST_GPU=1 XLA_PYTHON_CLIENT_PREALLOCATE=false

gpu:
	$(MAKE) -k gpu-tests gpu-memcheck gpu-racecheck gpu-bench

gpu-tests:
	$(ON_GPU) $(PYTHON) $(CUDA_TESTS) tests/test_cuda_libraries.py

gpu-memcheck gpu-racecheck:
	$(ON_GPU) NDFORGE_TEST_CASES=3 compute-sanitizer --tool $(@:gpu-%=%) --target-processes all \
		--report-api-errors no --error-exitcode 1 $(PYTHON) $(CUDA_TESTS)

gpu-bench:
	$(PYTHON) -m ndforge bench --gpu --markdown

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
