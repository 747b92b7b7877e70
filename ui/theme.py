"""Colours and type sizes. Series colours follow Okabe and Ito's set for colour-blind readers."""

BACKGROUND = "#10141f"
PANEL = "#1a2030"
RAISED = "#283048"
HOVER = "#36405e"
LINE = "#323b55"
TEXT = "#eef1f8"
MUTED = "#9aa5bf"
FAINT = "#66718d"
ACCENT = "#a9b8ff"
GOOD = "#5fd6ae"
BAD = "#ff8a70"

# A series or module never has its colour alone: it also has its letter, or its marker in a chart.
SERIES = ("#56b4e9", "#f0a62b", "#e58fc0", "#2fc79a", "#f0e442", "#ee6a2c", "#7f8cff", "#d8dce6")
PRINT_SERIES = (
    "#0072b2", "#d55e00", "#cc79a7", "#009e73", "#b09c00", "#e69f00", "#56b4e9", "#555555",
)  # fmt: skip
LETTERS = "ABCDEFGH"
MARKERS = "os^Dv<>P"

SMALL, BODY, HEADING, TITLE = 11, 13, 15, 20
GAP = 8
RADIUS = 8
