"""One name for each currency, however a file writes it. `$` is the US dollar and no other."""

import re
from functools import lru_cache

PLAY_MONEY = "PLAY"

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "CNY": "¥", "INR": "₹", "RUB": "₽", "USDT": "₮"}
_SPELLINGS = {
    "US$": "$",
    "C$": "CAD",
    "CA$": "CAD",
    "A$": "AUD",
    "AU$": "AUD",
    "NZ$": "NZD",
    "HK$": "HKD",
    "S$": "SGD",
    "NT$": "TWD",
    "MX$": "MXN",
    "R$": "BRL",
    "RS.": "₹",
    "RS": "₹",
    "RMB": "¥",
    "ZŁ": "PLN",
    "PM": PLAY_MONEY,
    "PLAY MONEY": PLAY_MONEY,
    "CHIPS": "",
    "XXX": "",
    "N/A": "",
    **_SIGNS,
}
# In prose, three capitals after an amount may be any word, so only these count.
_CODES = (
    "USDT|USD|EUR|GBP|CNY|RMB|INR|RUB|CAD|AUD|NZD|HKD|SGD|TWD|MXN|BRL|ARS|CLP|COP|PEN|JPY|KRW|PHP|THB|VND|MYR|IDR"
    "|CHF|SEK|NOK|DKK|PLN|CZK|HUF|RON|BGN|UAH|KZT|GEL|TRY|ILS|ZAR"
)
_CODE = re.compile(rf"(?<![A-Za-z])(?:{_CODES})(?![A-Za-z])")
# A sign that could not be decoded is a currency apart.
_SIGN = re.compile(r"(?<![A-Za-z])[A-Z]{1,2}\$|[$€£¥₹₽₮₩₱₺₴₪฿\ufffd]|Rs\.|zł|\bkr\b")


def currency_named(name: str) -> str:
    """From a field that holds a code or a sign, and nothing else."""
    name = name.strip()
    return _SPELLINGS.get(name.upper(), name.upper() if len(name) == 3 else name)


@lru_cache(maxsize=4096)
def currency_in(amounts: str) -> str:
    """Of amounts such as `$0.50/$1 CAD`. A code says more than a sign, which countries share."""
    found = _CODE.search(amounts) or _SIGN.search(amounts)
    return currency_named(found[0]) if found else ""
