"""Schur's form, a = q @ t @ q.H with t upper triangular, by the shifted QR iteration."""

from dataclasses import dataclass
from itertools import count

from ndforge.reference.core.scalar import plain, sqrt, total, where
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.linalg._matrices import NEGLIGIBLE, matrix, norm


@dataclass(frozen=True, slots=True)
class Complex:
    re: Number
    im: Number = 0

    def __add__(self, z: "Complex") -> "Complex":
        return Complex(self.re + z.re, self.im + z.im)

    def __sub__(self, z: "Complex") -> "Complex":
        return Complex(self.re - z.re, self.im - z.im)

    def __mul__(self, z: "Complex") -> "Complex":
        return Complex(self.re * z.re - self.im * z.im, self.re * z.im + self.im * z.re)

    def __truediv__(self, z: "Complex") -> "Complex":
        return (self * z.conjugate()).over(z.re * z.re + z.im * z.im)

    def __abs__(self) -> Number:
        return norm([self.re, self.im])

    def over(self, real: Number) -> "Complex":
        return Complex(self.re / real, self.im / real)

    def conjugate(self) -> "Complex":
        return Complex(self.re, -self.im)

    def root(self) -> "Complex":
        """The square root in the right half of the plane."""
        larger = sqrt((abs(self) + abs(self.re)) / 2)
        smaller = where(larger == 0, 0, abs(self.im) / (2 * larger))
        re, im = where(self.re < 0, smaller, larger), where(self.re < 0, larger, smaller)
        return Complex(re, where(self.im < 0, -im, im))


def complex_total(terms: list[Complex]) -> Complex:
    return Complex(total(z.re for z in terms), total(z.im for z in terms))


def _corner_eigenvalue(t: Tensor, k: int) -> Complex:
    """Wilkinson's shift: of the 2 x 2 block that ends at t[k, k], the eigenvalue nearer to it."""
    half = (t[k - 1, k - 1] - t[k, k]).over(2)
    root = (half * half + t[k, k - 1] * t[k - 1, k]).root()
    nearer: Complex = t[k, k] + min(half + root, half - root, key=lambda z: plain(abs(z)))
    return nearer


def schur(a: Tensor) -> tuple[Tensor, Tensor]:
    n, floor = a.shape[0], NEGLIGIBLE * norm(list(a.flat))
    q = matrix(n, n, lambda i, j: Complex(int(i == j)))
    t = matrix(n, n, lambda i, j: Complex(a[i, j]))

    def rotate(k: int, x: Complex, y: Complex) -> None:
        """Turns axes k and k + 1 so that the vector (x, y) lies along the first of them."""
        if plain(abs(y)) == 0:
            return
        c, s = (z.over(norm([abs(x), abs(y)])) for z in (x, y))
        c_bar, s_bar = c.conjugate(), s.conjugate()
        for j in range(n):
            t[k, j], t[k + 1, j] = (
                c_bar * t[k, j] + s_bar * t[k + 1, j],
                c * t[k + 1, j] - s * t[k, j],
            )
        for m in q, t:
            for i in range(n):
                m[i, k], m[i, k + 1] = (
                    m[i, k] * c + m[i, k + 1] * s,
                    m[i, k + 1] * c_bar - m[i, k] * s_bar,
                )

    def splits_at(k: int) -> bool:
        return k == 0 or bool(plain(abs(t[k, k - 1]) <= floor))

    # Clear everything under the first subdiagonal.
    for j in range(n - 2):
        for k in reversed(range(j + 1, n - 1)):
            rotate(k, t[k, j], t[k + 1, j])

    # Then wear that away, from the bottom up.
    for last in reversed(range(n)):
        for step in count(1):
            first = next(filter(splits_at, range(last, -1, -1)))
            if first == last:
                break
            shift = _corner_eigenvalue(t, last)
            if step % 10 == 0:  # an odd one out breaks any cycle
                shift += t[last, last - 1] * Complex(0.75, 1 / step)
            rotate(first, t[first, first] - shift, t[first + 1, first])
            for k in range(first + 1, last):  # chase the bulge that this makes off the end
                rotate(k, t[k, k - 1], t[k + 1, k - 1])
    return q, t
