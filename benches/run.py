#!/usr/bin/env python3
"""Runs mexbook beside its peers and prints Markdown tables: run.py [GROUP ...].

The peers are this Python, `lua5.4`, `gp`, `mdbook` and `hugo`; one that is not on PATH is left
out. It needs a Unix.
"""

import argparse
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from large_book import write_book, write_hugo_settings
from save import copy_sources, median_save_to_file, median_save_to_page

BENCHES = Path(__file__).resolve().parent
REPOSITORY = BENCHES.parent
MEXBOOK = REPOSITORY / "target/release/mexbook"

Command = Sequence[str | Path]


@dataclass
class Measure:
    seconds: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        # A child's peak is never reported as less than that of the process that started it.
        if self.megabytes <= peak_megabytes(resource.getrusage(resource.RUSAGE_SELF)):
            return f"{self.seconds:.3g} s"
        return f"{self.seconds:.3g} s, {self.megabytes:.0f} MB"


def peak_megabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def run_once(command: Command) -> Measure:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if status != 0:
            raise RuntimeError(f"{command} failed:\n{errors.read().decode()}")
        return Measure(seconds, peak_megabytes(usage), output.read().decode().strip())


def measure(command: Command, runs: int = 5, before: Callable[[], None] = lambda: None) -> Measure:
    measures = []
    for _ in range(runs):
        before()
        measures.append(run_once(command))
    return summary(measures)


def in_turns(commands: Sequence[Command], runs: int) -> list[Measure]:
    """Measures commands by turns, so that a slow minute falls on all of them alike."""
    rounds = [[run_once(command) for command in commands] for _ in range(runs)]
    return [summary(measures) for measures in zip(*rounds, strict=True)]


def summary(measures: Sequence[Measure]) -> Measure:
    """The median time and the greatest memory."""
    seconds = statistics.median(one.seconds for one in measures)
    return Measure(seconds, max(one.megabytes for one in measures), measures[0].output)


def cold_build(program: str | Path, book: Path, runs: int = 3) -> Measure:
    def clean() -> None:
        for folder in ("book", ".mexbook"):
            shutil.rmtree(book / folder, ignore_errors=True)

    arguments = ["--quiet", "--source"] if program == "hugo" else ["build"]
    return measure([program, *arguments, book], runs, clean)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*header: str) -> None:
    print()
    row(*header)
    print("|" + "---|" * len(header))


def beside(ours: Measure, peer: Measure | None) -> tuple[object, str]:
    """A peer's measure and our speed-up over it, if both gave the same answer."""
    if peer is None:
        return "not installed", ""
    if ours.output != peer.output:
        raise RuntimeError(f"mexbook gives {ours.output}, and its peer {peer.output}")
    return peer, f"{peer.seconds / ours.seconds:.3g}×"


def compare(task: str, ours: Measure, peer: Measure | None) -> None:
    row(task, ours, *beside(ours, peer))


def loops(_scratch: Path) -> None:
    table(
        "Program", "mexbook", f"CPython {sys.version.split()[0]}", "Speed-up", "Lua 5.4", "Speed-up"
    )
    over_python: list[float] = []
    over_lua: list[float] = []
    for file in sorted((BENCHES / "loops").glob("*.calc")):
        # Each program is Python too, but for the `print`.
        code = file.read_text("utf-8")
        commands: list[Command] = [
            [MEXBOOK, "eval", code],
            [sys.executable, "-c", code.removesuffix("main()\n") + "print(main())"],
        ]
        if shutil.which("lua5.4"):
            commands.append(["lua5.4", file.with_suffix(".lua")])
        ours, python, *others = in_turns(commands, 15)
        lua = others[0] if others else None
        over_python.append(python.seconds / ours.seconds)
        over_lua.extend([lua.seconds / ours.seconds] if lua else [])
        row(f"`{file.stem}`", ours, *beside(ours, python), *beside(ours, lua))
    python_mean, lua_mean = (
        f"{statistics.geometric_mean(ratios):.3g}×" if ratios else ""
        for ratios in (over_python, over_lua)
    )
    row("Geometric mean", "", "", python_mean, "", lua_mean)


def primes(_scratch: Path) -> None:
    table("Search", "mexbook", "PARI/GP", "Speed-up")
    for task, code, script in [
        ("Quadruplets below 10⁹", "len(prime_tuples([0, 2, 6, 8], 10^9))", "quadruplets.gp"),
        ("Eight-way families of 7 cards", 'len(families("?" * 7, "eight-way"))', "eight-way.gp"),
    ]:
        peer = measure(["gp", "-q", BENCHES / script], 3) if shutil.which("gp") else None
        compare(task, measure([MEXBOOK, "eval", code]), peer)
    ten = 'len(families("?" * 10, "eight-way"))'
    found = measure([MEXBOOK, "eval", "--budget", "100", ten], 1)
    row(f"Eight-way families of 10 cards (there are {found.output})", found, "", "")


