"""Long runs of calls: they leak nothing, and Ctrl-C stops them without harm."""

import os
import signal
import sys
import time
from random import Random

import pytest
from support import SEED, output_of, run_python, start_python

pytestmark = pytest.mark.long

CALLS = 500 * int(os.environ.get("NDFORGE_TEST_CALLS", 60))

EVERY_WAY_OF_CALLING = """
    import contextlib, gc, itertools, sys
    data = np.ones(1 << 17, np.float32)
    centred = nf.fuse(lambda x: x - x.mean(axis=-1, keepdims=True))
    ways = [
        lambda x: nf.add(x, x[0]),
        lambda x: nf.add(x[:, ::-1], 1.5, out=np.empty_like(x)),
        lambda x: nf.add(x, [1.0]),
        lambda x: nf.add(x, x.ravel()[1:]),
        lambda x: nf.softmax(x, axis=0),
        lambda x: nf.reduce_sum(x, axis=np.array([1])),
        lambda x: nf.concat([x, x], 1),
        lambda x: nf.gather(x, np.array([len(x)])),
        lambda x: nf.unique(x.ravel()),
        lambda x: nf.matmul(x, x.T),
        lambda x: nf.execute("reduce_sum", [x], i_args=[0]),
        lambda x: x.view(nf.NDArray) * 2,
        centred,
    ]
    numbers = itertools.count()

    def call(count):
        for number in itertools.islice(numbers, count):
            rows, columns = 1 + number % 31, 1 + number % 1009
            x = data[: rows * (columns + number % 7)].reshape(rows, -1)[:, :columns]
            with contextlib.suppress(ValueError, IndexError):
                ways[number % len(ways)](x)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_calls_with_changing_shapes_leak_nothing():
    code = f"""{EVERY_WAY_OF_CALLING}
    def held():
        nf.release_memory()
        gc.collect()
        watched = data, data.dtype, np.dtype("int64"), np.ndarray, nf.NDArray, None, 1.5
        pages = int(open("/proc/self/statm").read().split()[1])
        return np.array([pages, sys.getallocatedblocks(), *map(sys.getrefcount, watched)])

    call(70_000)  # fills every table that has a cap
    before = held()
    call({CALLS})
    print(*(held() - before))
    """
    pages, *objects = map(int, run_python(code, timeout=None).split())
    assert pages < 512 + CALLS / 2000
    assert max(objects) < 1000


@pytest.mark.parametrize("is_cache_empty", [False, True])
def test_ctrl_c_stops_a_run_and_leaves_the_library_usable(is_cache_empty, tmp_path):
    code = f"""{EVERY_WAY_OF_CALLING}
    large = np.ones((2048, 1024), np.float32)
    ways.append(lambda x: nf.softmax(large))
    for _ in range(20):
        try:
            print("running", flush=True)
            call(None)
        except KeyboardInterrupt:
            pass
    call(100)
    print(nf.reduce_sum(nf.softmax(large)), nf.matmul(large[:9], large.T).min(), end=" ")
    print(centred(large).any())
    """
    process = start_python(code, **({"NDFORGE_CACHE_DIR": tmp_path} if is_cache_empty else {}))
    random = Random(SEED)
    for _ in range(20):
        assert process.stdout.readline() == "running\n", process.stderr.read()
        time.sleep(0.01 + 0.3 * random.random())
        process.send_signal(signal.SIGINT)
    assert output_of(process) == "2048.0 1024.0 False"
