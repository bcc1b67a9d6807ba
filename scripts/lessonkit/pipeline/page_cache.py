"""Converted pages in the store, each with the content of every file that it was made from."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

import zstandard

from lessonkit.core.files import Signature, Workspace, fingerprint, signature
from lessonkit.core.problem import Problem
from lessonkit.core.store import Store, digest
from lessonkit.page.page import Page
from lessonkit.pipeline.plain_data import NotPlainError, decode, encode

Value = TypeVar("Value")
Load = Callable[[], Page]
"""Gives a page, and can be sent between processes."""


class PageCache(Generic[Value]):
    """Beside each page is a value of the caller's, which is often all that it needs."""

    def __init__(self, store: Store, workspace: Workspace, conditions: str) -> None:
        """`conditions` are all that every page depends on. Under the same ones, a page's entry replaces its last."""
        self._store, self._workspace, self._conditions = store, workspace, digest(conditions)

    def get(self, name: str, given: str) -> tuple[Load, Value] | None:
        """`given` stands for all that this page depends on besides its files."""
        if not (entry := self._store.get(self._conditions + name, given)):
            return None
        listed, beside, page = entry.split(b"\n", 2)
        try:
            files = decode(listed)
            # Taken first, so that a file saved from here on counts as changed.
            inputs = {file: signature(file) for file in files}
            if any(fingerprint(file) != old for file, old in files.items()):
                return None
            return partial(_unpacked, page, inputs), decode(beside)
        except NotPlainError:
            return None

    def put(self, name: str, given: str, page: Page, beside: Value) -> Load:
        """Call it before the workspace reads another page. If the page is kept, what this gives holds it packed."""
        # Such a failure may be the machine's, and pass.
        if page.failures or any(isinstance(diagram.structure, Problem) for diagram in page.diagrams):
            return as_it_is(page)
        files, read = {file: fingerprint(file) for file in page.inputs}, self._workspace.contents
        # A file that was saved during the conversion may not be what the page was made from.
        if all(signature(file) == page.inputs[file] and read.get(file, now) == now for file, now in files.items()):
            with suppress(NotPlainError):
                packed = zstandard.compress(encode(page), 1)
                self._store.put(self._conditions + name, b"\n".join([encode(files), encode(beside), packed]), given)
                return partial(_unpacked, packed, page.inputs)
        return as_it_is(page)


def as_it_is(page: Page) -> Load:
    return partial(copy, page)


def _unpacked(packed: bytes, inputs: dict[str, Signature]) -> Page:
    page: Page = decode(zstandard.decompress(packed))
    return replace(page, inputs=inputs)
