"""Predicted against observed frequencies, as the SVG that the manual shows."""

import numpy as np

ROWS = {"population": "public", "gate, range": "with cards"}
KINDS = {"fold": "#0072b2", "check or call": "#009e73", "bet or raise": "#d55e00"}
SIDE, LEFT, TOP, GAP = 190, 62, 30, 52
FEWEST = 50


def calibration_svg(scores):
    width, height = LEFT + len(scores) * (SIDE + GAP) - 30, TOP + len(ROWS) * (SIDE + GAP + 10)
    parts = [f'<rect width="{width}" height="{height}" fill="white"/>']
    for column, (name, (taken, _, methods)) in enumerate(scores.items()):
        for row, (method, caption) in enumerate(ROWS.items()):
            if method in methods:
                x, y = LEFT + column * (SIDE + GAP), TOP + row * (SIDE + GAP + 10)
                parts.append(f'<g transform="translate({x} {y})">')
                parts += [*_frame(f"{name}, {caption}", not column), *_points(methods[method], taken), "</g>"]
    for at, (kind, colour) in enumerate(KINDS.items()):
        x, y = LEFT + SIDE + GAP + 40, TOP + SIDE + GAP + 80 + 22 * at
        parts += [f'<circle cx="{x}" cy="{y - 4}" r="4" fill="{colour}"/>', _text(x + 12, y, kind, "start")]
    style = 'font-family="sans-serif" font-size="12" fill="#1b2129"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" {style}>'
    return "\n".join([opening, *parts, "</svg>\n"])


def _frame(title, names_the_side):
    yield f'<path d="M0 0H{SIDE}V{SIDE}H0ZM0 {SIDE}L{SIDE} 0" fill="none" stroke="#b5bcc5"/>'
    yield _text(SIDE / 2, -9, title)
    yield _text(SIDE / 2, SIDE + 31, "predicted")
    for share in (0, 0.5, 1):
        yield _text(share * SIDE, SIDE + 15, f"{share:.0%}")
        yield _text(-5, (1 - share) * SIDE + 4, f"{share:.0%}", "end")
    if names_the_side:
        yield f'<g transform="rotate(-90)">{_text(-SIDE / 2, -44, "observed")}</g>'


def _points(predicted, taken):
    """A point for each tenth of the scale that has enough decisions, with two standard errors either way."""
    for kind, colour in enumerate(KINDS.values()):
        tenths = np.minimum(predicted[:, kind] * 10, 9).astype(int)
        for tenth in np.flatnonzero(np.bincount(tenths) >= FEWEST):
            happened = taken[tenths == tenth] == kind
            x, y = SIDE * predicted[tenths == tenth, kind].mean(), SIDE * (1 - happened.mean())
            error = 2 * SIDE * happened.std() / np.sqrt(len(happened))
            yield f'<path d="M{x:.1f} {y - error:.1f}v{2 * error:.1f}" stroke="{colour}"/>'
            yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="2.6" fill="{colour}"/>'


def _text(x, y, words, anchor="middle"):
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{words}</text>'
