"""The spacing scale, in pixels, and the type scale, in multiples of the body text."""

TIGHT, SNUG, GAP, WIDE, LOOSE = 2, 4, 8, 12, 20

# Margins: left, top, right and bottom.
PAGE = (GAP, 6, GAP, 6)
BAR = (GAP, SNUG, GAP, SNUG)  # a row of controls, or a tab of Study, where height is scarce
UNDER_TABS = (0, 6, 0, 0)
CARD = (16, WIDE, 16, WIDE)

CORNER = 5  # the radius of controls

SMALL, LEAD, TITLE, DISPLAY = 0.85, 1.15, 1.3, 1.7
