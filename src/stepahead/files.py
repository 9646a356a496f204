"""Files, folders and zips. An interrupted write leaves the old file or the new, never half."""

import hashlib
import io
import os
import shutil
import zipfile
from collections.abc import Mapping
from pathlib import Path


def digest(*contents: bytes) -> str:
    parts = b"".join(hashlib.sha256(content).digest() for content in contents)
    return hashlib.sha256(parts).hexdigest()[:16]


def write_atomically(path: Path, content: bytes | str) -> bool:
    """Replace `path` in one step. Returns False, and leaves it, if it already has this content."""
    data = content.encode() if isinstance(content, str) else content
    if path.is_file() and path.read_bytes() == data:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)
    return True


def remove(path: Path) -> None:
    """A file, a link or a whole folder, if it is there."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def mirror(folder: Path, files: Mapping[str, bytes]) -> None:
    """Make `folder` hold these files and no other."""
    for name, content in files.items():
        write_atomically(folder / name, content)
    wanted = {path for name in files for path in (Path(name), *Path(name).parents)}
    for path in list(folder.rglob("*")):
        if path.relative_to(folder) not in wanted:
            remove(path)


def files_in(folder: Path) -> dict[str, Path]:
    """The files at any depth by their relative names, less hidden ones and Python's caches."""
    found = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {
        name.as_posix(): path
        for name, path in found.items()
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def contents_of(folder: Path) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in files_in(folder).items()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same files, whenever it is made."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name, (2020, 1, 1, 0, 0, 0))
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def make_public_folder(path: Path) -> None:
    """Every folder that has to be made on the way is open to students, whatever the umask."""
    for folder in reversed([path, *path.parents]):
        if not folder.exists():
            folder.mkdir()
            folder.chmod(0o755)
