"""Fixtures for the CUDA tests, which use a GPU if there is one and the emulator if not.

NDFORGE_TEST_GPU=1 makes the lack of a GPU a failure.
"""

import os
from functools import cache

import cuda_emulator
import pytest

from ndforge.cuda import CudaError, driver, memory

NEEDS_GPU = bool(os.environ.get("NDFORGE_TEST_GPU"))


@cache
def _without_gpu():
    """Why there is no real GPU, or None. Where it can, this installs the emulator."""
    if not (obstacle := cuda_emulator.obstacle()):
        cuda_emulator.install()
        return "needs a GPU"
    try:
        driver.bindings()
    except CudaError as error:
        return f"{error}, and {obstacle}"
    return None


@pytest.fixture
def any_gpu(monkeypatch):
    """Real or emulated. Memory is not rounded up, so that a sanitizer sees any step past it."""
    if (lack := _without_gpu()) and (NEEDS_GPU or cuda_emulator.obstacle()):
        (pytest.fail if NEEDS_GPU else pytest.skip)(lack)
    monkeypatch.setattr(memory, "rounded", lambda size: max(size, 1))


@pytest.fixture
def real_gpu():
    if lack := _without_gpu():
        (pytest.fail if NEEDS_GPU else pytest.skip)(lack)


@pytest.fixture
def mock_driver():
    """For what only the emulator can show: a second GPU, a full one, and the driver's calls."""
    if obstacle := cuda_emulator.obstacle():
        pytest.skip(obstacle)
    return cuda_emulator.install()
