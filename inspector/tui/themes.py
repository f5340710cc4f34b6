"""The app's dark and light colours."""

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
