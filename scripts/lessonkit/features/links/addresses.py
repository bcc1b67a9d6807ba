"""What can be told of an address without asking for it."""

import re
from difflib import get_close_matches
from urllib.parse import SplitResult

_WEB = ("http", "https")
# These are right with no "//". Any other such scheme is likelier a slip, as in "localhost:8000".
_OPAQUE = {
    *("about", "bitcoin", "blob", "callto", "data", "doi", "facetime", "geo", "javascript", "magnet", "mailto", "maps"),
    *("matrix", "ms-settings", "news", "sip", "skype", "sms", "spotify", "tel", "urn", "view-source", "vscode", "xmpp"),
}
_REAL = {"ftp", "ftps", "sftp", "hkps"}
_HOST = re.compile(r"(?:[^@/\s]*@)?(?:[\w-]+(?:\.[\w-]+)*\.?|\[[\da-fA-F:.]+\])(?::\d{1,5})?")


def is_web(address: SplitResult) -> bool:
    return address.scheme in _WEB


def misspelling(address: SplitResult) -> tuple[str, str] | None:
    """What is wrong with an address as written, and the fix."""
    scheme = address.scheme
    if scheme == "official":
        return "is not resolved", "Write it as a Markdown link, with a name from official_links."
    if scheme == "file" or len(scheme) == 1:
        return "names a file on the author's computer", "Put the file in the docs folder, and link to it from there."
    if is_web(address) or (address.netloc and not scheme):
        return (
            None
            if _HOST.fullmatch(address.netloc)
            else ("has no valid host name", "Write it as https://example.org/page.")
        )
    if scheme == "mailto" and address.path and not re.search(r"\S(@|%40)\S", address.path):
        return "has no e-mail address", "Write it as mailto:name@example.org."
    if not scheme or scheme in _OPAQUE | _REAL:
        return None
    close = get_close_matches(scheme, [*_WEB, "mailto", "official"], n=1, cutoff=0.7)
    if close or not address.netloc:
        return (
            f"has the unknown scheme '{scheme}'",
            f"Did you mean '{close[0]}:'?" if close else "Start it with https://.",
        )
    return None
