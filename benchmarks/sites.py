"""The sites that a benchmark's command line names, each set up for every contender in turn."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.contenders import Contender, contenders, real_corpus, seeded_corpus
from benchmarks.peers import install_peers


def parser_for_sites(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folders", nargs="*", type=Path, help="real sites' folders of Markdown")
    parser.add_argument(
        "--rules", type=int, nargs="*", default=[100, 1000, 10_000], help="seeded sites' sizes"
    )
    parser.add_argument("--rounds", type=int, default=5)
    return parser


def sites(options: argparse.Namespace) -> Iterator[tuple[str, dict[str, Contender]]]:
    """Yields each site's label, and its contenders by name."""
    peers = install_peers()
    for site in (*options.folders, *options.rules):
        with TemporaryDirectory() as name:
            scratch = Path(name)
            corpus = real_corpus(scratch, site) if isinstance(site, Path) else seeded_corpus(scratch, site)
            sizes = [file.stat().st_size for file in corpus.rglob("*.md")]
            title = site.name if isinstance(site, Path) else f"{site:,} rules"
            label = f"{title} ({len(sizes):,} files, {sum(sizes) / 1e6:.1f} MB)"
            yield label, {each.name: each for each in contenders(scratch, corpus, peers)}
