"""Runs a Python program once for each line on stdin, each time in a fork of this interpreter.

The arguments are the program, and the files for its stdin, stdout and stderr. `run/host.rs` describes
the lines that are exchanged.
"""

import atexit
import builtins
import gc
import os
import sys

# The modules that are imported ahead if the program names them. None keeps anything of a run, and
# `random` seeds itself anew in a fork.
COMMON_MODULES = """array ast bisect cmath collections copy dataclasses datetime decimal enum fractions
    functools heapq io itertools math operator pprint queue random re statistics string threading time
    typing""".split()


def import_ahead(source: bytes) -> None:
    for line in source.splitlines():
        words = line.replace(b",", b" ").replace(b";", b" ").replace(b".", b" ").split()
        for name in COMMON_MODULES:
            if b"import" in words and name.encode() in words:
                __import__(name)


def serve(streams: list) -> None:
    """Returns only in a fork, which then has one run's streams and arguments."""
    os.write(1, b"ready\n")
    with open(0, "rb", buffering=0, closefd=False) as orders:
        for order in orders:
            child = os.fork()
            if child == 0:
                break
            _, status, usage = os.wait4(child, 0)
            if not os.WIFEXITED(status):
                os._exit(1)
            micros = int((usage.ru_utime + usage.ru_stime) * 1e6)
            peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
            os.write(1, b"%d %d %d\n" % (os.WEXITSTATUS(status), micros, peak_bytes))
        else:
            os._exit(0)
    sys.argv[1:] = order.decode().split("\t")[:-1]
    for number, path in enumerate(streams):
        file = os.open(path, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY)
        os.dup2(file, number)
        os.close(file)


def status_of(code: object, names: dict) -> int:
    try:
        exec(code, names)
    except SystemExit as wish:
        if wish.code is None or isinstance(wish.code, int):
            return wish.code or 0
        print(wish.code, file=sys.stderr)
        return 1
    except BaseException:
        sys.excepthook(*sys.exc_info())
        return 1
    return 0


def flush_streams() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        if not getattr(stream, "closed", False):
            stream.flush()


def leave(status: int, names: dict) -> None:
    """Does what CPython does at its end, but frees only what the program made. That is far quicker."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush_streams()
    names.clear()
    gc.collect()
    flush_streams()
    os._exit(status & 0xFF)


def main() -> None:
    path, *streams = sys.argv[1:]
    sys.argv = [path]
    sys.path[0] = os.path.dirname(path)
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, path, "exec", dont_inherit=True)
    import_ahead(source)
    program = type(sys)("__main__")
    names = vars(program)
    names.update(__file__=path, __builtins__=builtins)
    sys.modules["__main__"] = program

    if sys.implementation.name != "cpython":
        serve(streams)
        exec(code, names)
        return
    gc.freeze()  # A fork then copies no page just to look for garbage in it.
    serve(streams)
    leave(status_of(code, names), names)


main()
