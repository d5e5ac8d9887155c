"""Writing the site into a folder without harming anything else in it."""

from pathlib import Path

from . import SiteError

RECORD = ".built-files"


def write_site(files: dict[str, bytes], folder: Path) -> None:
    """Replace or remove only the files that the previous build recorded as its own."""
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / RECORD
    if not record.exists() and any(folder.iterdir()):
        raise SiteError(f"{folder} holds other files. Choose a new or empty folder.")
    built = set(record.read_text("utf-8").splitlines()) if record.exists() else set()
    present = {path.relative_to(folder).as_posix() for path in folder.rglob("*")}
    if others := sorted(present & files.keys() - built):
        raise SiteError(f"It would overwrite {folder / others[0]}. Move that file away.")
    for stale in present & built - files.keys():
        (folder / stale).unlink()
    record.write_text("\n".join(sorted(files)), "utf-8")
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
