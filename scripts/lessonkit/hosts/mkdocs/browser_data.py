"""What the theme's scripts fetch once they need it: the interface's words, and the course's questions."""

import json
import re
from collections.abc import Iterable, Mapping
from html import unescape
from typing import Any

from mkdocs.utils import write_file

from lessonkit.hosts.mkdocs.conversions import LessonPage

# Those that a page needs before the reader does anything.
_FIRST_STRINGS = re.compile(
    r"quiz\.(?!question|pick_|show_|option_|review).*|search\..*|exercise\.(?:check|solved)"
    r"|run\.(?:run|edit|load_failed)|steps\.(?:position|previous|next|all)"
)


def first_strings(own: Mapping[str, str], readers: Mapping[str, str]) -> dict[str, str]:
    """Controls in a page are in its text's language, and search is in the reader's."""
    return {key: (readers if key.startswith("search.") else own)[key] for key in own if _FIRST_STRINGS.fullmatch(key)}


def course_data(pages: Iterable[LessonPage]) -> dict[str, Any]:
    return {
        "lessons": [
            {
                "key": page.source.key,
                "url": page.url,
                "title": unescape(str(page.title)),
                "language": page.rendered.language,
                "objectives": digest.objectives,
                "sections": digest.sections,
                "questions": [question._asdict() for question in digest.questions],
                "exercises": digest.exercises,
            }
            for page in pages
            if (digest := page.rendered.digest).questions or digest.exercises or "lesson" in page.meta
        ]
    }


def write_data(data: object, site_dir: str, name: str) -> None:
    write_file(json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(), f"{site_dir}/assets/{name}.json")
