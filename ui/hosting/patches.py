"""The only places where the app reaches inside another library. Each applies to the versions in which it was seen."""

from importlib.metadata import version

from streamlit.runtime import Runtime


def mend_compiler_leak() -> None:
    """llvmlite never frees its pass managers, because they inherit an empty clean-up ahead of their own.

    A server that compiles every kernel itself, as when a whole class meets a cold start, would keep over 100 MB more.
    """
    if _is_between("llvmlite", (0, 45), (0, 50)):
        from llvmlite import binding

        for manager in (binding.ModulePassManager, binding.FunctionPassManager):
            manager._dispose = binding.NewPassManager._dispose


def forget_pages() -> None:
    """Streamlit keeps each page's bytecode until its last visitor has left, so old pages would meet new modules."""
    if _is_between("streamlit", (1, 69), (1, 69)):
        Runtime.instance()._script_cache.clear()


def _is_between(library: str, first: tuple[int, int], last: tuple[int, int]) -> bool:
    return first <= tuple(map(int, version(library).split(".")[:2])) <= last
