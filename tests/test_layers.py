import re
import shutil
import sys
import tomllib
from importlib.metadata import packages_distributions

import grimp
import pytest

from sites import ROOT, Site


@pytest.mark.parametrize(
    ("module", "line", "contract"),
    [
        ("core/files.py", "import lessonkit.page.page", "Each part imports only from those below it"),
        ("features/quiz/check.py", "import lessonkit.features.links.check", "No feature imports another"),
        ("pipeline/checks.py", "import mkdocs.utils", "Only its host knows MkDocs"),
        ("cli/main.py", "import pytest", "Only its host knows pytest"),
    ],
)
def test_an_import_the_wrong_way_breaks_its_contract(tmp_path, module, line, contract):
    shutil.copytree(ROOT / "scripts/lessonkit", tmp_path / "lessonkit", ignore=shutil.ignore_patterns("vendor"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    Site(tmp_path).append(f"lessonkit/{module}", f"{line}\n")
    assert re.findall(r"(.*) BROKEN", Site(tmp_path).run("lint-imports", "--no-cache").stdout) == [contract]


def test_every_imported_package_is_declared():
    def normal(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [name for names in project["optional-dependencies"].values() for name in names]
    modules = grimp.build_graph("lessonkit", include_external_packages=True, cache_dir=None).modules
    imported = {name.partition(".")[0] for name in modules} - {"lessonkit", *sys.stdlib_module_names}
    providers = packages_distributions()
    assert {normal(providers[name][0]) for name in imported} <= set(map(normal, project["dependencies"] + extras))
