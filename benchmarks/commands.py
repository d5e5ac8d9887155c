"""Seconds for the commands that have no peer to be compared with."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter


def main() -> None:
    print("| command | seconds |\n|---|--:|")
    with TemporaryDirectory() as temporary:
        home = Path(temporary)
        commands: dict[str, list[str | Path]] = {
            "`vecviz-lesson --copy-only`": ["vecviz_lesson.launcher", home / "mine", "--copy-only"],
            "`scripts.build_site`": ["scripts.build_site", home / "site"],
        }
        for size in (30, 300):
            roster = home / f"{size}.csv"
            roster.write_text("ID,Name\n" + "".join(f"S{n},Placeholder\n" for n in range(size)))
            handouts: list[str | Path] = ["handouts", home / f"class{size}", "softmax", roster]
            commands[f"`vecviz-class handouts`, {size} students"] = [
                "vecviz_lesson.classroom",
                *handouts,
            ]
        for name, words in commands.items():
            start = perf_counter()
            subprocess.run([sys.executable, "-m", *words], check=True, stdout=subprocess.DEVNULL)
            print(f"| {name} | {perf_counter() - start:.1f} |")


if __name__ == "__main__":
    main()
