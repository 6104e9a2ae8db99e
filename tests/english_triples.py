"""Count the triples in `lecturelib/english_triples.txt` again. No build or test needs the novels.

apt-get download r-cran-janeaustenr=1.0.0-1
dpkg-deb --extract r-cran-janeaustenr_1.0.0-1_all.deb austen
uv run python -m tests.english_triples austen > lecturelib/english_triples.txt
"""

import io
import re
import sys
import zlib
from collections import Counter
from pathlib import Path

DATABASE = "usr/lib/R/site-library/janeaustenr/data/Rdata.rdb"
HEADER = """\
# How often each triple of characters occurs in Jane Austen's six completed novels (public domain):
# Emma, Mansfield Park, Northanger Abbey, Persuasion, Pride and Prejudice, Sense and Sensibility.
# Source: Julia Silge's R package janeaustenr 1.0.0 (MIT license), as Debian 12 ships it in
# r-cran-janeaustenr 1.0.0-1. The texts are joined in that order, with their titles and notes.
# They are put in lowercase, and each stretch of anything but a to z becomes one space, written _.
# Made by tests/english_triples.py."""


def strings(serialized):
    """The strings of a character vector in version 3 of R's binary format."""
    stream = io.BytesIO(serialized)

    def integer():
        return int.from_bytes(stream.read(4), "big")

    stream.read(14)  # The format's mark, and three version numbers.
    stream.read(integer())  # The name of the encoding.
    assert integer() == 16  # A character vector.
    for _ in range(integer()):
        integer()  # The string's flags.
        yield stream.read(integer()).decode()


def lines(database):
    """Each novel is four bytes of length, and then a compressed vector of its lines."""
    while database:
        unpacker = zlib.decompressobj()
        yield from strings(unpacker.decompress(database[4:]))
        database = unpacker.unused_data


def table(text):
    text = "_".join(re.findall("[a-z]+", text.lower()))
    counts = Counter(text[i : i + 3] for i in range(len(text) - 2))
    return [f"{triple} {count}" for triple, count in sorted(counts.items())]


if __name__ == "__main__":
    novels = "\n".join(lines(Path(sys.argv[1], DATABASE).read_bytes()))
    print(HEADER, *table(novels), sep="\n")
