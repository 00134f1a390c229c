"""Runs jobs one after another, each under limits, and leaves nothing of one for the next.

In the sandbox this is process 1: a job can neither signal nor trace it, and when it exits the
kernel ends everything else. It exits when the host closes standard input.

A request or a response is a JSON header and then the bytes that the header announces.
Those bytes never touch this heap, because jobs are forks of it and would inherit them.
"""

import contextlib
import ctypes
import gc
import json
import mmap
import os
import resource
import select
import signal
import sys
import time

PR_SET_DUMPABLE = 4
TICK_SECONDS = 0.02
MOST_FILES = 10_000
PAGE_BYTES = resource.getpagesize()
CLOCK_TICKS = os.sysconf("SC_CLK_TCK")
CONFINED = os.getpid() == 1
STATE, SESSION, TIMES, RESIDENT = 0, 3, slice(11, 15), 21

transit = mmap.mmap(-1, 1 << 16, mmap.MAP_PRIVATE)
transit.madvise(mmap.MADV_DONTFORK)


def receive(size: int, file: int) -> None:
    while size:
        with memoryview(transit) as view:
            count = os.readv(0, [view[:size]]) or sys.exit()
            os.write(file, view[:count])
        size -= count
    os.lseek(file, 0, os.SEEK_SET)


def send(file: int, size: int) -> None:
    sent = 0
    while sent < size:
        sent += os.sendfile(1, file, sent, size - sent)


def read_request() -> dict:
    length = os.read(0, 8) or sys.exit()
    header = b""
    while len(header) < int(length):
        header += os.read(0, int(length) - len(header)) or sys.exit()
    return json.loads(header)


def become(job: dict, streams: list[int], warm_main) -> None:
    """The forked child: takes on the job's limits and streams, then runs it."""
    os.setsid()
    for number, file in enumerate(streams):
        os.dup2(file, number)
    os.closerange(len(streams), 64)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_NOFILE: 256,
        resource.RLIMIT_FSIZE: job["fileBytes"],
        # Only a backstop against one huge allocation: the limit itself is on resident memory.
        resource.RLIMIT_DATA: 2 * job["memoryBytes"] + (256 << 20),
    }
    if CONFINED:
        limits[resource.RLIMIT_NPROC] = job["processes"]
    for kind, most in limits.items():
        resource.setrlimit(kind, (most, most))
    if job["warm"]:
        warm_main(*job["argv"])
    else:
        os.execve(job["argv"][0], job["argv"], {**os.environ, **job["env"]})


def stats_in(folder: str):
    """The fields of `stat`, from the state on, of each process or thread in a folder of /proc."""
    with contextlib.suppress(OSError):
        for number in filter(str.isdigit, os.listdir(folder)):
            with contextlib.suppress(OSError), open(f"{folder}/{number}/stat", "rb") as file:
                if fields := file.read().rpartition(b")")[2].split():
                    yield number, fields


def usage(leader: int) -> tuple[float, int, bool]:
    """CPU seconds and resident bytes of all the job's processes, and whether any wants to run."""
    ticks, pages, busy = 0, 0, False
    for pid, fields in stats_in("/proc"):
        if pid != "1" if CONFINED else int(fields[SESSION]) == leader:
            ticks += sum(map(int, fields[TIMES]))
            pages += int(fields[RESIDENT])
            # A process's own state is only that of its first thread.
            busy = busy or any(one[STATE] in b"RD" for _, one in stats_in(f"/proc/{pid}/task"))
    return ticks / CLOCK_TICKS, pages * PAGE_BYTES, busy


def disk_is_full() -> bool:
    disk = os.statvfs(scratch)
    return CONFINED and (disk.f_bavail == 0 or disk.f_files - disk.f_ffree > MOST_FILES)


