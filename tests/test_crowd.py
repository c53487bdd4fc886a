"""A class can arrive at a cold server at once. Each visitor's thread then imports a page's modules."""

import pytest

from tests.command import python

IMPORT_AT_ONCE = """
import ast, random, sys, threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
import streamlit

files = [*sorted(Path("pages").glob("*.py")), *[Path("streamlit_app.py")] * 4] * 2
random.Random({seed}).shuffle(files)
together = threading.Barrier(len(files))

def load(file):
    imports = [node for node in ast.parse(file.read_bytes()).body if isinstance(node, ast.Import | ast.ImportFrom)]
    code = compile(ast.Module(imports, []), file, "exec")
    together.wait()
    exec(code, {{}})

sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(len(files)) as pool:
    list(pool.map(load, files))
"""


@pytest.mark.parametrize("seed", range(3))
def test_all_the_pages_can_be_imported_at_once(seed):
    python(IMPORT_AT_ONCE.format(seed=seed))
