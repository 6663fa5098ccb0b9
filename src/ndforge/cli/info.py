"""`ndforge info`."""

import platform

import numpy as np

import ndforge


def info() -> None:
    """Show the versions, processor, compiler, GPU and kernel cache in use."""
    from ndforge.codegen.native import cache, compiler
    from ndforge.codegen.native.runtime import host_instruction_sets, instruction_set
    from ndforge.cuda.driver import describe
    from ndforge.generated.index import DEFINITIONS

    try:
        command = compiler.find_compiler()
        found = f"{' '.join(command)}: {compiler.version(command)}"
    except compiler.CompilerError:
        found = "none that works; install GCC or Clang, or set CC"
    if folder := cache.lasting_folder():
        sizes = [binary.stat().st_size for binary in folder.glob("*.so")]
        kept = f"{folder}: {len(sizes)} kernels, {sum(sizes) / 1e6:.1f} MB"
    else:
        kept = f"temporary, since {cache.configured_folder()} cannot be used"

    facts = {
        "ndforge": f"{ndforge.__version__}, {len(DEFINITIONS)} ops",
        "Python": f"{platform.python_version()} on {platform.system()} {platform.machine()}",
        "NumPy": np.__version__,
        "instruction set": f"{instruction_set()} (of {', '.join(host_instruction_sets())})",
        "threads": ndforge.get_num_threads(),
        "compiler": found,
        "GPU": describe(),
        "kernel cache": kept,
    }
    for name, fact in facts.items():
        print(f"{name:16} {fact}")
