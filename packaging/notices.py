"""Prints the licence files of the crates that the binary is built from on this machine."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

LICENCE_FILE = re.compile(r"(licen[cs]es?|copying|copyright|notice|unlicense)([-._].*)?", re.IGNORECASE)
CODE = {".rs", ".c", ".h", ".py", ".pl", ".pm", ".sh"}
PREFACE = """Gazetteer is built from the crates below, unchanged. The source of each is at https://crates.io/crates/NAME.
The web app's libraries have their notices at /licenses.txt on a running server.
"""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=Path(__file__).parent, text=True)


def licence_texts(crate: Path) -> set[str]:
    """At any depth, since some crates carry a C library that has a licence of its own."""
    files = (path for path in crate.rglob("*") if LICENCE_FILE.fullmatch(path.name) and path.suffix not in CODE)
    return {file.read_text("utf-8", errors="replace").strip() for file in files if file.is_file()}


def main() -> None:
    # Build dependencies count: OpenSSL's source comes as one.
    tree = cargo("tree", "--package", "gazetteer", "--edges", "no-dev", "--prefix", "none")
    used = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    crates_by_text: dict[str, list[str]] = defaultdict(list)
    print(PREFACE)
    for crate in json.loads(cargo("metadata", "--format-version", "1"))["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if name in used and crate["source"]:
            texts = licence_texts(Path(crate["manifest_path"]).parent)
            credit = "" if texts else f" (has no licence file; see {crate['repository'] or 'its source'})"
            print(f"{name}: {crate['license']}{credit}")
            for text in sorted(texts):
                crates_by_text[text].append(name)
    for text, names in crates_by_text.items():
        print("", "=" * 80, *names, "-" * 80, text, sep="\n")


if __name__ == "__main__":
    main()
