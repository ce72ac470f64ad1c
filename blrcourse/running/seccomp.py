"""A list of the system calls that computing needs, enforced through libseccomp. See seccomp(2).

Everything else fails with "Permission denied": sockets of every kind, new processes, signals to
other processes, and changes to limits or to a file's owner, mode or times.
"""

import ctypes
import errno
import os

ALLOWED = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate fsync
    mmap munmap mremap mprotect madvise brk futex set_robust_list rseq sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer pause
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage getrlimit
    poll ppoll select pselect6 getrandom uname sysinfo
    getpid getppid gettid getuid geteuid getgid getegid exit exit_group
""".split()  # noqa: SIM905
_ALLOW = 0x7FFF0000
_FAIL_WITH = 0x00050000
_MASKED_EQUAL = 7
_CLONE_THREAD = 0x10000
_ALL_BITS = 2**64 - 1
_ACCESS_MODE = os.O_RDONLY | os.O_WRONLY | os.O_RDWR
# Duplicating a descriptor, and its flags.
_FCNTL_COMMANDS = {
    "DUPFD": 0,
    "GETFD": 1,
    "SETFD": 2,
    "GETFL": 3,
    "SETFL": 4,
    "DUPFD_CLOEXEC": 1030,
}


class _Test(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("comparison", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )


class Filter:
    """A filter in the making. Calls with no rule fail with the `default` errno, or go ahead."""

    def __init__(self, default: int | None) -> None:
        self._library = ctypes.CDLL("libseccomp.so.2")
        self._library.seccomp_init.restype = ctypes.c_void_p
        self._context = ctypes.c_void_p(self._library.seccomp_init(_action(default)))
        if not self._context:
            raise OSError("This kernel has no seccomp filters.")

    def add(self, name: str, *test: int, error: int | None = None) -> None:
        """Allow a call, or fail it with `error`. A `test` is (argument, mask, value)."""
        number = self._library.seccomp_syscall_resolve_name(name.encode())
        if number >= 0:  # Not every architecture has every call.
            tests = ctypes.byref(_Test(test[0], _MASKED_EQUAL, *test[1:])) if test else None
            add_rule = self._library.seccomp_rule_add_array
            _require(add_rule(self._context, _action(error), number, int(bool(test)), tests))

    def load(self) -> None:
        """Apply the filter to this process, for good."""
        _require(self._library.seccomp_load(self._context))


def computing_only() -> Filter:
    """The filter for a worker, short of the rules that `restrict` adds."""
    rules = Filter(errno.EACCES)
    for name in ALLOWED:
        rules.add(name)
    rules.add("clone", 0, _CLONE_THREAD, _CLONE_THREAD)
    rules.add("clone3", error=errno.ENOSYS)  # Its flags cannot be tested; libc falls back on clone.
    rules.add("prlimit64", 2, _ALL_BITS, 0)  # Reading a limit, not setting one.
    for command in _FCNTL_COMMANDS.values():
        rules.add("fcntl", 1, _ALL_BITS, command)
    for name, flags in ("open", 1), ("openat", 2):
        # Early Landlock lets a file that is opened only for reading be emptied.
        rules.add(name, flags, os.O_TRUNC, 0)
        rules.add(name, flags, _ACCESS_MODE, os.O_WRONLY)
        rules.add(name, flags, _ACCESS_MODE, os.O_RDWR)
    return rules


def restrict(rules: Filter) -> None:
    """Apply `computing_only()` to this process, which may still signal itself."""
    for name in "kill", "tgkill":
        rules.add(name, 0, _ALL_BITS, os.getpid())
    rules.load()


def _action(error: int | None) -> ctypes.c_uint32:
    return ctypes.c_uint32(_ALLOW if error is None else _FAIL_WITH | error)


def _require(result: int) -> None:
    if result < 0:
        raise OSError(-result, f"seccomp: {os.strerror(-result)}")
