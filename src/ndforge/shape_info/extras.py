"""The `extras` entry of a buffer: a bit for the dtype, and a bit for emptiness."""

from ndforge.reference.core.dtypes import BY_NAME, DType

EMPTY = 8
_UNSIGNED = 1 << 23
_SIGNED = {"int8": 1 << 15, "int16": 1 << 16, "int32": 1 << 17, "int64": 1 << 18}
_FLOATS = {"bfloat16": 1 << 11, "float16": 1 << 12, "float32": 1 << 13, "float64": 1 << 14}
_UNSUPPORTED = {"sparse": 2, "compressed": 4, "complex": 512, "quantized": 1024, "string": 1 << 20}

BITS = (
    _FLOATS
    | _SIGNED
    | {f"u{name}": _UNSIGNED | bit for name, bit in _SIGNED.items()}
    | {"bool": 1 << 19}
)
_DTYPES = {bits: BY_NAME[name] for name, bits in BITS.items()} | {0: None}


def dtype_in(extras: int) -> DType | None:
    """The dtype that `extras` names. Old buffers name none."""
    if extras & ~EMPTY not in _DTYPES:
        kinds = [kind for kind, bit in _UNSUPPORTED.items() if extras > 0 and extras & bit]
        meaning = f", which marks a {kinds[0]} array" if kinds else ""
        raise ValueError(
            f"extras is {extras}{meaning}; expected 0 or the bits of one dtype, plus 8 if empty"
        )
    return _DTYPES[extras & ~EMPTY]
