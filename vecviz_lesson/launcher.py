"""The `vecviz-lesson` command: copy the lessons to the learner's own folder, and open them."""

import argparse
import os
from pathlib import Path

from .language import LANGUAGES, say, set_language

_PACKAGE = Path(__file__).parent
# A wheel carries the notebooks inside the package. In a checkout they lie beside it.
NOTEBOOKS = next(
    path for path in (_PACKAGE / "notebooks", _PACKAGE.parent / "notebooks") if path.is_dir()
)


def copy_lessons(folder: Path) -> tuple[int, int]:
    """Copy the lessons that `folder` lacks, and return how many were copied and how many kept."""
    copied = kept = 0
    for language in LANGUAGES:
        (folder / language).mkdir(parents=True, exist_ok=True)
        for lesson in sorted((NOTEBOOKS / language).glob("*.ipynb")):
            try:
                _write_new(folder / language / lesson.name, lesson.read_bytes())
                copied += 1
            except FileExistsError:
                kept += 1
    return copied, kept


def _write_new(path: Path, content: bytes) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # the next run would keep half a lesson as the learner's work
        raise


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="vecviz-lesson",
        description="Copy the lessons to a folder and open them. No file is ever overwritten.",
        epilog="--no-browser, and other options written as --name=value, go on to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", nargs="?", default="my-lessons", help="default: my-lessons")
    parser.add_argument("--language", choices=LANGUAGES, default=LANGUAGES[0])
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    options, for_jupyter = parser.parse_known_args(arguments)
    set_language(options.language)
    # In "--port 8889", the number would be taken for the folder.
    if unclear := [word for word in for_jupyter if "=" not in word and word != "--no-browser"]:
        parser.error(say("launcher.unclear", word=unclear[0]))
    folder = Path(options.folder).expanduser().resolve()
    try:
        copied, kept = copy_lessons(folder)
    except OSError as error:
        raise SystemExit(
            say("launcher.cannot_copy", folder=folder, reason=error.strerror)
        ) from None
    print(say("launcher.copied", folder=folder, copied=copied), flush=True)
    if kept:
        print(say("launcher.kept", kept=kept), flush=True)
    if options.copy_only:
        return

    from jupyterlab.labapp import LabApp

    first = min((NOTEBOOKS / options.language).glob("*.ipynb")).name
    os.chdir(folder)
    settings = [
        # Containers have only root. The server still listens on this machine alone, behind a token.
        "--allow-root",
        # Otherwise a kernel's outputs can be read by others on a shared computer.
        "--MappingKernelManager.transport_encryption=auto",
        f"--LabApp.default_url=/lab/tree/{options.language}/{first}",
        f"--ServerApp.root_dir={folder}",
    ]
    LabApp.launch_instance([*settings, *for_jupyter])


if __name__ == "__main__":
    main()
