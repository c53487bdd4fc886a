"""A visitor without a browser: it speaks Streamlit's protocol, so that thirty of them leave the cores to the server."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.AutoRerun_pb2 import AutoRerun
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Subprotocol

from .server import Server

_CONTROLS = {"slider", "number_input", "text_input", "text_area", "button", "button_group", "radio", "selectbox"}
_CONTROLS |= {"checkbox", "bidi_component"}
_FINISHED = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)


class Control(NamedTuple):
    kind: str
    proto: Any


class Visitor:
    """What the page showed after the last run: its prose, its controls by name, and what it said while working."""

    def __init__(self, connection: ClientConnection, patience: float) -> None:
        self._connection, self.patience = connection, patience
        self._page, self._query = "", ""
        self.session = ""
        self._page_hash, self._courier, self._taps = "", "", 0
        self.timer = AutoRerun()  # the latest fragment that the page wants run at an interval
        self._clear()

    def _clear(self) -> None:
        self.text = ""
        self.controls: dict[str, Control] = {}
        self.refusals: list[str] = []
        self.crashes: list[str] = []
        self.notes: list[str] = []
        self._shortcut: tuple[str, str] | None = None  # a receipt that takes taps, and its fragment
        self.bytes_received = 0

    @property
    def errors(self) -> list[str]:
        return self.crashes + self.refusals

    @property
    def link(self) -> str:
        return f"{self._page}?{self._query}".rstrip("?")

    def open(self, link: str) -> float:
        """Follow a link, and return the seconds until the page was complete."""
        self._page, _, self._query = link.partition("?")
        return self._run(BackMsg())

    def move(self, control: str, value: Any) -> float:
        """Set a control, or press a button with the value True."""
        request, (kind, proto) = BackMsg(), self.controls[control]
        state = request.rerun_script.widget_states.widgets.add(id=proto.id)
        if kind == "button":
            state.trigger_value = value
        elif kind == "button_group" or (kind == "slider" and proto.options):
            state.string_array_value.data.append(value if isinstance(value, str) else f"{value:,}")
        elif kind == "slider":
            state.double_array_value.data.append(value)
        elif kind == "checkbox":
            state.bool_value = value
        elif kind == "bidi_component":
            state.json_value = json.dumps(value)
        elif kind == "number_input":
            state.double_value = value
        else:
            state.string_value = str(value)
        return self._run(request)

    def tap(self, tap: str) -> float:
        """Tap a pad's key, as ui/state/courier.js would."""
        self._taps += 1
        parcel = {"sender": "visitor", "taps": [[self._taps, self._page or "home", tap]]}
        request = BackMsg()
        carrier, request.rerun_script.fragment_id = self._shortcut or (self._courier, "")
        state = request.rerun_script.widget_states.widgets.add(id=f"$$STREAMLIT_INTERNAL_KEY_{carrier}__events")
        state.json_trigger_value = json.dumps([{"event": "taps", "value": parcel}])
        request.rerun_script.page_script_hash = self._page_hash
        return self._run(request)

    def refresh(self) -> float:
        """Run the fragment of the `timer`, as a browser does when it comes due."""
        request = BackMsg()
        request.rerun_script.fragment_id, request.rerun_script.is_auto_rerun = self.timer.fragment_id, True
        request.rerun_script.page_script_hash = self._page_hash
        return self._run(request)

    def solve_if_asked(self) -> float:
        """Press the button that starts a long solve, if the page has one."""
        buttons = [name for name in self.controls if name.startswith("solve_")]
        return self.move(buttons[0], True) if buttons else 0.0

    def require_answer(self, words: str = "") -> None:
        """An error, or someone else's answer, ends the benchmark."""
        if self.errors or words not in self.text:
            raise AssertionError(f"Expected {words!r} at /{self.link}, but got {self.errors or self.text[:400]}")

    def _run(self, request: BackMsg) -> float:
        """Raises TimeoutError if the page takes longer than this visitor's patience."""
        request.rerun_script.page_name, request.rerun_script.query_string = self._page, self._query
        started = time.perf_counter()
        self._clear()
        self._connection.send(request.SerializeToString())
        while True:
            seconds_left = max(0, started + self.patience - time.perf_counter())
            data = bytes(self._connection.recv(seconds_left, decode=False))
            message = ForwardMsg.FromString(data)
            self.bytes_received += len(data)
            if message.HasField("page_info_changed"):
                self._query = message.page_info_changed.query_string
            elif message.HasField("new_session"):
                self.session = message.new_session.initialize.session_id
            elif message.HasField("navigation"):
                self._page_hash = message.navigation.page_script_hash
            elif message.HasField("auto_rerun"):
                self.timer = message.auto_rerun
            elif message.HasField("script_finished") and message.script_finished in _FINISHED:
                return time.perf_counter() - started
            self._read(message.delta.new_element, message.delta.fragment_id)

    def _read(self, element: Any, fragment: str) -> None:
        kind = element.WhichOneof("type")
        if kind in _CONTROLS:
            proto = getattr(element, kind)
            key = proto.id.split("-", 2)[-1]  # an id is "$$ID-hash-key"
            name = key.partition("~")[0]  # a key gains a "~2" whenever the server replaces its control
            self.controls[name] = Control(kind, proto)
            if name == "_courier":
                self._courier = proto.id
            elif name.startswith("_receipt") and json.loads(proto.json)["isShortcut"]:
                self._shortcut = proto.id, fragment
        elif kind == "exception":
            self.crashes.append(element.exception.message)
        elif kind in ("progress", "toast"):
            self.notes.append(element.progress.text or element.toast.body)
        elif element.alert.format == Alert.ERROR:
            self.refusals.append(element.alert.body)
        self.text += element.markdown.body


@contextmanager
def visiting(server: Server, patience: float = 300, session: str | None = None) -> Iterator[Visitor]:
    """Connect as a new visitor, or as one who comes back to an earlier `session`."""
    address = f"ws://{server.address}/_stcore/stream"
    greeting = [Subprotocol(word) for word in ("streamlit", "no-token", session) if word]
    with connect(
        address, subprotocols=greeting, max_size=None, proxy=None, ping_interval=None, open_timeout=120
    ) as connection:
        yield Visitor(connection, patience)
