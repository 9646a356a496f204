"""Opening JupyterLab on a workspace, as a student needs it."""

import json
import os
import signal
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from stepahead.errors import StepAheadError
from stepahead.files import write_atomically
from stepahead.startup import skip_unused_grammar
from stepahead.workspace.record import PRIVATE

SETTINGS, LAYOUT = f"{PRIVATE}/jupyter", f"{PRIVATE}/layout"
FOR_INSTRUCTORS = ["formgrader", "create-assignment", "course-list"]


def put_scripts_on_path() -> None:
    """nbgrader runs `alembic` by name, and a learner types `stepahead` in JupyterLab's terminal."""
    scripts = sysconfig.get_path("scripts")
    if scripts not in (path := os.environ.get("PATH", "")).split(os.pathsep):
        os.environ["PATH"] = os.pathsep.join([scripts, path])


def write_settings(folder: Path) -> None:
    """For this workspace only. A Hub finds them through JUPYTER_CONFIG_PATH, as `open_lab` does."""
    hidden = {f"@jupyter/nbgrader:{name}": True for name in FOR_INSTRUCTORS}
    defaults = {
        "@jupyterlab/docmanager-extension:plugin": {
            "defaultViewers": {"markdown": "Markdown Preview"}  # for the glossary
        },
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
    }
    extensions = {
        "nbgrader.server_extensions.formgrader": False,
        "nbgrader.server_extensions.course_list": False,
        "stepahead.workspace.assignment_list": True,
    }
    for name, settings in {
        "labconfig/page_config.json": {"disabledExtensions": hidden},
        "labconfig/default_setting_overrides.json": defaults,
        "jupyter_server_config.json": {"ServerApp": {"jpserver_extensions": extensions}},
    }.items():
        write_atomically(folder / SETTINGS / name, json.dumps(settings, indent=1))


def is_inside_lab(folder: Path) -> bool:
    """Whether this is a terminal of a JupyterLab that has the workspace open."""
    root = os.environ.get("JUPYTER_SERVER_ROOT")
    return root is not None and Path(root).expanduser().resolve() == folder.resolve()


def open_lab(folder: Path, options: list[str]) -> int:
    """Run JupyterLab in `folder` until it is closed. It opens where the learner left off."""
    if not find_spec("jupyterlab"):
        raise StepAheadError(
            "JupyterLab is not installed. Follow README.txt in your instructor's zip."
        )
    put_scripts_on_path()
    folder = folder.resolve()
    paths = [str(folder / SETTINGS), *filter(None, [os.environ.get("JUPYTER_CONFIG_PATH")])]
    environment = os.environ | {
        "JUPYTER_CONFIG_PATH": os.pathsep.join(paths),
        "JUPYTERLAB_WORKSPACES_DIR": str(folder / LAYOUT),
    }
    if not any(folder.glob(f"{LAYOUT}/*")):
        lesson = min((path.name for path in folder.glob("*.ipynb")), default="")
        options = [f"--LabApp.default_url=/lab/tree/{quote(lesson)}", *options]
    command = [sys.executable, "-P", "-m", __name__, *options]
    lab = subprocess.Popen(command, cwd=folder, env=environment)
    signal.signal(signal.SIGTERM, lambda *_: lab.terminate())  # or it would outlive this command
    while True:
        try:
            return lab.wait()
        except KeyboardInterrupt:  # JupyterLab got it too, and is asking whether to stop
            continue


if __name__ == "__main__":
    skip_unused_grammar()
    from jupyterlab.labapp import main

    main()
