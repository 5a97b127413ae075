"""The colours of every picture.

A picture is drawn in the colours it has on paper. On a dark page a style sheet made from `ON_DARK`
swaps them, so one drawing serves both (typst prints CSS variables black).
"""

PAPER = "#fffefb"
INK = "#22262e"
MUTED = "#5c6270"
RULE = "#c9c6bc"
SHADE = "#f0ede4"
ACCENT = "#1f5fa8"

# Okabe and Ito's hues, which colour-blind readers can tell apart.
RED = "#d0450f"
YELLOW = "#f0c419"
BLUE = "#0072b2"
GREEN = "#009e73"
ORANGE = "#e69f00"
SKY = "#56b4e9"
PINK = "#cc79a7"

# Light enough to write on in INK.
RED_TINT = "#fbdccf"
YELLOW_TINT = "#fcf0bd"
BLUE_TINT = "#d5e7f8"
GREEN_TINT = "#cfeedf"
PINK_TINT = "#f3dcea"

ON_DARK = {
    PAPER: "#1f232b",
    INK: "#e9e7e1",
    MUTED: "#a9aebb",
    RULE: "#474d5a",
    SHADE: "#2a2f39",
    ACCENT: "#8dbcf5",
    RED: "#ff8a5c",
    BLUE: "#3d9be0",
    GREEN: "#2fc496",
    RED_TINT: "#5c2c1e",
    YELLOW_TINT: "#51451a",
    BLUE_TINT: "#233f5e",
    GREEN_TINT: "#1b4a39",
    PINK_TINT: "#50304a",
}

#: Browsers take the first; typst, which sees no system fonts, takes its own.
FONT = "system-ui, 'Libertinus Serif', sans-serif"
