"""The `vecviz-class` command line."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

from ..language import LANGUAGES, say, speaking
from .assignments import NAMES
from .errors import ClassError
from .folder import ClassFolder

_INTERRUPTED = 130
_MAX_JOBS = 8


def main(arguments: Sequence[str] | None = None) -> int:
    early = argparse.ArgumentParser(add_help=False)
    early.add_argument("--language", choices=LANGUAGES)
    asked = early.parse_known_args(arguments)[0].language
    with speaking(asked or LANGUAGES[0]):
        options = _parser().parse_args(arguments)
        try:
            if find_spec("nbgrader") is None:
                raise ClassError("no_nbgrader")
            return options.run(options, asked)
        except (ClassError, ValueError, OSError) as error:
            print(error, file=sys.stderr)
            return 1
        except KeyboardInterrupt:
            print(say("classroom.interrupted"), file=sys.stderr)
            return _INTERRUPTED


def _handouts(options: argparse.Namespace, language: str | None) -> int:
    from .commands import hand_out  # nbgrader is slow to import, and may be absent
    from .roster import read_roster

    try:
        roster = read_roster(options.roster, options.id_column, options.name_column, options.sheet)
    except ValueError as error:  # the table reader names its Python parameter
        raise ValueError(str(error).replace('sheet="', '--sheet "')) from None
    folder = ClassFolder.open_or_create(options.folder, language or LANGUAGES[0])
    if language not in (None, folder.language):
        raise ClassError("other_language", folder=options.folder, language=folder.language)
    with speaking(folder.language), folder.alone():
        hand_out(folder, options.assignment, roster)
    return 0


def _mark(options: argparse.Namespace, language: str | None) -> int:
    from .commands import mark
    from .sandbox import Sandbox

    folder = ClassFolder.open(options.folder)
    sandbox = Sandbox(options.seconds, walls=not options.no_sandbox)
    with speaking(folder.language), closing(sandbox), folder.alone():
        if options.no_sandbox:
            print(say("classroom.unprotected"), file=sys.stderr)
        name, source = options.assignment, options.submissions
        if mark(folder, name, source, sandbox, options.jobs, options.regrade):
            return 0
        print(say("classroom.interrupted"), file=sys.stderr)
        return _INTERRUPTED


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def _parser() -> argparse.ArgumentParser:
    def add(parser: argparse.ArgumentParser, flag: str, **settings: object) -> None:
        help_text = say(f"classroom.help_{flag.lstrip('-').replace('-', '_')}")
        parser.add_argument(flag, help=help_text, **settings)  # type: ignore[arg-type]

    parser = argparse.ArgumentParser(prog="vecviz-class", description=say("classroom.help"))
    commands = parser.add_subparsers(required=True, metavar="{handouts,mark}")
    handouts = commands.add_parser("handouts", help=say("classroom.help_handouts"))
    mark = commands.add_parser("mark", help=say("classroom.help_mark"))
    for command, run in ((handouts, _handouts), (mark, _mark)):
        command.set_defaults(run=run)
        add(command, "folder", type=Path)
        add(command, "assignment", choices=NAMES)
    for each in (parser, handouts, mark):
        add(each, "--language", choices=LANGUAGES)
    add(handouts, "roster", type=Path)
    add(handouts, "--id-column")
    add(handouts, "--name-column")
    add(handouts, "--sheet")
    add(mark, "submissions", type=Path, nargs="?")
    add(mark, "--regrade", action="store_true")
    add(mark, "--seconds", type=positive, default=10)
    add(mark, "--jobs", type=positive, default=min(os.cpu_count() or 1, _MAX_JOBS))
    add(mark, "--no-sandbox", action="store_true")
    return parser
