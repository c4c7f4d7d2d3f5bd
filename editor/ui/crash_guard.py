"""An internal error stops the scene, not the work: the document stays, and the details can be copied."""

import contextlib
import sys
import tkinter as tk
import traceback
from collections.abc import Callable, Sequence

from editor import __version__

from .kit.dialogs import Dialogs


class CrashGuard:
    def __init__(self, root: tk.Tk, dialogs: Dialogs, first_aid: Sequence[Callable[[], object]]) -> None:
        self._root, self._dialogs, self._first_aid = root, dialogs, first_aid
        self._showing = False
        root.report_callback_exception = self._report_exception
        root.tk.createcommand("bgerror", self._report)

    def _report_exception(self, kind: object, error: BaseException, trace: object) -> None:
        self._report("".join(traceback.format_exception(error)))

    def _report(self, details: str) -> None:
        if sys.stderr:
            print(details, file=sys.stderr)
        if self._showing:
            return
        self._showing = True
        try:
            for step in self._first_aid:
                with contextlib.suppress(Exception):  # the same fault may be in its way
                    step()
            versions = f"layermatrix {__version__}, Python {sys.version.split()[0]}, Tk {tk.TkVersion}"
            self._dialogs.details(
                "Something went wrong inside layermatrix",
                "The scene is paused, and your document is still open. Save it, and please report this.",
                f"{versions}, {sys.platform}\n\n{details}",
            )
        finally:
            self._showing = False
