"""Rebuild every table in resources/ from the pinned packages that resources/SOURCES.md credits.

    python packaging/build_resources.py [--cache FOLDER] [TABLE ...]

Needs the `dev` extra, and Debian 12 with apt-get, npm and micromamba.
"""

import argparse
import warnings
from pathlib import Path

from reference import annotation, cycle, examples, names, network, programme
from reference.sources import Sources

ROOT = Path(__file__).resolve().parent.parent

# In order: later tables are written in the gene names of the first.
BUILDERS = {
    "names": names.build,
    "network": network.build,
    "annotation": annotation.build,
    "examples": examples.build,
    "cycle": cycle.build,
    "programme": programme.build,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(BUILDERS))
    parser.add_argument("--cache", type=Path, default=ROOT / "build" / "sources")
    arguments = parser.parse_args()
    # R's attribute classes have no Python counterparts, and none is needed.
    warnings.filterwarnings("ignore", module="rdata")
    sources = Sources(arguments.cache.resolve())
    for name in arguments.tables or BUILDERS:
        print(f"Building {name}", flush=True)
        BUILDERS[name](sources, ROOT / "resources")


if __name__ == "__main__":
    main()
