"""`stepahead restore`."""

from pathlib import Path

from nbgrader.api import Gradebook

from stepahead.errors import StepAheadError
from stepahead.terminal import say
from stepahead_grader.classroom.create import make_gradebook
from stepahead_grader.classroom.facts import prepare_facts
from stepahead_grader.classroom.folder import ClassFolder, database_errors


def restore(
    folder: ClassFolder, chosen: Path | None = None, keep: bool = False, listing: bool = False
) -> None:
    if (snapshots := folder.snapshots) is None:
        raise StepAheadError("This class's gradebook is not SQLite, so it has no snapshots.")
    with folder.locked(), database_errors():
        if listing or not (chosen or keep or snapshots.loss()):
            for each in snapshots.all():
                time = f"{each.time.astimezone():%Y-%m-%d %H:%M:%S}"
                say(f"{time}  {each.marks:5} marks by hand  {each.path.name}")
            say("Nothing was changed. To go back to one of these: stepahead restore SNAPSHOT")
            return
        if keep:
            snapshots.set_aside()
            if not snapshots.gradebook.exists():
                make_gradebook(folder.url)
            done = "The gradebook was accepted as it is."
        else:
            if chosen is None and (latest := snapshots.latest()):
                chosen = latest.path
            if chosen is None:
                snapshots.require_sound()
            assert chosen is not None
            snapshots.restore(chosen if chosen.exists() else snapshots.folder / chosen)
            done = f"The gradebook was put back from {chosen.name}."
        with Gradebook(folder.url, folder.course_id) as gradebook:
            prepare_facts(gradebook)
        snapshots.take()
    say(f"{done} If JupyterLab is running in this folder, restart it.")
