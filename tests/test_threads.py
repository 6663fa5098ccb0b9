"""The thread pool, and how many threads it gets."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import run_python, threads

import ndforge as nf
from ndforge.codegen.native.threads import default_threads

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def test_thread_count_changes_no_bit():
    x = np.random.default_rng(0).standard_normal(10**6, np.float32)
    sums = set()
    for count in (1, 2, 7):
        with threads(count):
            sums.add(nf.reduce_sum(x).tobytes())
    assert len(sums) == 1


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("wrap", [lambda function: function, nf.fuse], ids=["named", "fused"])
def test_callers_from_several_threads(count, wrap):
    shared = wrap(lambda x: nf.add(nf.multiply(x, 2), 1))

    def call(i):
        x = np.full(100_000, i, np.float32)
        return all((shared(x[n:]) == 2 * i + 1).all() for n in range(150))

    with threads(count), ThreadPoolExecutor(4) as callers:
        assert all(callers.map(call, range(4)))


def test_a_forked_child_has_threads_of_its_own():
    code = """
        import os
        x = np.ones(2**20, np.float32)
        print(int(nf.reduce_sum(x)), flush=True)
        if os.fork():
            os.wait()
        else:
            print(int(nf.reduce_sum(x)))
    """
    assert run_python(code, NDFORGE_NUM_THREADS=3).split() == ["1048576"] * 2


@on_linux
def test_workers_start_on_first_need_and_then_sleep():
    code = """
        import os, time
        count = lambda: len(os.listdir("/proc/self/task"))
        nf.add([1.0], [2.0])
        print(count())
        nf.reduce_sum(np.ones(2**20))
        print(count())
        start = time.process_time()
        time.sleep(1)
        print(time.process_time() - start < 0.02)
    """
    assert run_python(code, NDFORGE_NUM_THREADS=3, OPENBLAS_NUM_THREADS=1).split() == [
        "1",
        "3",
        "True",
    ]


@on_linux
def test_a_worker_that_leaves_its_callers_core_keeps_its_affinity():
    code = """
        import os, time
        x, cores = np.ones(2**20), os.sched_getaffinity(0)
        os.sched_setaffinity(0, {min(cores)})
        nf.reduce_sum(x)
        (worker,) = {*map(int, os.listdir("/proc/self/task"))} - {os.getpid()}
        os.sched_setaffinity(worker, cores)
        print({int(nf.reduce_sum(x)) for _ in range(50)})
        while open(f"/proc/self/task/{worker}/stat").read().split()[2] != "S":
            time.sleep(0.01)
        print(os.sched_getaffinity(worker) == cores)
    """
    printed = run_python(code, NDFORGE_NUM_THREADS=2, OPENBLAS_NUM_THREADS=1)
    assert printed.split() == ["{1048576}", "True"]


@pytest.mark.parametrize(
    ("cores", "files", "variables", "expected"),
    [
        (64, {"cpu.max": "200000 100000"}, {}, 2),
        (1, {"cpu.max": "200000 100000"}, {}, 1),
        (64, {"cpu.max": "max 100000"}, {}, 64),
        (64, {"a/cpu.max": "250000 100000", "a/b/cpu.max": "max 100000"}, {}, 3),
        (64, {"cpu/cpu.cfs_quota_us": "400000", "cpu/cpu.cfs_period_us": "100000"}, {}, 4),
        (64, {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, {}, 64),
        (64, {}, {"OMP_NUM_THREADS": "5,2"}, 5),
        (64, {}, {"OMP_NUM_THREADS": "5", "NDFORGE_NUM_THREADS": "6"}, 6),
    ],
)
def test_default_thread_count(tmp_path, monkeypatch, cores, files, variables, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(cores), raising=False)
    monkeypatch.setattr(os, "environ", variables)
    tree = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (tree | {"proc/self/cgroup": "1:cpu:/\n0::/a/b\n"}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert default_threads(tmp_path) == expected


@pytest.mark.parametrize("count", [0, -1, 257])
def test_a_bad_thread_count(count):
    with pytest.raises(ValueError, match="expected 1 to 256"):
        nf.set_num_threads(count)
