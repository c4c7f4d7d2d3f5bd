"""The two things that git is asked for: a source as it was in a revision, and a merge of lines.

`subprocess` and `tempfile` are imported where they are used: they would add a twentieth to every start.
"""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from presets.errors import PresetError
from presets.model.preset import Preset
from presets.projects.importing import import_project
from presets.projects.locate import find_project
from presets.sources import Source, open_file
from presets.storage import files
from presets.wording import quoted


class _Answer(NamedTuple):
    status: int
    output: bytes
    complaint: str


def at_revision(source: Source, revision: str) -> Source:
    """An empty preset, if the revision did not have it yet."""
    imported = source.project
    if source.path:
        folder, names = source.path.resolve().parent, [source.path.resolve().name]
    elif imported is None:
        raise PresetError("this preset has no file of its own, so git has no revisions of it")
    elif not imported.format.files:
        raise PresetError(
            f"a {imported.format.title} project's rules are spread over its scenes: "
            "check the revision out with `git worktree add`, and compare the two folders"
        )
    else:
        place = imported.project.place
        folder, names = place if place.is_dir() else imported.project.root, list(imported.format.files)

    commit = _commit(folder, revision)
    with _scratch_folder() as temporary:
        copy = Path(temporary)
        for name in names:
            if _git(folder, "cat-file", "-e", f"{commit}:./{name}").status == 0:
                # As a checkout would write it, so that Git LFS gives the file and not its pointer.
                if (blob := _git(folder, "cat-file", "--filters", f"{commit}:./{name}")).status:
                    raise PresetError(f"git could not read {name} in {revision}: {blob.complaint}")
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                files.write(copy / name, blob.output)
        try:
            if imported and (project := find_project(copy)):
                return Source.of_project(import_project(project, imported.format))
            return (
                open_file(copy / names[0]) if source.path and (copy / names[0]).exists() else Source(Preset())
            )
        except PresetError as error:
            raise PresetError(f"in {revision}: {str(error).replace(temporary, str(folder))}") from error


def merge_lines(base: bytes, ours: bytes, theirs: bytes) -> tuple[bytes, int]:
    """The text as git would merge it, and how many conflicts are marked in it."""
    versions = {"ours": ours, "base": base, "theirs": theirs}
    with _scratch_folder() as temporary:
        for name, data in versions.items():
            files.write(Path(temporary, name), data)
        result = _git(Path(temporary), "merge-file", "--stdout", *versions)
    if not 0 <= result.status < 128:
        raise PresetError(f"git could not merge the lines: {result.complaint}")
    return result.output, result.status


def _commit(folder: Path, revision: str) -> str:
    result = _git(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    if result.status:
        raise PresetError(f"{folder}: {result.complaint or f'git knows no revision {quoted(revision)}'}")
    return result.output.decode().strip()


def _git(folder: Path, *arguments: str) -> _Answer:
    import subprocess

    try:
        done = subprocess.run(["git", *arguments], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        raise PresetError(f"this needs git, which could not be run: {error.strerror}") from error
    complaint = done.stderr.decode(errors="replace").partition("\n")[0].removeprefix("fatal: ")
    return _Answer(done.returncode, done.stdout, complaint)


def _scratch_folder() -> AbstractContextManager[str]:
    import tempfile

    return tempfile.TemporaryDirectory()
