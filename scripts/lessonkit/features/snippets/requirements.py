"""What a reader must install for an example, at the versions that the checks use."""

import re
import sys
from collections.abc import Set
from functools import cache
from importlib import metadata

_SDKS = {"anthropic", "claude_agent_sdk"}
_STAND_IN = {"anthropic", "fastjsonschema"}


def requirements_of(imports: Set[str], has_replies: bool) -> dict[str, list[str]]:
    """Lines for pip, by module. A module of unknown origin has none: its name might be a stranger's package."""
    modules = imports | _STAND_IN if has_replies or imports & _SDKS else imports
    return {module: pins for module in sorted(modules - sys.stdlib_module_names) if (pins := _pins(module))}


@cache
def _pins(module: str) -> list[str]:
    if module not in _SDKS | _STAND_IN:
        installed = map(metadata.distribution, sorted(set(_providers().get(module, []))))
        # One that came from a folder or a repository isn't the registry's package of that name.
        return [f"{each.name}=={each.version}" for each in installed if not each.read_text("direct_url.json")]
    name = module.replace("_", "-")
    try:
        return [f"{name}=={metadata.version(name)}"]
    except metadata.PackageNotFoundError:
        # A build needs no SDK. The oldest that lessonkit accepts is one that it was tested with.
        oldest = (re.match(rf"{name}>=([\d.]+)", line) for line in metadata.requires("lessonkit") or [])
        return [f"{name}=={found[1]}" for found in oldest if found]


_providers = cache(metadata.packages_distributions)
