"""CSS colours, and their contrast as WCAG defines it."""

import colorsys
import re
from functools import cache
from typing import NamedTuple

from lessonkit.core.vendored import MERMAID


class Colour(NamedTuple):
    """Each channel is from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1

    def __str__(self) -> str:
        return "#" + "".join(f"{round(channel * 255):02x}" for channel in (self if self.alpha < 1 else self[:3]))

    @property
    def luminance(self) -> float:
        red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in self[:3])
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    @property
    def chroma(self) -> float:
        return max(self[:3]) - min(self[:3])

    def over(self, backdrop: "Colour", opacity: float = 1) -> "Colour":
        share = self.alpha * opacity
        return Colour(*(top * share + under * (1 - share) for top, under in zip(self[:3], backdrop[:3], strict=True)))

    def contrast(self, backdrop: "Colour", opacity: float = 1) -> float:
        darker, lighter = sorted((self.over(backdrop, opacity).luminance, backdrop.luminance))
        return (lighter + 0.05) / (darker + 0.05)


BLACK, WHITE = Colour(0, 0, 0), Colour(1, 1, 1)


@cache
def parse(text: str) -> Colour | None:
    """None for what is not a plain colour, such as `none` or a gradient."""
    text = text.strip().lower()
    if text in ("none", "transparent"):
        return None
    if re.fullmatch(r"#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})", text):
        digits = text[1:] if len(text) > 5 else "".join(digit * 2 for digit in text[1:])
        return Colour(*(byte / 255 for byte in bytes.fromhex(digits)))
    if text.isalpha():
        return parse(f"#{digits}") if (digits := _names().get(text.replace("grey", "gray"), "")) else None
    numbers = re.findall(r"(-?\d*\.?\d+)(%?)", text)
    if not text.startswith(("rgb", "hsl")) or len(numbers) not in (3, 4):
        return None
    wholes = (255, 255, 255, 1) if text.startswith("rgb") else (360, 100, 100, 1)
    values = [float(value) / (100 if unit else whole) for (value, unit), whole in zip(numbers, wholes, strict=False)]
    if text.startswith("hsl"):
        values[:3] = colorsys.hls_to_rgb(values[0] % 1, values[2], values[1])
    return Colour(*(min(max(value, 0), 1) for value in values))


@cache
def _names() -> dict[str, str]:
    """Mermaid's table of the CSS colour names: each is followed by its six digits."""
    table = re.search(r'"(aliceblue[\da-f]{6} [^"]+)"', MERMAID.read_text("utf-8"))
    assert table, "Mermaid has moved its table of colour names"
    return {entry[:-6]: entry[-6:] for entry in table[1].split()}


def with_luminance(colour: Colour, luminance: float) -> Colour:
    """The same hue, and about as colourful."""
    hue = colorsys.rgb_to_hls(*colour[:3])[0]
    low, high = 0.0, 1.0
    for _ in range(12):
        lightness = (low + high) / 2
        saturation = min(0.6, colour.chroma / (1 - abs(2 * lightness - 1)))
        found = Colour(*colorsys.hls_to_rgb(hue, lightness, saturation), colour.alpha)
        low, high = (lightness, high) if found.luminance < luminance else (low, lightness)
    return found


def least_contrast(colour: Colour, backdrops: frozenset[Colour], opacity: float) -> float:
    return min(colour.contrast(backdrop, opacity) for backdrop in backdrops)


@cache
def standing_out(colour: Colour, backdrops: frozenset[Colour], opacity: float, contrast: float) -> Colour:
    """The colour, moved towards black or white until it has this contrast, or the most that it can have."""
    steps = (extreme.over(colour, step / 20) for step in range(21) for extreme in (BLACK, WHITE))
    return max(steps, key=lambda each: min(contrast, least_contrast(each, backdrops, opacity)))
