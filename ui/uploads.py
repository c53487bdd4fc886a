"""A file opener that acts once on each file, and is then empty again."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine.reading.text import MAX_FILE_BYTES
from ui.hosting import patches
from ui.state import widgets

OnOpen = Callable[[str, bytes], object]
"""It is given a file's name and contents."""


def opener(label: str, name: str, on_open: OnOpen, *, limit: float = MAX_FILE_BYTES) -> None:
    """A button that opens a place to drop one file."""
    key = _bound(name, on_open)
    with _popover(label, key):
        st.file_uploader(label, key=key, max_upload_size=_megabytes(limit), label_visibility="collapsed")


def opener_of_many(label: str, name: str, on_open: OnOpen, *, each: float, alone: float) -> None:
    """The server holds files that come together all at once. So `each` of those has a lower limit than one `alone`."""
    key = _bound(name, on_open)
    one_key = _bound(f"{name}_one", on_open)
    with _popover(label, f"{key} {one_key}"):
        st.file_uploader("Several files", key=key, max_upload_size=_megabytes(each), accept_multiple_files=True)
        st.file_uploader("One larger file", key=one_key, max_upload_size=_megabytes(alone))


def contents_of(file: UploadedFile) -> bytes:
    """Take a file's contents. Streamlit would otherwise keep them for the rest of the visit."""
    patches.drop_upload(file.file_id)
    return file.getvalue()


def _bound(name: str, on_open: OnOpen) -> str:
    """An uploader's key. A file is known by what it holds, so any type is let in."""

    def files_in(held: object) -> list[UploadedFile]:
        listed = held if isinstance(held, list) else [held]
        return [file for file in listed if isinstance(file, UploadedFile)]

    def opened(files: list[UploadedFile]) -> None:
        for file in files:
            on_open(file.name, contents_of(file))

    empty: list[UploadedFile] = []
    return widgets.bind(name, empty, opened, read=files_in).key


def _popover(label: str, key: str) -> DeltaGenerator:
    """It shuts when its uploaders are replaced."""
    return st.popover(label, icon=":material/upload_file:", key=f"{key} popover")


def _megabytes(limit: float) -> int:
    return max(int(limit // 10**6), 1)
