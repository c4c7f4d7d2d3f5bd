"""Printing that outlives a closed pipe, so that `check ... | head` still does its work and exits with 1."""

import os
import sys
from collections.abc import Iterable
from typing import TextIO


def say(*lines: str) -> None:
    _print(lines, sys.stdout)


def warn(message: str) -> None:
    _print([f"layermatrix: {message}"], sys.stderr)


def print_notes(notes: Iterable[str]) -> None:
    _print((f"note: {note}" for note in notes), sys.stderr)


def discard_the_rest(stream: TextIO) -> None:
    """Or what is still buffered would fail again when Python exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _print(lines: Iterable[str], stream: TextIO | None) -> None:
    if stream is None:  # it is closed, and `print` would take that for standard output
        return
    try:
        for line in lines:
            print(line, file=stream)
    except BrokenPipeError:
        discard_the_rest(stream)
