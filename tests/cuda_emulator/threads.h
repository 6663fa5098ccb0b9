/* What the emulated driver gives to the kernels that it runs. */
struct Index { unsigned x, y, z; };

extern "C" {
extern Index threadIdx, blockIdx, blockDim, gridDim;
extern char *block_memory;

/* Waits for all the threads of the block. True if any of their conditions is. */
bool meet_block(bool condition);

/* Waits for all 32 lanes of the warp, and gives the value of each. */
const unsigned *meet_warp(unsigned value);
}
