"""A process's own peak of resident memory. It imports little, so as not to raise it."""

import sys


def peak() -> int:
    """In bytes."""
    if sys.platform == "linux":
        # There, getrusage counts what the parent held when it started this process.
        with open("/proc/self/status") as status:  # noqa: PTH123
            return 1024 * next(int(line.split()[1]) for line in status if "VmHWM" in line)
    if sys.platform == "win32":
        import ctypes

        counters = (ctypes.c_size_t * 9)()  # PROCESS_MEMORY_COUNTERS, on 64 bits
        this = ctypes.c_void_p(-1)
        ctypes.windll.psapi.GetProcessMemoryInfo(this, counters, ctypes.sizeof(counters))
        return counters[1]
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
