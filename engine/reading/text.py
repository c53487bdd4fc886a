"""Read text and numbers as people really save and type them."""

import re
import unicodedata
from fractions import Fraction
from os import PathLike
from pathlib import Path

from charset_normalizer import from_bytes

from ..errors import InvalidInput, TooLarge, quoted

MAX_FILE_BYTES = 5_000_000
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")
_SIGNS = str.maketrans({"\u2212": "-", "\u2013": "-", "\u2044": "/", "\u2019": "'"})
_GROUPED = r"[+-]?[1-9]\d{{0,2}}(?:{0}\d{{3}})+"
_DECIMAL = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?", re.ASCII)


def read_file(path: str | PathLike[str], limit: int = MAX_FILE_BYTES) -> bytes:
    """A file's contents, of which no more is read than a reader with this `limit` would accept."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)  # enough for `decode` to see that it is too long
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}.") from None


def decode(data: bytes | str, limit: int = MAX_FILE_BYTES) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain line ends and no invisible marks.

    Anything longer than `limit`, a whole number of megabytes, is refused unread.
    """
    require_size(data, limit)
    found: object = data
    if not isinstance(data, str):
        # The library mistakes numbers and symbols for mojibake. So let any amount pass, and rank sound UTF-8 first.
        readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0)
        found = min(readings, key=lambda each: each.encoding != "utf_8", default=None)
    text = str(found)
    if found is None or "\0" in text or data[:4] in (b"PK\x03\x04", "PK\x03\x04"):
        raise InvalidInput("This is not a text file. From a spreadsheet, save it as CSV.")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "```" in text:  # the fence around a block that was copied from a chat or a README
        text = re.sub(r"(?m)^```\w*$", "", text)
    if text.isascii():  # most text is, and a long table is then spared two slow passes
        return text.replace("\x1a", "")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def require_size(data: bytes | str, limit: int = MAX_FILE_BYTES) -> None:
    if len(data) > limit:
        raise TooLarge(
            f"The {'text' if isinstance(data, str) else 'file'} is too large: the limit is {limit // 10**6} MB."
        )


def parse_number(text: str) -> Fraction:
    """An exact number from a decimal, a fraction or a percentage.

    >>> [str(parse_number(text)) for text in ("1/6", "0.25", "0,25", "25 %", "1,234.5")]
    ['1/6', '1/4', '1/4', '1/4', '2469/2']
    """
    plain = _plain(text)
    top, slash, bottom = plain.removesuffix("%").partition("/")
    number = _decimal(top, text)
    divisor = _decimal(bottom, text) if slash else 1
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
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).translate(_SIGNS).strip().lstrip("'=")


def _decimal(part: str, whole_text: str) -> Fraction:
    part = part.strip()
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", part):
        as_thousands = part.replace(",", "")
        as_decimal = part.replace(",", ".")
        raise InvalidInput(f"{quoted(whole_text)} could mean {as_thousands} or {as_decimal}. Write one of those.")
    for separator, decimals in ((",", r"(?:\.\d*)?"), ("[ '_]", r"(?:[.,]\d*)?"), (r"\.", r"(?:,\d*|\.\d{3})")):
        if re.fullmatch(_GROUPED.format(separator) + decimals, part):
            part = re.sub(separator, "", part)
            break
    part = part.replace(",", ".")
    if not _DECIMAL.fullmatch(part):
        raise InvalidInput(f"{quoted(whole_text)} is not a number." if whole_text.strip() else "A number is missing.")
    return Fraction(part)
