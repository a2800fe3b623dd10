"""Checks that the binary in the argument serves the web app and the demo."""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from server import require, serve


def main(binary: Path) -> None:
    with TemporaryDirectory() as folder, serve(binary, Path(folder), "--demo") as client:
        media_type, page = client.fetch("/")
        scripts = re.findall(r'<script[^>]* src="(/assets/[^"]+)"', page)
        require(media_type == "text/html" and scripts, f"the page loads no script: {page}")
        media_type, script = client.fetch(scripts[0])
        require(media_type.endswith("/javascript") and script, f"{scripts[0]} is not a script")
        hits = client.ask('{ search(text: "revenue") { nodes { name } } }')["search"]["nodes"]
        require(hits, "a search of the demo found nothing")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
