"""The app's dark and light colours."""

from functools import cache

from rich.style import Style
from textual.theme import Theme

DARK = Theme(
    "inspector-dark",
    primary="#5fb3d9",
    secondary="#8f9bd6",
    accent="#e8b05a",
    warning="#e8b05a",
    error="#ee7a76",
    success="#7cc98d",
    foreground="#e0e0e0",
    background="#161616",
    surface="#1f1f1f",
    panel="#303030",
)
LIGHT = Theme(
    "inspector-light",
    primary="#15658f",
    secondary="#4c58a8",
    accent="#995c00",
    warning="#995c00",
    error="#b3312c",
    success="#1f7438",
    foreground="#222222",
    background="#fcfcfc",
    surface="#f0f0f0",
    panel="#dedede",
    dark=False,
)

_ROLES = {
    "bold": "bold",
    "link": "underline",
    "accent": "{primary}",
    "thumb": "{primary}",
    "good": "{success}",
    "game": "{success}",
    "warn": "{warning}",
    "gambling": "{warning}",
    "bad": "{error}",
    "spam": "{error}",
    "cursor": "on {panel}",
    "match": "#161616 on #f2cd6b",
    "piece0": "#161616 on #afd7ff",
    "piece1": "#161616 on #ffd7af",
    "piece2": "#161616 on #afebb9",
    "piece3": "#161616 on #f5bdf5",
}
_DARK_AND_LIGHT_ROLES = {
    "focused cursor": ("on #22435a", "on #d2e6f3"),
    "dim": ("#939eab", "#5c6672"),
    "seam": ("#ee92d0", "#a8237c"),
    "adult": ("#ee92d0", "#a8237c"),
    "video": ("#7fb2ff", "#1f56bd"),
    "boilerplate": ("#66cfc7", "#0a6f6a"),
    "mojibake": ("#b9a0f5", "#6840bd"),
    "username": ("#c9d36a", "#5f6a00"),
    "dump": ("#d1a585", "#82502b"),
}


@cache
def role_style(role: str, dark: bool) -> Style:
    """Return the style of a span's role. In CSS, each role would slow down every restyling."""
    if role in _DARK_AND_LIGHT_ROLES:
        return Style.parse(_DARK_AND_LIGHT_ROLES[role][0 if dark else 1])
    return Style.parse(_ROLES.get(role, "none").format_map(vars(DARK if dark else LIGHT)))
