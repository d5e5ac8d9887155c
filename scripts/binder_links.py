"""Write the Binder badges into the READMEs, once the repository has a public address."""

import argparse
import re
from pathlib import Path
from urllib.parse import quote, urlencode

ROOT = Path(__file__).resolve().parents[1]
BINDER = "https://mybinder.org"
LABELS = {"en": "Open lesson 00 in English", "ja": "レッスン 00 を日本語で開く"}
START, END = "<!-- binder:start -->", "<!-- binder:end -->"
_PLACE = re.compile(f"^{START}$.*?^{END}$", re.MULTILINE | re.DOTALL)
_ADDRESS = re.compile(
    r"(?:https://|git@)?(?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)+)(?:/|:(?!\d+/))"
    r"(?P<path>[\w~][\w.~-]*(?:/\w[\w.-]*?)+?)(?P<suffix>\.git)?/?",
    re.ASCII | re.IGNORECASE,
)


def binder_spec(address: str, ref: str = "HEAD") -> str:
    """How Binder names a repository. A password or token in `address` is refused, not published."""
    match = _ADDRESS.fullmatch(address.strip())
    if not match:
        raise ValueError(
            "Give the address that anyone can clone, as https://HOST/OWNER/REPOSITORY, "
            "with no password, port or query."
        )
    if not re.fullmatch(r"\w[\w./-]*", ref):
        raise ValueError(f"{ref!r} is not the name of a branch, tag or commit.")
    host, path = match["host"].lower().removeprefix("www."), match["path"]
    if host == "github.com":
        if path.count("/") != 1:
            raise ValueError("Give the repository's own address, and a branch with --ref.")
        repository = f"gh/{path}"
    else:
        repository = "git/" + quote(f"https://{host}/{path}{match['suffix'] or ''}", safe="")
    return f"{repository}/{quote(ref, safe='')}"


def launch_link(spec: str, language: str) -> str:
    first = min((ROOT / "notebooks" / language).glob("*.ipynb")).name
    query = urlencode({"urlpath": f"lab/tree/notebooks/{language}/{first}"})
    return f"{BINDER}/v2/{spec}?{query}"


def write_links(spec: str, readmes: list[Path]) -> None:
    """Fill the marked place in every README, or change none of them."""
    lines = [
        f"- [![Binder]({BINDER}/badge_logo.svg) {label}]({launch_link(spec, language)})"
        for language, label in LABELS.items()
    ]
    block = "\n".join([START, *lines, END])
    texts = {path: path.read_text(encoding="utf-8") for path in readmes}
    for path, text in texts.items():
        if text.count(START) != 1 or text.count(END) != 1 or not _PLACE.search(text):
            raise ValueError(f"{path.name} needs one line {START} and, below it, one line {END}.")
    for path, text in texts.items():
        path.write_text(_PLACE.sub(block, text), encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", help="https://HOST/OWNER/REPOSITORY")
    parser.add_argument("--ref", default="HEAD", help="a branch, tag or commit; default: HEAD")
    options = parser.parse_args()
    readmes = sorted(ROOT.glob("README*.md"))
    try:
        write_links(binder_spec(options.address, options.ref), readmes)
    except ValueError as error:
        parser.error(str(error))
    print("Wrote the badges into", " and ".join(path.name for path in readmes))


if __name__ == "__main__":
    main()
