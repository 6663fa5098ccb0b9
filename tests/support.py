"""What several test files need."""

import os
import subprocess
import sys
import textwrap
from contextlib import contextmanager
from random import Random

import numpy as np
import pytest

import ndforge as nf
from ndforge.backends import BACKENDS
from ndforge.codegen.native import compiler
from ndforge.registry import all_ops

SEED = os.environ.get("NDFORGE_TEST_SEED", "")

every_backend = pytest.mark.parametrize("backend", BACKENDS)
"""Gives the name only. The fixture `backend` also makes it the current one."""


def chosen_ops(count=None):
    """A seeded sample of NDFORGE_TEST_OPS ops, or else of `count`, or else all."""
    ops = list(all_ops())
    asked = os.environ.get("NDFORGE_TEST_OPS", count or "all")
    chosen = ops if asked == "all" else Random(SEED).sample(ops, int(asked))
    return [op for op in ops if op in chosen]


@nf.fuse
def centred(x):
    """Other processes can import it from here."""
    return x - x.mean(axis=-1, keepdims=True)


def normal(*shape, dtype="float32", seed=0):
    """Arrays of one shape and seed are equal."""
    return np.random.default_rng([seed, *shape]).standard_normal(shape).astype(dtype)


def whole(*shape, dtype="float32", seed=0):
    """Small whole numbers, whose products sum exactly in any order."""
    return np.random.default_rng([seed, *shape]).integers(-3, 4, shape).astype(dtype)


def numbers(*shape, dtype="float32"):
    """Varied, never 0, and held by a byte: they show where an element was moved to."""
    return np.random.default_rng(0).integers(1, 250, shape).astype(dtype)


def as_tuple(result):
    return result if isinstance(result, tuple) else (result,)


def arrays_in(arguments):
    lists = [given if isinstance(given, list) else [given] for given in arguments.values()]
    return [x for values in lists for x in values if isinstance(x, np.ndarray)]


def assert_same(actual, expected):
    """Equal in shape, dtype and every value."""
    np.testing.assert_array_equal(actual, expected, strict=True)


def planned_by(monkeypatch, recipe):
    """Has every new plan made by `recipe`, to try a loop family in a way that no op does yet."""
    monkeypatch.setattr("ndforge.functions.recipe_of", lambda name: recipe)


@contextmanager
def threads(count):
    before = nf.get_num_threads()
    nf.set_num_threads(count)
    try:
        yield
    finally:
        nf.set_num_threads(before)


def wrapped_compiler(folder, first):
    """A CC that runs some shell commands, and then the real compiler."""
    script = folder / "compiler"
    script.write_text(f'#!/bin/sh\n{first}\nexec {" ".join(compiler.find_compiler())} "$@"\n')
    script.chmod(0o700)
    return script


def start_python(code, **environment):
    """A fresh interpreter, with np and nf imported. A variable set to None is removed."""
    variables = {k: str(v) for k, v in (dict(os.environ) | environment).items() if v is not None}
    program = f"import numpy as np\nimport ndforge as nf\n{textwrap.dedent(code)}"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", program], env=variables, text=True, **pipes)


def output_of(process, timeout=120):
    try:
        output, errors = process.communicate(timeout=timeout)
    finally:
        process.kill()
    assert process.returncode == 0, errors
    return output.strip()


def run_python(code, timeout=120, **environment):
    return output_of(start_python(code, **environment), timeout)
