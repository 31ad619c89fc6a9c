#!/usr/bin/env python3
"""Times `mexbook serve` from a save until it returns the new page: save.py BINARY BOOK CHAPTER."""

import argparse
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

SAVES = 21
PATIENCE_SECONDS = 30.0
POLL_SECONDS = 0.002
PAUSE_SECONDS = 0.2

# The server is on loopback, where no proxy of the environment's could reach it.
OPENER = build_opener(ProxyHandler({}))


def median_save_to_page(binary: Path, book: Path, chapter: Path, relinks: bool = False) -> float:
    """The median seconds from saving a changed block until the server gives its new value.

    `chapter` is a Markdown file in the book's `content/`: a full path, or one from the book's root.
    The book is copied first, and is not touched. With `relinks`, each save also changes a heading.
    """
    chapter = (book / chapter).resolve().relative_to(book.resolve())
    page = chapter.relative_to("content").with_suffix(".html").as_posix()
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        copy_sources(book, root)
        command = [str(binary.resolve()), "serve", str(root), "--port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
            try:
                terminal: Iterable[str] = server.stderr or []
                url = await_line(terminal, r"http://\S+") + quote(page)

                def fetch() -> bytes:
                    with OPENER.open(url) as response:
                        return bytes(response.read())

                return median_save(terminal, root / chapter, fetch, relinks)
            finally:
                server.terminate()


def median_save_to_file(binary: Path, book: Path, name: str) -> float:
    """The same for `mexbook watch`, until the page is on disk. This changes the book."""
    command = [str(binary.resolve()), "watch", str(book)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as watch:
        try:
            page = book / f"book/{name}.html"
            return median_save(watch.stderr or [], book / f"content/{name}.md", page.read_bytes)
        finally:
            watch.terminate()


def median_save(
    terminal: Iterable[str], file: Path, read_page: Callable[[], bytes], relinks: bool = False
) -> float:
    text = file.read_text("utf-8")
    seconds = []
    for save in range(SAVES):
        await_line(terminal, r" evaluated, ")
        time.sleep(PAUSE_SECONDS)
        heading = f"\n\n## Save {save}" if relinks else ""
        seconds.append(time_save(file, text + heading, read_page, save))
    return statistics.median(seconds)


def copy_sources(book: Path, root: Path) -> None:
    for name in ("content", "templates"):
        if (book / name).is_dir():
            shutil.copytree(book / name, root / name)
    for file in book.iterdir():
        if file.is_file():
            shutil.copy(file, root)


def await_line(terminal: Iterable[str], pattern: str) -> str:
    """Reads the server's messages until one matches, and gives the match."""
    for line in terminal:
        if found := re.search(pattern, line):
            return found.group()
    raise RuntimeError("the server ended")


def time_save(file: Path, text: str, read_page: Callable[[], bytes], save: int) -> float:
    """Saves the chapter with a table whose last cell is nowhere in its source."""
    start = 987_654_000 + 100 * save
    block = f"\n\n```calc\ntable([[{start} + 4 * i + j for j in 0..3] for i in 0..3])\n```\n"
    awaited = f">{start + 15}<".encode()
    started = time.perf_counter()
    file.write_text(text + block, "utf-8")
    while (elapsed := time.perf_counter() - started) < PATIENCE_SECONDS:
        if awaited in read_page():
            return time.perf_counter() - started
        time.sleep(POLL_SECONDS)
    raise TimeoutError(f"the page of {file} is unchanged after {elapsed:.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("binary", "book", "chapter"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    seconds = median_save_to_page(arguments.binary, arguments.book, arguments.chapter)
    print(f"{seconds * 1000:.1f} ms")


if __name__ == "__main__":
    main()
