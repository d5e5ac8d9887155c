"""The program inside the sandbox: it runs one student's cells and reports what they defined.

It knows no expected value and gives no mark. The job comes on standard input, and the report, as
JSON, leaves on standard output.
"""

import io
import json
import os
import pickle
import signal
import sys
from dataclasses import asdict
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from vecviz_lesson.exercises.attempts import Attempt, attempt_function, attempt_value

_MAX_PRINTED = 5_000_000
_MAX_VALUES = 20_000
_VERSIONS_KEPT = 4


class TooSlow(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class TooMuchOutput(BaseException):
    """Likewise."""


class _Sink(io.TextIOBase):
    encoding = "utf-8"
    written = 0

    def write(self, text: str) -> int:
        self.written += len(text)
        if self.written > _MAX_PRINTED:
            raise TooMuchOutput
        return len(text)


class _Shell(InteractiveShell):
    """IPython with its magics and `display`, but with no screen and no `!pip install`."""

    def _skip(self, *arguments: object, **options: object) -> None:
        pass

    system = showtraceback = showsyntaxerror = enable_gui = _skip

    def enable_matplotlib(self, gui: object = None) -> tuple[None, str]:
        return None, "agg"


def _stop(*_: object) -> None:
    raise TooSlow


def _restrict(limits: dict[str, int]) -> None:
    if sys.platform == "linux":
        import resource

        for name, most in limits.items():
            resource.setrlimit(getattr(resource, name), (most, most))


def _run_cell(shell: _Shell, cell: str, seconds: float) -> BaseException | None:
    sys.stdout = sys.stderr = _Sink()
    timed = sys.platform != "win32"
    try:
        if timed:
            signal.signal(signal.SIGPROF, _stop)
            signal.setitimer(signal.ITIMER_PROF, seconds)
        result = shell.run_cell(cell, silent=True)
        return result.error_before_exec or result.error_in_exec
    except (TooSlow, TooMuchOutput) as error:
        return error
    finally:
        if timed:
            signal.setitimer(signal.ITIMER_PROF, 0)


def _plain(attempt: Attempt) -> dict[str, Any]:
    value: Any = attempt.value
    if isinstance(value, np.ndarray):
        # Any table of this size has the wrong shape, and so does its stand-in.
        value = value.tolist() if value.size <= _MAX_VALUES else [0] * _MAX_VALUES
    return asdict(attempt) | {"value": value, "printed": bool(attempt.printed)}


def _run(job: dict[str, Any]) -> dict[str, Any]:
    shell = _Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    errors = []
    # Each definition of an answer: a function as it is, and a value as it stood after its cell.
    versions: dict[str, list[Any]] = {name: [] for name in job["inputs"]}
    for number, cell in enumerate(job["cells"]):
        if error := _run_cell(shell, cell, job["seconds"] if number else job["setup_seconds"]):
            errors.append([number, [kind.__name__ for kind in type(error).__mro__]])
        for name in versions.keys() & shell.user_ns.keys():
            now = shell.user_ns[name]
            if job["inputs"][name] is None:
                now = json.dumps([_plain(attempt_value(now))])
                if [now] != versions[name][-1:]:
                    versions[name].append(now)
            elif not versions[name] or now is not versions[name][-1]:
                versions[name].append(now)

    def attempts(name: str, version: Any) -> Any:
        if job["inputs"][name] is None:
            return json.loads(version)
        return [_plain(each) for each in attempt_function(version, job["inputs"][name])]

    answers = {
        name: [attempts(name, version) for version in found[-_VERSIONS_KEPT:]]
        for name, found in versions.items()
    }
    return {"errors": errors, "answers": answers}


def main() -> None:
    job = pickle.load(sys.stdin.buffer)  # the teacher's own data; nothing goes back as a pickle
    report = os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    _restrict(job["limits"])
    json.dump(_run(job), report)
    report.flush()
    os._exit(0)  # without waiting for a student's threads


if __name__ == "__main__":
    main()
