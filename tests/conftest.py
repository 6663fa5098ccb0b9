"""Fixtures that any test may ask for."""

import pytest

import ndforge as nf
from ndforge.backends import BACKENDS


@pytest.fixture(params=BACKENDS)
def backend(request):
    """Runs the test with each backend as the current one."""
    with nf.use_backend(request.param):
        yield request.param
