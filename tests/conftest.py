import os
import shutil
import sys
import time

import pytest

from stepahead.startup import collect_garbage_seldom, skip_unused_grammar
from stepahead.workspace.lab import put_scripts_on_path

# The tests run side by side; BLAS threads on top of that only get in each other's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Hundreds of processes start, and each would compile the source anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
put_scripts_on_path()
collect_garbage_seldom()
skip_unused_grammar()


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip)(reason)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        unavailable("Chromium is not on PATH")
    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture(scope="session")
def sandbox():
    from stepahead_grader.sandbox.client import Sandbox, why_no_sandbox

    if reason := why_no_sandbox():
        unavailable(reason)
    launcher = Sandbox([])
    yield launcher
    launcher.close()


@pytest.fixture
def folder(tmp_path, monkeypatch, sandbox):
    """A new class folder, as the working directory."""
    from classes import new_class

    made = new_class(tmp_path, sandbox)
    monkeypatch.chdir(made.root)
    return made


@pytest.fixture
def klass(folder, sandbox, monkeypatch):
    """A class with the quiz in it. Its commands share one sandbox, which takes seconds to start."""
    from quiz import Class

    for module in ("sandbox.client", "classroom.folder"):
        monkeypatch.setattr(f"stepahead_grader.{module}.Sandbox", lambda private: sandbox)
    return Class(folder.root)


@pytest.fixture
def new_york(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "America/New_York")
        time.tzset()
        yield
    time.tzset()