def watch(leader: int, job: dict) -> str:
    """Waits for the job to end or pass a limit, and names the limit."""
    ended = os.pidfd_open(leader)
    idle, seen, before = 0.0, 0.0, time.monotonic()
    try:
        # Standard input is readable only at its end: the host sends one job at a time.
        while not select.select([ended, 0], [], [], TICK_SECONDS)[0]:
            cpu, resident, busy = usage(leader)
            now = time.monotonic()
            # Time spent queueing for a core is not idle, so load cannot cause a timeout.
            if not busy and cpu == seen:
                idle += now - before
            seen, before = cpu, now
            if resident > job["memoryBytes"]:
                return "memory"
            if disk_is_full():
                return "disk"
            if cpu > job["cpuSeconds"]:
                return "cpu"
            if idle > job["idleSeconds"]:
                return "idle"
        return "disk" if disk_is_full() else ""
    finally:
        os.close(ended)


def end_all(leader: int) -> tuple[int, float, int]:
    """Kills what is left. Gives the leader's exit code, total CPU seconds and peak bytes."""
    with contextlib.suppress(ProcessLookupError):
        os.kill(-1 if CONFINED else -leader, signal.SIGKILL)
    code, cpu, peak = 0, 0.0, 0
    while True:
        try:
            pid, status, used = os.wait4(-1, 0)
        except ChildProcessError:
            return code, cpu, peak
        cpu, peak = cpu + used.ru_utime + used.ru_stime, max(peak, used.ru_maxrss << 10)
        if pid == leader:
            code = os.waitstatus_to_exitcode(status)


def empty(folder: str) -> None:
    for entry in os.scandir(folder):
        if entry.is_dir(follow_symlinks=False):
            empty(entry.path)
            os.rmdir(entry.path)
        else:
            os.unlink(entry.path)


def tidy() -> bool:
    """Empties the scratch folder. If that fails, the host replaces the whole sandbox."""
    try:
        os.chmod(scratch, 0o700)
        empty(scratch)
        return not (CONFINED and os.listxattr(scratch))
    except (OSError, RecursionError):
        return False


def collect(name: str) -> int:
    try:
        return os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    except OSError:
        return os.open(os.devnull, os.O_RDONLY)


def serve(job: dict, warm_main) -> None:
    # Standard input, output and error, and the report: files, so that no pipe can fill.
    streams = [os.open(".", os.O_TMPFILE | os.O_RDWR, 0o600) for _ in range(4)]
    receive(job["inputBytes"], streams[0])
    for name, size in job["files"]:
        file = os.open(name, os.O_CREAT | os.O_WRONLY, 0o700)
        receive(size, file)
        os.close(file)
    if job["readOnly"]:
        os.chmod(".", 0o500)

    leader = os.fork()
    if leader == 0:
        try:
            become(job, streams, warm_main)
        except Exception as error:
            os.write(2, f"cannot run {job['argv'][0]}: {error}".encode())
        finally:
            os._exit(127)
    exceeded = watch(leader, job)
    code, cpu, peak = end_all(leader)

    outputs = streams[1:] + [collect(name) for name in job["collect"]]
    sizes = [min(os.fstat(file).st_size, job["fileBytes"]) for file in outputs]
    if peak > job["memoryBytes"]:
        exceeded = "memory"
    elif job["fileBytes"] in sizes:
        exceeded = "output"
    elif not exceeded and code == -signal.SIGXFSZ:
        exceeded = "disk"
    elif not exceeded and cpu > job["cpuSeconds"]:
        exceeded = "cpu"
    response = {"code": code, "exceeded": exceeded or None, "sizes": sizes, "clean": tidy()}
    os.write(1, json.dumps(response).encode() + b"\n")
    for file, size in zip(outputs, sizes):
        send(file, size)
    for file in [streams[0], *outputs]:
        os.close(file)


if __name__ == "__main__":
    scratch, user, warm_module = sys.argv[1:]
    main_of_module = __import__(warm_module).main if warm_module else None
    del sys.path[0]
    if user:
        os.chown(scratch, int(user), int(user))
        os.setgroups([])
        os.setgid(int(user))
        os.setuid(int(user))
    os.chdir(scratch)
    ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0)
    # Process 1 gets only the signals that it handles, so it handles none.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.freeze()
    try:
        while True:
            serve(read_request(), main_of_module)
    finally:
        if not CONFINED and tidy():
            os.rmdir(scratch)
