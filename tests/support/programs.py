"""Running Python as another program."""

import os
import socket
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run_python(*arguments, env=None, cwd=None, stdin=None):
    """Return standard output, or fail with standard error."""
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=os.environ | (env or {}),
        cwd=cwd,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert done.returncode == 0, done.stderr[-4000:]
    return done.stdout


def run_without_checkout(*arguments, env=None, cwd, installed=None):
    """Run with the libraries but without this checkout, whose editable install needs the `site` module."""
    path = os.pathsep.join(map(str, filter(None, [installed, sysconfig.get_path("purelib")])))
    return run_python("-S", *arguments, env={"PYTHONPATH": path} | (env or {}), cwd=cwd)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def run_on_two_processes(*arguments, env=None):
    address = ("--master-addr", "127.0.0.1", "--master-port", free_port())
    env = {"GLOO_SOCKET_IFNAME": "lo" if sys.platform == "linux" else "lo0", "CUDA_VISIBLE_DEVICES": ""} | (env or {})
    return run_python("-m", "torch.distributed.run", "--nproc-per-node", 2, *address, *arguments, env=env)


def kill_when(ready, *arguments):
    """Start a command and kill it, with no chance to clean up, as soon as `ready()`."""
    program = subprocess.Popen([sys.executable, "-m", "relweave", *map(str, arguments)], stderr=subprocess.DEVNULL)
    deadline = time.monotonic() + 200
    try:
        while not ready():
            assert program.poll() is None, "the command ended before it could be killed"
            assert time.monotonic() < deadline
            time.sleep(0.01)
    finally:
        program.kill()
        program.wait()
