"""Set up everything in .venv, then open the course or run its tests.

python3 start.py         open lesson 00 in English
python3 start.py ja      open lesson 00 in Japanese
python3 start.py test    run the tests
"""

import argparse
import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TESTED_PACKAGES = {
    "light": ["-c", "requirements.txt", "-e", "."],
    "course": ["-r", "requirements.txt", "-e", "."],
    "tests": ["-r", "requirements-dev.txt", "-e", "."],
}
# Without fugashi, whose wheels come late and which only one model needs.
LATEST_PACKAGES = {"light": ["-e", "."], "course": ["-e", ".", "torch", "transformers"]}
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)  # those that requirements.txt has wheels for
TROUBLE = "See docs/troubleshooting.md. / docs/troubleshooting.md をご覧ください。"
CUDA_NOTICE = (
    "On Linux, torch may bring several GB of GPU libraries. --light leaves it out. / "
    "Linux では torch が数 GB になることがあります。--light で省けます。"
)


def choose_packages(kind: str) -> list[str]:
    if sys.version_info[:2] <= NEWEST_PYTHON:
        return TESTED_PACKAGES[kind]
    if kind not in LATEST_PACKAGES:
        sys.exit("The tests need Python {}.{} or older.".format(*NEWEST_PYTHON))
    print(
        "This Python is newer than the tested packages, so their latest versions are used. / "
        "この Python は検証済みのパッケージより新しいため、最新版を使います。"
    )
    return LATEST_PACKAGES[kind]


def install(kind: str) -> None:
    """Install one set of packages, unless the same versions were installed here before."""
    lists = [*sorted(ROOT.glob("requirements*.txt")), ROOT / "pyproject.toml"]
    # The folder is part of the digest, because an environment stops working when it is moved.
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in lists) + bytes(ROOT))
    stamp = ENVIRONMENT / f"installed-{kind}-{digest.hexdigest()[:12]}"
    if stamp.exists() and PYTHON.exists():
        return
    packages = choose_packages(kind)
    print("Installing into .venv. This takes a few minutes. / インストールには数分かかります。")
    if sys.platform == "linux" and kind != "light":
        print(CUDA_NOTICE, TROUBLE, sep="\n", flush=True)
    for command in (
        [sys.executable, "-m", "venv", str(ENVIRONMENT)],
        [str(PYTHON), "-m", "pip", "install", *packages],
    ):
        if subprocess.call(command, cwd=ROOT):
            sys.exit(f"The installation failed. / インストールに失敗しました。\n{TROUBLE}")
    # pip records this folder in UTF-8, but Python 3.11 reads it in the system's encoding, and on
    # Windows fails to start if it has Japanese in it. A relative path has none.
    for record in ENVIRONMENT.glob("[Ll]ib/**/site-packages/*vecviz_lesson.pth"):
        record.write_text(os.path.relpath(ROOT, record.parent))
    for earlier in ENVIRONMENT.glob(f"installed-{kind}-*"):
        earlier.unlink()
    stamp.touch()


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("The course needs Python 3.11 or newer. / Python 3.11 以降が必要です。")
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="Other options go on to JupyterLab or pytest.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    languages = sorted(path.name for path in (ROOT / "vecviz_lesson" / "messages").iterdir())
    parser.add_argument("action", nargs="?", default="en", choices=[*languages, "test"])
    parser.add_argument("--light", action="store_true", help="leave out torch and MeCab")
    options, others = parser.parse_known_args()
    if options.action == "test":
        install("tests")
        command = ["pytest", *others]
    else:
        install("light" if options.light else "course")
        command = ["vecviz_lesson.launcher", "my-lessons", "--language", options.action, *others]
    process = subprocess.Popen([str(PYTHON), "-m", *command], cwd=ROOT)
    while process.returncode is None:
        try:
            process.wait()
        except KeyboardInterrupt:
            continue  # the program gets Ctrl+C too, and shuts down in its own way
    sys.exit(process.returncode)


if __name__ == "__main__":
    main()
