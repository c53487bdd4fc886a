"""All that follows from a teacher's secret: the pupils' code, their dice, and the seal on what they have played.

Each is a keyed hash of the secret and the lesson's settings. So none leads back to the secret, a server that has
forgotten everything can work them out again from the teacher's link, and other settings would be another room.
"""

from __future__ import annotations

import hmac
import json
import re
import secrets
from dataclasses import dataclass, field

from engine.errors import InvalidInput, quoted

CODE_LENGTH = 6
_CODE_LETTERS = "CDFHJKMNPRTVWXY3479"  # no two look alike, and with no vowels they spell no words
_SECRET_DIGITS, _CHECK_DIGITS, _SEAL_DIGITS = 32, 8, 20


@dataclass(frozen=True)
class Keys:
    """`settings` is the lesson as the teacher's link spells it."""

    secret: str = field(repr=False)
    settings: str

    @classmethod
    def new(cls, settings: str) -> Keys:
        return cls(secrets.token_hex(_SECRET_DIGITS // 2), settings)

    @classmethod
    def read(cls, written: str, settings: str) -> Keys:
        """A link that was cut short or changed is refused, where it would otherwise open a new and empty room."""
        keys = cls(written[:_SECRET_DIGITS], settings)
        if len(keys.secret) < _SECRET_DIGITS or keys.written != written:
            raise InvalidInput("This teacher's link is incomplete, or has been changed. Open it as it was first given.")
        return keys

    @property
    def written(self) -> str:
        """The secret, with digits that check it and the settings."""
        return self.secret + self._hash("check").hex()[:_CHECK_DIGITS]

    @property
    def code(self) -> str:
        return "".join(_CODE_LETTERS[byte % len(_CODE_LETTERS)] for byte in self._hash("code")[:CODE_LENGTH])

    def for_dice(self, whose: str) -> bytes:
        return self._hash("dice", whose)

    def seal(self, *record: object) -> str:
        return self._hash("seal", *record).hex()[:_SEAL_DIGITS]

    def _hash(self, *parts: object) -> bytes:
        return hmac.digest(self.secret.encode(), json.dumps([self.settings, *parts]).encode(), "sha256")


def read_code(typed: str) -> str:
    """
    >>> read_code(" kpt-4 xr")
    'KPT4XR'
    """
    code = re.sub(r"[\W_]", "", typed).upper()
    if len(code) != CODE_LENGTH:
        raise InvalidInput(f"{quoted(typed)} is a wrong code: a code has {CODE_LENGTH} letters and digits.")
    if strange := [letter for letter in code if letter not in _CODE_LETTERS]:
        raise InvalidInput(f"{code} is a wrong code: no code has {quoted(strange[0])} in it.")
    return code