def subjects(_scratch: Path) -> None:
    table("Task", "Time")
    dealer = random.Random(1)
    hands = ["".join(dealer.sample("A23456789TJQK" * 4 + "**", 11)) for _ in range(1000)]
    # Some hands have no prime of some length, and asking for the best would then be an error.
    best = '[best_play("{0}", n) for n in 1..11 if plays("{0}", n, limit=1) != []]'
    seconds = [measure([MEXBOOK, "eval", best.format(hand)], 3).seconds for hand in hands]
    row(
        "The best plays of 1 to 11 cards, from each of 1,000 hands of 11",
        f"median {statistics.median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms",
    )
    for task, code, answer in [
        (
            "Three quadruplets of 18 cards",
            'len(families("?" * 17 + "X", "quadruplet", limit=3))',
            "3",
        ),
        (
            "All 9,408 reduced squares of order 6 tried for a mate, in the default budget",
            "count(not has_mate(s) for s in latin_squares(6))",
            "9408",
        ),
    ]:
        found = measure([MEXBOOK, "eval", code])
        if found.output != answer:
            raise RuntimeError(f"{code} gives {found.output}, not {answer}")
        row(task, found)


def course(scratch: Path) -> None:
    table("Task", "mexbook", "PARI/GP", "Speed-up")
    integer = "(i^3*j + j^5*i^2 + 7*i + j^2) % 1009 % 199 - 99"
    bit = "(i*i*j + 7*j*j + i) % 1009 % 2"
    for task, code, script in [
        (
            "A 100 × 100 integer determinant",
            f"det(matrix([[{integer} for j in 1..100] for i in 1..100]))",
            f"matdet(matrix(100, 100, i, j, {integer}))",
        ),
        (
            "The rank of a 1,000 × 1,000 matrix over GF(2)",
            f"rank(matrix(GF(2), [[{bit} for j in 1..1000] for i in 1..1000]))",
            f"matrank(matrix(1000, 1000, i, j, {bit}) * Mod(1, 2))",
        ),
        (
            "The factors of x¹⁰⁵ − 1",
            "sorted(degree(f) for f, _ in factor(polygen(QQ)^105 - 1))",
            "vecsort(apply(poldegree, factor(x^105 - 1)[, 1]~))",
        ),
    ]:
        file = scratch / "task.gp"
        file.write_text(f"print({script})\nquit\n", "utf-8")
        peer = measure(["gp", "-q", "-s", "400M", file]) if shutil.which("gp") else None
        compare(task, measure([MEXBOOK, "eval", code]), peer)
    graph = "graph([(n, (n * k + 1) % 200) for n in 0..199 for k in [1, 7]])"
    row("A graph of 200 vertices, laid out", measure([MEXBOOK, "eval", graph]), "", "")


def nimbers(_scratch: Path) -> None:
    count = 2_000_000
    loop = f"a = 2^62 + 12345\nfor n in 2^62..2^62 + {count}:\n    b = a OPERATOR n"
    product, empty = (measure([MEXBOOK, "eval", loop.replace("OPERATOR", sign)]) for sign in "⊗⊕")
    table("Operation", "Time")
    row("A 64-bit nim product", f"{(product.seconds - empty.seconds) / count * 1e9:.0f} ns")


def books(scratch: Path) -> None:
    large = write_book(scratch / "large", 1000)
    write_hugo_settings(large)
    ours = cold_build(MEXBOOK, large)
    table("Build", "mexbook", "Peer", "Speed-up")
    for name in ("mdBook", "Hugo"):
        peer = cold_build(name.lower(), large) if shutil.which(name.lower()) else None
        compare(f"1,000 chapters, cold, beside {name}", ours, peer)
    own = scratch / "own"
    own.mkdir()
    copy_sources(REPOSITORY, own)
    row("Our book, both editions, cold", cold_build(MEXBOOK, own), "", "")
    row("Our book, nothing changed", measure([MEXBOOK, "build", own]), "", "")


def scale(scratch: Path) -> None:
    table("Book", "Cold build", "Output")
    for chapters, size, computed in [
        (1000, 12_000, False),
        (10_000, 12_000, False),
        (1000, 12_000, True),
        (1, 100_000, False),
        (1, 10_000_000, False),
    ]:
        book = write_book(scratch / "book", chapters, size, computed)
        build = cold_build(MEXBOOK, book)
        written = sum(file.stat().st_size for file in (book / "book").rglob("*") if file.is_file())
        name = f"{chapters:,} × {size // 1000:,} KB{', computed' if computed else ''}"
        row(name, build, f"{written / 1e6:.1f} MB")
        shutil.rmtree(book)


def saves(scratch: Path) -> None:
    table("Book", "From save to page")
    seconds = median_save_to_page(MEXBOOK, REPOSITORY, Path("content/nimbers/nim.md"))
    row("Our book, `serve`", f"{seconds * 1000:.0f} ms")
    for chapters in (100, 1000, 10_000):
        book = write_book(scratch / str(chapters), chapters, computed=True)
        seconds = median_save_to_page(MEXBOOK, book, Path("content/50.md"))
        row(f"{chapters:,} computed chapters, `serve`", f"{seconds * 1000:.0f} ms")
    seconds = median_save_to_page(MEXBOOK, book, Path("content/50.md"), relinks=True)
    row("The same, with a heading changed too", f"{seconds * 1000:.0f} ms")
    seconds = median_save_to_file(MEXBOOK, scratch / "1000", "50")
    row("1,000 computed chapters, `watch`", f"{seconds * 1000:.0f} ms")


def main() -> None:
    every = (primes, subjects, course, loops, nimbers, books, saves, scale)
    groups = {group.__name__: group for group in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(groups))
    chosen = parser.parse_args().groups or list(groups)
    if unknown := set(chosen) - set(groups):
        parser.error(f"there is no group {', '.join(sorted(unknown))}")
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=REPOSITORY, check=True)
    for name in chosen:
        with tempfile.TemporaryDirectory() as scratch:
            groups[name](Path(scratch))


if __name__ == "__main__":
    main()
