/* Transposition of 4-byte elements */
#include <device.h>

typedef u32 Element;
enum { SOURCE, TARGET, TILE = 64, ROWS = 8, AXES = 4 };

/* The source is dense down a tile, and the target across it. */
struct Arguments {
    const char *source;
    char *target;
    i64 height, width, source_step, target_step;
    Divisor tiles_down, tiles_across;
    Nest<AXES, 2> planes;
};

KERNEL(transpose, Arguments, 32 * ROWS) {
    __shared__ Element tile[TILE][TILE + (sizeof(Element) < 4 ? 4 / sizeof(Element) : 1)];
    i64 plane = blockIdx.x, offsets[2];
    const i64 left = given.tiles_across.peel(plane) * TILE, top = given.tiles_down.peel(plane) * TILE;
    const int height = smaller<i64>(given.height - top, TILE), width = smaller<i64>(given.width - left, TILE);
    given.planes.locate(plane, offsets);

    UNROLLED for (int j = 0; j < TILE; j += ROWS)
        UNROLLED for (int i = 0; i < TILE; i += 32) {
            const int row = i + threadIdx.x, column = j + threadIdx.y;
            if (row < height && column < width)
                tile[column][row] = load<Element>(given.source + offsets[SOURCE] + (left + column) * given.source_step, top + row);
        }
    __syncthreads();
    UNROLLED for (int i = 0; i < TILE; i += ROWS)
        UNROLLED for (int j = 0; j < TILE; j += 32) {
            const int row = i + threadIdx.y, column = j + threadIdx.x;
            if (row < height && column < width)
                store<Element>(given.target + offsets[TARGET] + (top + row) * given.target_step, left + column, tile[column][row]);
        }
}
