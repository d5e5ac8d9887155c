"""Seconds and peak memory of every lesson, each in a fresh kernel of a real Jupyter server.

Needs Linux and bubblewrap: the lessons run with no network and an empty model cache.
A cell that raises or writes to stderr fails the run.
"""

import argparse
import os
import re
import secrets
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from scripts.deploy.processes import ROOT, answers, free_port, private_jupyter, serving
from scripts.deploy.server import Server, switch_to_live

WITHOUT_NETWORK = ["bwrap", "--dev-bind", "/", "/", "--unshare-net"]


def peak_megabytes(pid: int) -> float:
    """The most that a process ever held in memory, shared libraries and mapped weights included."""
    [kibibytes] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) * 1024 / 1e6


@contextmanager
def lab_server(with_models: bool) -> Iterator[tuple[Server, int]]:
    """JupyterLab from this Python, in an empty folder, and its process id."""
    with TemporaryDirectory() as temporary:
        home, port = Path(temporary), free_port()
        server = Server(f"http://127.0.0.1:{port}", secrets.token_hex(16))
        environment = private_jupyter(home) | {"JUPYTER_TOKEN": server.token}
        if not with_models:
            environment |= {"HF_HOME": str(home / "empty"), "HF_HUB_CACHE": str(home / "empty")}
        with serving(
            [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", f"--port={port}"],
            lambda: answers(f"{server.url}/api"),
            home / "log",
            cwd=home,
            env=environment,
        ) as process:
            yield server, process.pid


def measure(paths: list[Path], live: bool) -> Iterator[tuple[str, float, float, float]]:
    """Each lesson's name, its seconds with the kernel's start, and the kernel's and server's MB."""
    with lab_server(with_models=live) as (server, server_pid):
        for path in paths:
            notebook = nbformat.read(path, as_version=4)
            if live and not switch_to_live(notebook, path.parent.name):
                continue
            name, start = f"{path.parent.name}/{path.stem}", time.perf_counter()
            with server.kernel() as kernel:
                try:
                    kernel.run_all(notebook)
                except RuntimeError as error:
                    sys.exit(f"{name}: {error}")
                seconds = time.perf_counter() - start
                if kernel.value("'torch' in __import__('sys').modules") != str(live):
                    sys.exit(f"{name} should load torch when it is live, and only then")
                kernel_peak = peak_megabytes(int(kernel.value("__import__('os').getpid()")))
            yield name, seconds, kernel_peak, peak_megabytes(server_pid)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="such as en, or ja/06; default: every lesson")
    parser.add_argument(
        "--live",
        action="store_true",
        help="run the live-model steps, with the network and your model cache",
    )
    parser.add_argument("--limit", type=float, help="fail if kernel and server pass this many MB")
    parser.add_argument("--notebooks", type=Path, default=ROOT / "notebooks")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if not options.live:
        if not options.isolated:
            os.execvp("bwrap", [*WITHOUT_NETWORK, sys.executable, *sys.orig_argv[1:], "--isolated"])
        assert [name for _, name in socket.if_nameindex()] == ["lo"]

    paths = [
        path
        for path in sorted(options.notebooks.glob("*/*.ipynb"))
        if f"{path.parent.name}/{path.name}".startswith(tuple(options.only or [""]))
    ]
    print("| lesson | seconds | kernel, peak MB | with the server, MB |\n|---|--:|--:|--:|")
    totals = []
    for name, seconds, kernel, server in measure(paths, options.live):
        totals.append(kernel + server)
        print(f"| {name} | {seconds:.1f} | {kernel:.0f} | {totals[-1]:.0f} |", flush=True)
    if not totals:
        sys.exit("No lesson matches.")
    if options.limit and max(totals) > options.limit:
        sys.exit(f"{max(totals):.0f} MB is over the limit of {options.limit:.0f} MB.")


if __name__ == "__main__":
    main()
