"""Converted pages in the store, each with the content of every file that it was made from."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from lessonkit.core.files import Workspace, fingerprint, signature
from lessonkit.core.problem import Problem
from lessonkit.core.store import Store, digest
from lessonkit.page.page import Page
from lessonkit.pipeline.plain_data import NotPlainError, decode, encode

Value = TypeVar("Value")


class PageCache(Generic[Value]):
    def __init__(self, store: Store, workspace: Workspace, conditions: str, page_in: Callable[[Value], Page]) -> None:
        """`conditions` are all that every page depends on. Under the same ones, a page's entry replaces its last."""
        self._store, self._workspace, self._conditions, self._page_in = store, workspace, digest(conditions), page_in

    def get(self, name: str, given: str) -> Value | None:
        """`given` stands for all that this page depends on besides its files."""
        header, _, body = (self._store.get(self._conditions + name) or b"").partition(b"\n")
        try:
            made_from, files = decode(header)
            # Taken first, so that a file saved from here on counts as changed.
            inputs = {file: signature(file) for file in files}
            if made_from != given or any(fingerprint(file) != old for file, old in files.items()):
                return None
            value: Value = decode(body)
        except NotPlainError:
            return None
        self._page_in(value).inputs = inputs
        return value

    def put(self, name: str, given: str, value: Value) -> None:
        """Call it before the workspace reads another page."""
        page = self._page_in(value)
        # Such a failure may be the machine's, and pass.
        if page.failures or any(isinstance(diagram.structure, Problem) for diagram in page.diagrams):
            return
        files, read = {file: fingerprint(file) for file in page.inputs}, self._workspace.contents
        # A file that was saved during the conversion may not be what the page was made from.
        if all(signature(file) == page.inputs[file] and read.get(file, now) == now for file, now in files.items()):
            with suppress(NotPlainError):
                self._store.put(self._conditions + name, encode([given, files]) + b"\n" + encode(value))
