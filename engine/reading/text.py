"""Read text and numbers as people really save and type them."""

import codecs
import re
import unicodedata
from fractions import Fraction
from os import PathLike
from pathlib import Path

from .errors import InvalidInput, TooLarge, quoted

MAX_FILE_BYTES = 5_000_000
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_SIGNS = str.maketrans({"\u2212": "-", "\u2013": "-", "\u2044": "/", "\u2019": "'"})
_GROUPED = r"[+-]?[1-9]\d{{0,2}}(?:{0}\d{{3}})+"
_DECIMAL = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?", re.ASCII)


def read_file(path: str | PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)  # enough for `decode` to see that it is too long
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}.") from None


def decode(data: bytes | str) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain line ends and no invisible marks."""
    if len(data) > MAX_FILE_BYTES:
        raise TooLarge(f"The file is too large: the limit is {MAX_FILE_BYTES // 1_000_000} MB.")
    text = data if isinstance(data, str) else _decode_bytes(data)
    if "\0" in text or text.startswith("PK\x03\x04"):
        raise InvalidInput("This is not a text file. From a spreadsheet, save it as CSV.")
    return unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", text).translate(_INVISIBLE))


def _decode_bytes(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    for encoding, high_bytes in (("utf-16-le", data[1:16:2]), ("utf-16-be", data[0:16:2])):
        if len(data) > 1 and not any(high_bytes):
            return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def parse_number(text: str) -> Fraction:
    """An exact number from a decimal, a fraction or a percentage.

    >>> [str(parse_number(text)) for text in ("1/6", "0.25", "0,25", "25 %", "1,234.5")]
    ['1/6', '1/4', '1/4', '1/4', '2469/2']
    """
    plain = _plain(text)
    top, slash, bottom = plain.removesuffix("%").partition("/")
    number, divisor = _decimal(top, text), _decimal(bottom, text) if slash else 1
    if divisor == 0:
        raise InvalidInput(f"{quoted(text)} divides by zero.")
    number /= divisor * (100 if plain.endswith("%") else 1)
    if abs(number) > 1e300:
        raise InvalidInput(f"{quoted(text)} is too large a number.")
    return number


def parse_whole(text: str) -> int:
    """A whole number, in which "1,000" can only be a thousand.

    >>> [parse_whole(text) for text in ("12", " 12.0", "1,000", "1 000 000", "1e6")]
    [12, 12, 1000, 1000000, 1000000]
    """
    plain = _plain(text)
    if re.fullmatch(_GROUPED.format(","), plain):
        plain = plain.replace(",", "")
    elif re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", plain):
        raise InvalidInput(f"The point in {quoted(text)} could mark decimals or thousands. Write it without one.")
    number = _decimal(plain, text)
    if number.denominator != 1:
        raise InvalidInput(f"{quoted(text)} is not a whole number.")
    return int(number)


def _plain(text: str) -> str:
    if len(text) > 200 or re.search("\\d[\u00b2\u00b3\u00b9\u00bc-\u00be\u2070-\u2079\u2150-\u215e]", text):
        raise InvalidInput(f"{quoted(text)} is not a number.")  # normalising would read 1½ as 11/2
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE).translate(_SIGNS).strip().lstrip("'=")


def _decimal(part: str, whole_text: str) -> Fraction:
    part = part.strip()
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", part):
        as_thousands, as_decimal = part.replace(",", ""), part.replace(",", ".")
        raise InvalidInput(f"{quoted(whole_text)} could mean {as_thousands} or {as_decimal}. Write one of those.")
    for separator, decimals in ((",", r"(?:\.\d*)?"), ("[ '_]", r"(?:[.,]\d*)?"), (r"\.", r"(?:,\d*|\.\d{3})")):
        if re.fullmatch(_GROUPED.format(separator) + decimals, part):
            part = re.sub(separator, "", part)
            break
    part = part.replace(",", ".")
    if not _DECIMAL.fullmatch(part):
        raise InvalidInput(f"{quoted(whole_text)} is not a number." if whole_text.strip() else "A number is missing.")
    return Fraction(part)
