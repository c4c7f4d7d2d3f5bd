"""What the last write to a project replaced, kept outside the project so that it can be reverted."""

import contextlib
import io
import json
import os
from pathlib import Path

from presets.errors import PresetError
from presets.storage import files, transaction

from .write_plan import Plan

_LIST = "files.json"


class LastWrite:
    def __init__(self, store: Path, folder: Path) -> None:
        """`folder` holds the project's settings."""
        self._folder = folder
        self._path = store / f"{files.digest(os.fsencode(os.path.realpath(folder)))[:24]}.zip"
        self._coming = self._path.with_suffix(".new")

    @property
    def exists(self) -> bool:
        return os.path.isfile(self._path)

    def carry_out(self, plan: Plan) -> list[str]:
        """Returns notes. Scenes are written only if the copy could be made."""
        try:
            with files.writing(self._coming):
                self._coming.parent.mkdir(0o700, parents=True, exist_ok=True)  # settings can hold keys
            files.write(self._coming, self._packed(plan))
        except PresetError as error:
            if plan.game:
                raise PresetError(
                    f"no copy could be kept for reverting, so nothing was written. {error}"
                ) from error
            plan.carry_out()
            return [f"No copy could be kept, so this write cannot be reverted. {error}"]
        try:
            plan.carry_out()
            files.put_in_place(self._coming, self._path)
        finally:
            files.discard(self._coming)
        return []

    def reversal(self) -> Plan:
        """Refuses if a file has been edited since."""
        import zipfile

        transaction.repair(self._folder)
        try:
            with zipfile.ZipFile(self._path) as archive:
                rows = json.loads(archive.read(_LIST))
                old = {
                    self._folder / name: archive.read(_entry(index, name))
                    for index, (name, _) in enumerate(rows)
                }
        except FileNotFoundError:
            raise PresetError(f"{self._folder}: there is no write to revert") from None
        except (OSError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
            raise PresetError(f"{self._path}: the copy of the last write is damaged") from error
        now = dict.fromkeys(old, b"")
        for path in old:
            with contextlib.suppress(PresetError):
                now[path] = files.read(path)
        edited = [
            name
            for (name, digest), path in zip(rows, old, strict=True)
            if now[path] != old[path] and files.digest(now[path]) != digest
        ]
        if edited:
            raise PresetError(
                "these have changed since the last write, so nothing was reverted:"
                + "".join(f"\n  {name}" for name in edited)
                + f"\nTheir versions from before it are in {self._path}."
            )
        changes = tuple(
            f"Put back {name}" for (name, _), path in zip(rows, old, strict=True) if now[path] != old[path]
        )
        return Plan(
            changes, (), self._folder, now, old, "The files are already as they were before the last write."
        )

    def revert(self, reversal: Plan) -> None:
        reversal.carry_out()
        files.discard(self._path)

    def _packed(self, plan: Plan) -> bytes:
        import zipfile  # it would add a twentieth to every start

        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            rows = [
                (path.relative_to(self._folder).as_posix(), files.digest(plan.after[path]))
                for path in plan.paths
            ]
            archive.writestr(_LIST, json.dumps(rows, indent=1))
            for index, path in enumerate(plan.paths):
                archive.writestr(_entry(index, rows[index][0]), plan.before[path])
        return packed.getvalue()


def _entry(index: int, name: str) -> str:
    """Under its own name, for whoever opens the archive by hand."""
    return f"{index}/{name.rpartition('/')[2].encode(errors='replace').decode()}"
