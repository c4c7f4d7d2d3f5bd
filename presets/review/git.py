"""The two things that git is asked for: a source as it was in a revision, and a merge of lines."""

import subprocess
import tempfile
from pathlib import Path

from presets import files
from presets.errors import PresetError
from presets.names import quoted
from presets.preset import Preset
from presets.projects import cocos, unity
from presets.projects.formats import COCOS
from presets.projects.locate import find_project
from presets.projects.reading import read_project
from presets.sources import Source, open_file


def at_revision(source: Source, revision: str) -> Source:
    """An empty preset, if the revision did not have it yet."""
    reading = source.project
    if source.path:
        folder, names = source.path.resolve().parent, [source.path.resolve().name]
    elif reading is None:
        raise PresetError("this preset has no file of its own, so git has no revisions of it")
    elif reading.evidence:
        raise PresetError(
            "a Godot project's rules are spread over its scenes: "
            "check the revision out with `git worktree add`, and compare the two folders"
        )
    elif reading.format is COCOS:
        folder, names = reading.project.root, list(cocos.FILES)
    else:
        folder, names = (
            reading.project.place,
            [unity.VERSION_FILE, *(path.name for path in reading.settings.texts)],
        )

    commit = _commit(folder, revision)
    with tempfile.TemporaryDirectory() as temporary:
        copy = Path(temporary)
        for name in names:
            if (blob := _git(folder, "cat-file", "blob", f"{commit}:./{name}")).returncode == 0:
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                files.write(copy / name, blob.stdout)
        try:
            if reading and (project := find_project(copy)):
                return Source.of_project(read_project(project, reading.format))
            return (
                open_file(copy / names[0]) if source.path and (copy / names[0]).exists() else Source(Preset())
            )
        except PresetError as error:
            raise PresetError(f"in {revision}: {str(error).replace(temporary, str(folder))}") from error


def merge_lines(base: bytes, ours: bytes, theirs: bytes) -> tuple[bytes, int]:
    """The text as git would merge it, and how many conflicts are marked in it."""
    versions = {"ours": ours, "base": base, "theirs": theirs}
    with tempfile.TemporaryDirectory() as temporary:
        for name, data in versions.items():
            files.write(Path(temporary, name), data)
        result = _git(Path(temporary), "merge-file", "--stdout", *versions)
    if not 0 <= result.returncode < 128:
        raise PresetError(f"git could not merge the lines: {_complaint(result)}")
    return result.stdout, result.returncode


def _commit(folder: Path, revision: str) -> str:
    result = _git(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    if result.returncode:
        raise PresetError(f"{folder}: {_complaint(result) or f'git knows no revision {quoted(revision)}'}")
    return result.stdout.decode().strip()


def _git(folder: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(["git", *arguments], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        raise PresetError(f"this needs git, which could not be run: {error.strerror}") from error


def _complaint(result: subprocess.CompletedProcess[bytes]) -> str:
    return result.stderr.decode(errors="replace").partition("\n")[0].removeprefix("fatal: ")
