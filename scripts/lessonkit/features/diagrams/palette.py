"""The page's colours, and Mermaid's theme made from them."""

from typing import Any

# Light and dark, as the theme sets them. A drawing names the variable, so it follows a site that changes one.
PAGE = {
    "paper": ("#fdfbf7", "#14191b"),
    "card": ("#ffffff", "#1b2225"),
    "well": ("#f4f1ea", "#20282c"),
    "ink": ("#1d2629", "#e6e9e6"),
    "muted": ("#535e61", "#a9b4b4"),
    "rule": ("#dcd7cb", "#354145"),
    "accent": ("#0b6860", "#6fd6c7"),
    "accent-wash": ("#e4f2ee", "#16302f"),
    "violet": ("#5b3fb5", "#c0aeff"),
    "violet-wash": ("#efebfb", "#28233f"),
    "amber": ("#8a4b00", "#ffc473"),
    "amber-wash": ("#fdf1dc", "#342817"),
    "red": ("#ad2424", "#ffa49b"),
    "red-wash": ("#fcecea", "#3a1f1e"),
}

_ROLES = {
    "paper": "background edgeLabelBackground",
    "card": "primaryColor",
    "well": "excludeBkgColor doneTaskBkgColor",
    "ink": "primaryTextColor secondaryTextColor tertiaryTextColor nodeTextColor textColor titleColor noteTextColor "
    "flowchartEdgeLabelColor",
    "muted": "lineColor doneTaskBorderColor",
    "rule": "clusterBorder gridColor",
    "accent": "primaryBorderColor taskBorderColor",
    "accent-wash": "tertiaryColor taskBkgColor",
    "violet": "activeTaskBorderColor",
    "violet-wash": "secondaryColor activeTaskBkgColor",
    "amber": "noteBorderColor",
    "amber-wash": "noteBkgColor",
    "red": "critBorderColor",
    "red-wash": "critBkgColor",
}

# For slices, branches and curves: told apart from each other, and from the paper in both schemes.
_SERIES = "#3fae9f,#e39a3b,#9b87e6,#e57373,#5b9be0,#8fb344,#d977b8,#c7ab2b,#4ab6d3,#c98860,#58bd7b,#b577d9"
_NUMBERED_FROM = {"pie": (1, 12), "cScale": (0, 12), "git": (0, 8), "fillType": (0, 8), "venn": (1, 8)}

THEME_VARIABLES: dict[str, Any] = {
    **{role: PAGE[name][0] for name, roles in _ROLES.items() for role in roles.split()},
    **{
        f"{role}{number}": colour
        for role, (first, count) in _NUMBERED_FROM.items()
        for number, colour in enumerate(_SERIES.split(",")[:count], first)
    },
    "xyChart": {"plotColorPalette": _SERIES},
    "pieOpacity": 1,
    "pieTitleTextSize": "20px",
    "commitLabelFontSize": "14px",
    "tagLabelFontSize": "14px",
}
