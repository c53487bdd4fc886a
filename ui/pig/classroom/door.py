"""The way into a room, as a class is shown it: the code, and a QR code of an address that a phone can open."""

import socket
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil
import streamlit as st

from ui import saving, share, words

from .parameters import CODE, path_of

_QR_PIXELS = 240
_ONLY_HERE = (
    "**Phones cannot reach this app**, because it listens on this computer only. Stop it, start it with "
    "`rollorhold app --server.address 0.0.0.0` (in a checkout, `python -m engine app --server.address 0.0.0.0`), "
    "and reload this page. The phones must be on the same network."
)


def show(code: str) -> str | None:
    """Returns the address of the app's Home as phones can reach it, once the browser has said where the app is."""
    path = path_of(CODE.entry(code))
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        picture = st.container(width=_QR_PIXELS, height=_QR_PIXELS, border=False)
        with st.container(key="door", gap="xsmall"):
            st.metric("Room code", code)
            home = saving.home("classroom")
            if home is None:
                return None
            home = _for_phones(home)
            st.text(f"Scan the square, or type the code at\n{home}classroom")
    picture.image(qr_code(home + path), width=_QR_PIXELS, alt=f"A QR code of {home}{path}")
    return home


@lru_cache(maxsize=32)
def qr_code(link: str) -> str:
    return share.qr_svg(link)


def explain(home: str | None) -> None:
    """Say what phones need, if the app runs on the teacher's own computer."""
    seen_at = saving.known_home()
    if seen_at and not _is_this_computer(urlsplit(seen_at).hostname):
        return
    if _listens_only_here():
        st.warning(_ONLY_HERE, icon=":material/wifi_off:")
    elif home and home == seen_at:
        st.warning("**Phones cannot reach this app**, because this computer is on no network.")
    elif home:
        others = _network_addresses()[1:]
        way_out = f" If they cannot connect, open this page at {words.listing(others, 'or')}." if others else ""
        st.caption(f"Phones must be on this computer's network, and its firewall must let them in.{way_out}")


def _for_phones(home: str) -> str:
    """To a phone, "localhost" is the phone."""
    parts = urlsplit(home)
    if not _is_this_computer(parts.hostname) or _listens_only_here():
        return home
    addresses = _network_addresses()
    if not addresses:
        return home
    port = f":{parts.port}" if parts.port else ""
    return parts._replace(netloc=addresses[0] + port).geturl()


def _listens_only_here() -> bool:
    address = st.get_option("server.address")
    return _is_this_computer(address) and address not in ("0.0.0.0", "::")


def _is_this_computer(host: str | None) -> bool:
    with suppress(ValueError):
        address = ip_address(host or "")
        return address.is_loopback or address.is_unspecified
    return host == "localhost"


def _network_addresses() -> list[str]:
    """This computer's own, the likeliest first: those that begin with 172 often belong to virtual machines."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET
    ]
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return sorted(usable, key=lambda address: address.startswith("172."))
