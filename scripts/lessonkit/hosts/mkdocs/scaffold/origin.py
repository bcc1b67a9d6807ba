"""Where this lessonkit was installed from, as an address from which a workflow can install it too."""

import json
import re
import subprocess
from importlib import metadata
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode, urlsplit
from urllib.request import url2pathname

# A runner has no SSH key, and these serve each repository by HTTPS too, under the same path.
_FORGES = {"github.com", "gitlab.com", "codeberg.org", "bitbucket.org"}
_SCP_LIKE = re.compile(r"((?:[^@/]+@)?[^@/:\\]{2,}):(?!//)/?(.*)")
_SET_IT = "set the repository variable LESSONKIT_SOURCE to"
_EXAMPLE = "git+https://HOST/OWNER/lessonkit@COMMIT"


class Origin(NamedTuple):
    address: str
    """For pip, with no credentials. Empty if we know of none."""
    advice: str


def installed_origin() -> Origin:
    return origin_of(json.loads(metadata.distribution("lessonkit").read_text("direct_url.json") or "{}"))


def origin_of(record: dict[str, Any]) -> Origin:
    """`record` is the installer's direct_url.json, as PEP 610 defines it."""
    url, vcs, subdirectory = record.get("url", ""), record.get("vcs_info", {}), record.get("subdirectory", "")
    kind, commit, caveat = vcs.get("vcs", ""), vcs.get("commit_id", ""), ""
    if url.startswith("file:") and "archive_info" not in record:
        clone = url2pathname(urlsplit(url).path)
        remotes = _git(clone, "remote").split()
        # A folder may merely lie inside another project's repository.
        if remotes and (commit or _git(clone, "ls-files", f"{subdirectory or '.'}/pyproject.toml")):
            remote = "origin" if "origin" in remotes else remotes[0]
            url, kind = _git(clone, "remote", "get-url", remote), "git"
            commit = commit or _git(clone, "rev-parse", "HEAD")
            subdirectory = (_git(clone, "rev-parse", "--show-prefix") + subdirectory).strip("/")
            if not _git(clone, "for-each-ref", "--contains", commit, f"refs/remotes/{remote}"):
                caveat = "\nThat commit doesn't seem to be there yet: push it first."
    if not (public := _public(url)):
        return Origin(
            "",
            "The workflow can't reach the place that lessonkit was installed from. Before you push,\n"
            f"{_SET_IT} an address that pip can install, such as {_EXAMPLE}",
        )
    hashes = record.get("archive_info", {}).get("hashes", {})
    details = {"sha256": hashes.get("sha256"), "subdirectory": subdirectory}
    fragment = urlencode({key: value for key, value in details.items() if value}, safe="/", quote_via=quote)
    address = (f"{kind}+{public}@{commit}" if kind else public) + f"#{fragment}" * bool(fragment)
    # It goes between quotes, in an expression, in YAML.
    address = quote(address, safe="%/:@+#=&")
    advice = f"The workflow installs lessonkit from {address}{caveat}\nIf that needs a login, {_SET_IT} a public copy."
    return Origin(address, advice)


def _public(url: str) -> str:
    """Without its user, password and query, any of which may be a token. Empty for a place on this computer."""
    if short := _SCP_LIKE.fullmatch(url):
        url = f"ssh://{short[1]}/{short[2]}"
    parts = urlsplit(url)
    if parts.scheme not in ("https", "http", "ssh", "git") or not parts.hostname:
        return ""
    if parts.scheme == "ssh" and parts.hostname in _FORGES:
        return f"https://{parts.hostname}{parts.path}"
    user = "git@" * (parts.scheme == "ssh" and parts.username == "git")
    return f"{parts.scheme}://{user}{parts.netloc.rpartition('@')[2]}{parts.path}"


def _git(folder: str, *arguments: str) -> str:
    """Empty if there is no git, or no repository."""
    try:
        done = subprocess.run(["git", "-C", folder, *arguments], capture_output=True, encoding="utf-8", check=True)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return done.stdout.strip()
