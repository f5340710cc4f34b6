"""Count the words of source code in 13 languages, as the reference for `mixture`'s `code`.

The code comes from pinned, permissively licensed packages, which are downloaded and never
installed or run. The script needs pip, npm, and the apt-get and dpkg-deb of Debian 12.
"""

import gzip
import json
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from inspector.analysis.origin.mixture.references import CODE_COUNTS
from inspector.analysis.origin.mixture.samples import count_words

BYTES_EACH = 1_500_000
"""The most that one package gives to one language."""
WORDS_EACH = 6000


class Package(NamedTuple):
    client: str
    pin: str
    credit: str
    licence: str
    languages: dict[str, str]
    """The language of each file ending that is read."""


PACKAGES = (
    Package("pip", "django==5.1.4", "Django Software Foundation", "BSD-3-Clause",
            {".py": "Python", ".html": "HTML and CSS", ".css": "HTML and CSS"}),
    Package("pip", "networkx==3.4.2", "NetworkX Developers", "BSD-3-Clause", {".py": "Python"}),
    Package("pip", "tornado==6.4.2", "The Tornado Authors", "Apache-2.0", {".py": "Python"}),
    Package("npm", "webpack@5.94.0", "JS Foundation and contributors", "MIT",
            {".js": "JavaScript"}),
    Package("npm", "react-native@0.72.17", "Meta Platforms, Inc. and affiliates", "MIT",
            {".js": "JavaScript", ".java": "Java", ".cpp": "C++", ".m": "Objective-C"}),
    Package("npm", "react-native-windows@0.57.2", "Microsoft Corporation and contributors", "MIT",
            {".cs": "C#"}),
    Package("npm", "rxjs@7.8.1", "Google, Netflix, Microsoft and contributors", "Apache-2.0",
            {".ts": "TypeScript"}),
    Package("npm", "better-sqlite3@11.3.0", "Joshua Wise; SQLite is in the public domain", "MIT",
            {".c": "C"}),
    Package("npm", "bootstrap@5.3.3", "The Bootstrap Authors", "MIT", {".scss": "HTML and CSS"}),
    Package("apt", "php-monolog=2.9.1-1", "Jordi Boggiano", "MIT", {".php": "PHP"}),
    Package("apt", "php-twig=3.5.1-1+deb12u3", "Fabien Potencier and the Twig Team",
            "BSD-3-Clause", {".php": "PHP"}),
    Package("apt", "golang-github-prometheus-client-golang-dev=1.14.0-3", "The Prometheus Authors",
            "Apache-2.0", {".go": "Go"}),
    Package("apt", "librust-tokio-dev=1.24.2-1", "Tokio Contributors", "MIT", {".rs": "Rust"}),
    Package("apt", "ruby-activerecord=2:6.1.7.10+dfsg-1~deb12u4", "David Heinemeier Hansson", "MIT",
            {".rb": "Ruby"}),
)  # fmt: skip

_DOWNLOAD = {
    "pip": [sys.executable, "-m", "pip", "download", "-qq", "--no-deps", "--only-binary", ":all:"],
    "npm": ["npm", "pack", "--silent", "--ignore-scripts"],
    "apt": ["apt-get", "download", "-qq"],
}


def files_of(package: Package) -> Iterator[tuple[str, bytes]]:
    """The language and the content of each source file of a package."""
    with tempfile.TemporaryDirectory() as folder:
        command = [*_DOWNLOAD[package.client], package.pin]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        (archive,) = Path(folder).iterdir()
        unpacked = Path(folder, "unpacked")
        if package.client == "apt":
            subprocess.run(["dpkg-deb", "--extract", archive, unpacked], check=True)
        elif package.client == "npm":
            with tarfile.open(archive) as tar:
                tar.extractall(unpacked, filter="data")
        else:
            with zipfile.ZipFile(archive) as wheel:
                wheel.extractall(unpacked)
        for path in sorted(unpacked.rglob("*")):
            if path.suffix in package.languages and path.is_file() and ".min." not in path.name:
                yield package.languages[path.suffix], path.read_bytes()


def lines_of(package: Package) -> dict[str, list[str]]:
    """Lines from all over the package, by language. A licence that heads each file counts once."""
    lines: dict[str, list[str]] = {language: [] for language in package.languages.values()}
    seen: set[str] = set()
    for language, content in files_of(package):
        for number, line in enumerate(content.decode("utf-8", "replace").splitlines()):
            if line.isascii() and not (number < 20 and len(line) > 40 and line in seen):
                lines[language].append(line + "\n")
                seen.add(line)
    return {
        language: found[:: sum(map(len, found)) // BYTES_EACH + 1]
        for language, found in lines.items()
    }


def main(destination: Path) -> None:
    lines: dict[str, list[str]] = {}
    for package in PACKAGES:
        print(f"Reading {package.pin}", file=sys.stderr)
        for language, found in lines_of(package).items():
            lines.setdefault(language, []).extend(found)
    languages = {}
    for language in sorted(lines):
        words, size = count_words(lines[language])
        repeated = Counter({word: count for word, count in words.items() if count > 1})
        languages[language] = {"bytes": size, "words": dict(repeated.most_common(WORDS_EACH))}
    sources = [{"package": p.pin, "credit": p.credit, "licence": p.licence} for p in PACKAGES]
    content = json.dumps({"sources": sources, "languages": languages}, separators=(",", ":"))
    destination.write_bytes(gzip.compress(content.encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else CODE_COUNTS)
