"""Where the server reaches inside Streamlit and llvmlite. requirements.txt allows only versions that were tested."""

from collections.abc import Callable

from llvmlite import binding
from streamlit import config
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequestType


def mend_compiler_leak() -> None:
    """llvmlite never frees its pass managers, because they inherit an empty clean-up ahead of their own.

    A server that compiles every kernel itself, as when a whole class meets a cold start, would keep over 100 MB more.
    """
    for manager in (binding.ModulePassManager, binding.FunctionPassManager):
        manager._dispose = binding.NewPassManager._dispose


def keep_runs_apart() -> None:
    """Community Cloud turns `fastReruns` on, whatever config.toml says, and a visitor's runs then overlap.

    Two runs that share a session can store an old parcel of taps as the courier's state, where it hides all later ones.
    """
    config.set_option("runner.fastReruns", False)


def has_unanswered_input() -> bool:
    """Whether a control in a fragment is waiting for this run to end. Any other input ends the run by itself."""
    context = get_script_run_ctx()
    requests = context and context.script_requests
    return bool(requests and requests._state is ScriptRequestType.RERUN and requests._rerun_data.fragment_id_queue)


def away_sessions() -> list[AppSession]:
    """The sessions whose browsers are not connected, with the longest away first."""
    return [each.session for each in Runtime.instance()._session_mgr.list_sessions() if each.client is None]


def kept_for(session: AppSession) -> list[object]:
    """All that Streamlit holds for a session: its state, its live part, its uploads, and what makes its downloads."""
    runtime = Runtime.instance()
    uploads = runtime.uploaded_file_mgr.file_storage.get(session.id)  # type: ignore[attr-defined]
    downloads = list(runtime.media_file_mgr._deferred_callables.values())
    return [
        session.session_state,
        session._fragment_storage,
        uploads,
        [each for each in downloads if each["session_id"] == session.id],
    ]


def drop_upload(file_id: str) -> None:
    """Streamlit frees an upload only when the visitor takes it out of its widget, or the session ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]


def on_servers_thread(action: Callable[[], object]) -> None:
    """Only the thread that connects sessions may safely list them or end one."""
    Runtime.instance()._get_async_objs().eventloop.call_soon_threadsafe(action)
