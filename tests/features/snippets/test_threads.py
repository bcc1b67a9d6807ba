import gc
import time

from lessonkit.core.files import Workspace
from lessonkit.features.snippets.check import check_all
from sites import block, inventory_of


def test_runners_can_parse_code_at_once(site, monkeypatch):
    """Python 3.11.7 fails if a collection lets another thread parse in the middle of a parse."""
    monkeypatch.setenv("LESSONKIT_JOBS", "3")
    site.write("docs/index.md", block("a = [[[[1]]]]\n" * 40 + "print(1)\n#> 1") * 12)
    snippets, thresholds = inventory_of(site.root).snippets, gc.get_threshold()
    gc.callbacks.append(lambda *_: time.sleep(0.0001))
    gc.set_threshold(50, 10**6, 10**6)
    try:
        results = check_all(snippets, Workspace(site.root), None, False, lambda *_: None)
    finally:
        gc.callbacks.pop()
        gc.set_threshold(*thresholds)
    assert [result.problems for result in results] == [[]] * 12
    assert gc.isenabled()
