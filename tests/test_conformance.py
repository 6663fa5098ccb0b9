"""libnd4j's tests, on both backends."""

import csv
import math

import pytest
from stored_cases import LATER_CASES, OWN_CASES, OWN_COPY, UPSTREAM

from ndforge.conformance import missing_ops, run_case
from ndforge.conformance.differences import differences
from ndforge.registry import python_name


def on_both_backends(cases):
    def marks(case, backend):
        elements = sum(math.prod(x.shape) for x in getattr(case, "inputs", ()))
        return [pytest.mark.long] * (backend == "reference" and elements > 100_000)

    runs = [
        pytest.param(case, backend, id=f"{case.id}-{backend}", marks=marks(case, backend))
        for case in cases
        for backend in ("c", "reference")
    ]
    return pytest.mark.parametrize(("case", "backend"), runs)


def check(case, backend):
    status, reason = run_case(case, backend)
    if status == "disabled":
        pytest.skip(reason)
    assert status == ("differs" if case.id in differences() else "passed"), reason


@on_both_backends(OWN_CASES)
def test_libnd4j(case, backend):
    check(case, backend)


def test_no_case_is_lost():
    rows = [row.split("\t") for row in (OWN_COPY / "coverage.tsv").read_text().splitlines()[1:]]
    listed = {f"{test}#{n}" for test, count, _ in rows for n in range(int(count))}
    assert listed == {case.id for case in OWN_CASES if case.kind != "shape"}


if UPSTREAM.is_dir():

    def test_the_differences_are_few_and_all_name_cases():
        assert differences().keys() <= {case.id for case in OWN_CASES + LATER_CASES}
        assert len(differences()) < 0.02 * sum(not missing_ops(case) for case in LATER_CASES)

    def test_every_array_op_of_the_catalogue_is_there():
        with (UPSTREAM.parents[1] / "libnd4j" / "catalogue.tsv").open() as file:
            rows = [row for row in csv.DictReader(file, delimiter="\t") if row["scope"] == "array"]
        assert len(rows) == 536
        assert [row["op"] for row in rows if not python_name(row["op"])] == []

    @pytest.mark.long
    @on_both_backends([case for case in LATER_CASES if not missing_ops(case)])
    def test_later_libnd4j(case, backend):
        check(case, backend)
