"""A file opener that acts once on each file, and is then empty again."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine.reading.text import MAX_FILE_BYTES
from ui.state import widgets


def opener(label: str, name: str, on_open: Callable[[str, bytes], object]) -> None:
    """`on_open` is given the file's name and contents. A file is known by what it holds, so any type is let in."""

    def opened(file: UploadedFile | None) -> None:
        if file:
            on_open(file.name, file.getvalue())

    key = widgets.bind(name, None, opened).key
    with st.popover(label, icon=":material/upload_file:", key=f"{key} popover"):
        st.file_uploader(label, key=key, max_upload_size=MAX_FILE_BYTES // 10**6, label_visibility="collapsed")
