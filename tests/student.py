"""A student's computer: this Python and its libraries, with the class's wheel and no grader."""

import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path


class Student:
    def __init__(self, home, archive):
        self.folder, self.home = home / "unzipped", home
        zipfile.ZipFile(archive).extractall(self.folder)
        zipfile.ZipFile(next(self.folder.glob("*.whl"))).extractall(home / "site")

    def python(self, *args, cwd=None, expect=0):
        # -S leaves out the .pth files, and with them the checkout.
        path = os.pathsep.join([str(self.home / "site"), sysconfig.get_path("purelib")])
        env = os.environ | {"PYTHONPATH": path, "COLUMNS": "200"}
        done = subprocess.run(
            [sys.executable, "-S", *map(str, args)],
            cwd=cwd or self.folder,
            env=env,
            capture_output=True,
            text=True,
        )
        assert done.returncode == expect, done.stdout + done.stderr
        return done.stdout + done.stderr

    def notebook(self, name):
        return Path(self.folder, "assignments", name, f"{name}.ipynb")
