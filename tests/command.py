"""Run the `rollorhold` command in this process, or a script in a new one."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from engine.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def command(*arguments):
    status, out, err = 0, io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
    return Outcome(status, out.getvalue(), err.getvalue())


def answer(*arguments):
    outcome = command(*arguments, "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


def refusal(*arguments):
    """The one line that bad input gets."""
    outcome = command(*arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1), outcome
    return outcome.err


def python(script, *flags, **environment):
    """What a script prints in a new Python, where it must succeed."""
    arguments, root = [sys.executable, *flags, "-c", script], Path(__file__).resolve().parents[1]
    result = subprocess.run(arguments, cwd=root, env=os.environ | environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout
