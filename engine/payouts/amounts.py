"""Stacks and prizes as people type them and lobbies print them: `125,500`, `12 500`, `1.250,50`, `$1.2k`."""

import re
import unicodedata
from collections.abc import Iterable

from engine.base.errors import InputError

_AMOUNT = re.compile(r"(\d[\d., ]*|[.,]\d+)(?: ?([km])(?![a-z]))? ?(%|bb|chips)?")
CURRENCY = re.compile(r"[$€£¥₹]|\b(?:us|c|a|r|t)\$|(?<![a-z])(?:usd|eur|gbp|cad|aud|chf|kr|zł|kč)\b")
_LARGEST = 1e15


def plain(text: str) -> str:
    """Lower case, with plain spaces and hyphens, and without Swiss apostrophes."""
    text = re.sub(r"[‐-―−]", "-", unicodedata.normalize("NFKC", text).lower().replace("\ufeff", ""))
    return re.sub(r"(?<=\d)['’_](?=\d)", "", text)


def tidy(text: str) -> str:
    """Plain, and without currencies."""
    return CURRENCY.sub("", plain(text)).strip()


def read_amount(text: str, thousands: str = "") -> tuple[float, str]:
    """One amount, and its unit: `%`, `bb`, `chips` or none. `thousands` is the mark known to group them.

    >>> read_amount("1,250,500"), read_amount("12,5 %"), read_amount("€1.250,50")
    ((1250500.0, ''), (12.5, '%'), (1250.5, ''))
    """
    if not (match := _AMOUNT.fullmatch(tidy(text))):
        negative = _AMOUNT.fullmatch(tidy(text).removeprefix("-"))
        raise InputError(f"{text.strip()!r:.40} is {'less than 0' if negative else 'not an amount'}")
    digits, scale, unit = match[1].strip(), match[2], match[3] or ""
    if grouped := re.fullmatch(r"([1-9]\d{0,2}([., ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", digits):
        whole, mark, fraction = grouped.groups()
        lone = whole.count(mark) == 1 and not fraction and mark != " "
        if lone and (scale or unit in ("%", "bb") or (mark, thousands) == (".", ",")):
            digits = whole
        elif lone and mark == "." and not thousands:
            large, small = whole.replace(".", ""), write_amount(float(whole))
            raise InputError(f"{whole} could be {large} or a fraction: type {large} or {small}")
        else:
            digits = f"{whole.replace(mark, '')}.{fraction or 0}"
    try:
        value = round(float(digits.replace(",", ".")) * {"k": 1e3, "m": 1e6, None: 1}[scale], 10)
    except ValueError:
        raise InputError(f"{text.strip()!r:.40} is not an amount") from None
    if value > _LARGEST:
        raise InputError(f"{text.strip()!r:.40} is too large")
    return value, unit


def write_amount(value: float) -> str:
    """Text that `read_amount` cannot mistake, which 1.125 would be."""
    text = f"{value:.6f}".rstrip("0").rstrip(".")
    return f"{text}0" if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text) else text


def thousands_mark(amounts: Iterable[str]) -> str:
    """The mark that groups thousands among amounts from one source, if any of them shows it beyond doubt."""
    for amount in amounts:
        if re.search(r"\d,\d{1,2}(?![\d.,])|\d\.\d{3}[.,]\d", amount):
            return "."
        if re.search(r"\d\.\d{1,2}(?![\d.,km])|\d,\d{3}[.,]\d", amount):
            return ","
    return ""


def read_amounts(text: str, *, falling: bool = False) -> list[tuple[float, str]]:
    """A typed list. Prizes are `falling`, which settles what `500,300` and `125,500` mean.

    >>> [[value for value, _ in read_amounts(text)] for text in ("50,30,20", "125,500; 12 500", "1,250,500")]
    [[50.0, 30.0, 20.0], [125500.0, 12500.0], [1250500.0]]
    """
    # A currency shows where an amount ends: `3 500 € 2 100 €`, `$1,500,$900`.
    parted = re.sub(r"(?<=\d)[ ,](?=[$€£¥₹]\d)|(?<=[$€£¥₹]),(?=\d)", ";", plain(text))
    if not CURRENCY.match(parted.lstrip()):
        parted = re.sub(r"[$€£¥₹] (?=\d)", ";", parted)
    bare = re.sub(r" +(?=%|bb|chips|[km]\b)", "", tidy(parted))
    if gap := re.search(r"[^\s,;]{1,20} ?[,;] ?[,;][ ,;]{0,20}\d+", bare):
        raise InputError(f"an amount is missing in {gap[0]!r:.40}")
    parts = [part.strip() for part in re.split(r"[;/\t\n]|,(?!\d)|(?<!\d),|  +", bare) if part.strip()]
    pieces = parts if len(parts) > 1 else _split(parts[0], " ", falling) if parts else []
    if len(parts) > 1:
        pieces = [piece for part in parts for piece in ([part] if _grouped(part, " ") else part.split())]
    elif len(pieces) == 1 and "," in pieces[0]:
        pieces = _split(pieces[0], ",", falling)
    mark = thousands_mark(pieces)
    return [read_amount(piece, mark) for piece in pieces]


def read_chips(text: str, big_blind: float | None = None, thousands: str = "") -> float:
    """One amount, where an empty field is 0. With a `big_blind`, `12 bb` is understood."""
    return _in_chips(*read_amount(text, thousands), big_blind) if text.strip() else 0.0


def read_stacks(text: str, big_blind: float | None = None, unit: str = "chips") -> tuple[float, ...]:
    """`unit` is that of the amounts that name none."""
    return tuple(_in_chips(value, own or unit, big_blind) for value, own in read_amounts(text))


def _in_chips(value: float, unit: str, big_blind: float | None) -> float:
    if unit == "bb" and big_blind:
        return round(value * big_blind, 10)
    if unit not in ("", "chips"):
        raise InputError(f"takes plain amounts, not {write_amount(value)} {unit}")
    return value


def _grouped(text: str, mark: str) -> bool:
    return bool(re.fullmatch(rf"[1-9]\d{{0,2}}({mark}\d{{3}})+([.,]\d{{1,2}})?[a-z]*", text))


def _split(text: str, mark: str, falling: bool) -> list[str]:
    """Text with nothing between its numbers but a mark that may also stand inside one."""
    pieces = text.split(mark)
    if mark == "," and re.fullmatch(r"\d+,(0\d*|\d)\D*|[1-9]\d{0,2}(\.\d{3})+,\d\d?", text):
        return [text]  # a decimal comma
    padded = any(re.match(r"0\d", piece) for piece in pieces)
    if not _grouped(text, mark):
        if padded:
            raise InputError(f"cannot tell where each amount ends in {text!r:.40}: put ; between them")
        return pieces
    if padded or len(pieces[0]) < 3 or (falling and pieces != sorted(pieces, reverse=True)):
        return [text]
    if falling:
        return pieces
    one, several = "".join(pieces), ", ".join(pieces)
    raise InputError(f"{text} could be one amount or {len(pieces)}: type {one} or {several}")
