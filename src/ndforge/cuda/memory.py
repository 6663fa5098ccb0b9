"""Device memory. The driver allocates slowly, so freed blocks wait for reuse on their stream."""

from collections import defaultdict
from functools import cache

from ndforge.codegen.native.runtime import other_releases
from ndforge.cuda.driver import Device, Stream

_SPARE_SHARE = 8  # an allocation gives spare blocks back once they are this fraction of the GPU
_UNORDERED = 0  # in place of a stream: a block that any of them may still be using


def rounded(size: int) -> int:
    """Up by at most an eighth, so that near sizes share blocks."""
    step = max(1 << size.bit_length() >> 4, 512)
    return max(-(-size // step), 1) * step


class Block:
    __slots__ = ("address", "pool", "size", "spares")

    def __init__(self, pool: "Pool", address: int, size: int, spares: list[int]) -> None:
        self.pool, self.address, self.size, self.spares = pool, address, size, spares

    def share(self) -> None:
        """Notes that a stream other than its own may use it, so that its reuse must wait."""
        self.spares = self.pool.spares[_UNORDERED, self.size]

    def __del__(self) -> None:
        # This may run on any thread and at any moment, so it does not call the driver.
        self.spares.append(self.address)


class Pool:
    def __init__(self, device: Device) -> None:
        self.device = device
        self.spares: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        """Addresses, by stream and size."""
        other_releases.append(self.release)

    def take(self, size: int, stream: Stream) -> Block:
        """`size` is already rounded."""
        spares = self.spares[stream.handle, size]
        try:
            return Block(self, spares.pop(), size, spares)
        except IndexError:
            return Block(self, self._find(size), size, spares)

    def _find(self, size: int) -> int:
        if unordered := _emptied(self.spares[_UNORDERED, size], most=1):
            self.device.synchronize()
            return unordered[0]
        if self.spare_bytes() > self.device.memory // _SPARE_SHARE:
            self.release()
        if size <= self.device.memory:
            for _ in range(2):
                try:
                    return self.device.allocate(size)
                except MemoryError:
                    self.release()
        raise MemoryError(
            f"cannot allocate {size:,} bytes on {self.device} ({self.device.name}), "
            f"which has {self.device.memory:,} in all"
        )

    def spare_bytes(self) -> int:
        return sum([size * len(spares) for (_, size), spares in self.spares.copy().items()])

    def release(self) -> None:
        addresses = [at for spares in self.spares.copy().values() for at in _emptied(spares)]
        with self.device.entered():
            self.device.synchronize()
            for address in addresses:
                self.device.free(address)


def _emptied(spares: list[int], most: int = -1) -> list[int]:
    """Takes them out one by one, since other threads add and take too."""
    taken: list[int] = []
    while len(taken) != most:
        try:
            taken.append(spares.pop())
        except IndexError:
            break
    return taken


pool_of = cache(Pool)


def allocate(size: int, stream: Stream) -> Block:
    return pool_of(stream.device).take(rounded(size), stream)
