"""Turns a design into the smallest edits to the collision section, written as the editor writes them."""

from .design import Design
from .ini import CHANNEL_REDIRECTS, CHANNELS, EDITS, PROFILE_REDIRECTS, PROFILES, Entry
from .profiles import MARK, Channel, Profile
from .stock import RESPONSES
from .structs import Edit, Value, literal


def patched(design: Design) -> bytes:
    return _Patch(design).result()


class _Patch:
    def __init__(self, design: Design) -> None:
        self._design, self._config, self._ini = design, design.project.config, design.project.config.ini
        self._edits: list[Edit] = []
        self._additions: list[tuple[str, str]] = []

    def result(self) -> bytes:
        for number, channel in self._design.channels.items():
            if not (was := self._config.channels.get(number)):
                self._add_channel(channel)
            elif was.name != channel.name:
                self._rename_channel(was, channel.name)
        for slot, profile in self._design.profiles.items():
            if old := self._design.project.profile_at.get(slot):
                self._change_profile(old, profile)
            else:
                self._add_profile(profile)
        return self._ini.patched(self._edits, self._additions)

    def _add_channel(self, channel: Channel) -> None:
        fields = (
            f"Channel={channel.constant},DefaultResponse=ECR_{RESPONSES[channel.default]},"
            f"bTraceType={channel.is_trace},bStaticObject=False,Name={literal(channel.name)}"
        )
        self._additions.append((CHANNELS, f"({fields})"))

    def _add_profile(self, profile: Profile) -> None:
        channels = self._design.channels
        responses = {n: to for n, to in profile.responses.items() if to != channels[n].default}
        listed = f"({','.join(self._items(responses))})" if responses else ""
        fields = (
            f"Name={literal(profile.name)},CollisionEnabled={profile.mode},bCanModify=True,"
            f"ObjectTypeName={literal(channels[profile.channel].name)},CustomResponses={listed},"
            f"HelpMessage={literal(MARK)}"
        )
        self._additions.append((PROFILES, f"({fields})"))

    def _change_profile(self, old: Profile, new: Profile) -> None:
        had = {n: channel.default for n, channel in self._design.channels.items()} | old.responses
        changed = {number: to for number, to in new.responses.items() if to != had[number]}
        # Left as it is, a twin of the line would no longer be one, and would win.
        lines = [line for line in self._ini.adding(PROFILES) if old.entry and line.raw == old.entry.raw]
        if old.edit:  # it has the last word, and a second line for the profile would be ignored
            here = {n: to for n, to in changed.items() if not old.can_modify or self._mentions(old.edit, n)}
            self._set_responses(old.edit, here)
            changed = {number: to for number, to in changed.items() if number not in here}
        if old.can_modify:
            for line in lines:
                self._set_responses(line, changed)
        elif changed:
            listed = ",".join(self._items(changed))
            self._additions.append((EDITS, f"(Name={literal(new.name)},CustomResponses=({listed}))"))
        if new.mode != old.mode:
            self._edits += (line.value.setting("CollisionEnabled", new.mode) for line in lines)
        if new.name != old.name:
            for line in (*self._ini.adding(PROFILES), *self._ini.adding(EDITS)):
                if line.name.lower() == old.name.lower():
                    self._edits.append(line.value.setting("Name", literal(new.name)))
            self._redirect(PROFILE_REDIRECTS, old.name, new.name)

    def _rename_channel(self, old: Channel, name: str) -> None:
        for line in self._ini.adding(CHANNELS):
            if old.entry and line.raw == old.entry.raw:
                self._edits.append(line.value.setting("Name", literal(name)))
        for line in (*self._ini.adding(PROFILES), *self._ini.adding(EDITS)):
            self._edits += (
                item.setting("Channel", literal(name)) for item in self._mentions(line, old.number)
            )
        self._redirect(CHANNEL_REDIRECTS, old.name, name)

    def _redirect(self, key: str, old: str, new: str) -> None:
        """Assets store names. The engine follows one redirect only, so earlier ones must lead here too."""
        if old.lower() == new.lower():
            return
        for line in self._ini.adding(key):
            if line.value.text_of("OldName").lower() == new.lower():
                self._edits.append(self._ini.removal(line))
            elif line.value.text_of("NewName").lower() == old.lower():
                self._edits.append(line.value.setting("NewName", literal(new)))
        self._additions.append((key, f"(OldName={literal(old)},NewName={literal(new)})"))

    def _set_responses(self, line: Entry, responses: dict[int, int]) -> None:
        missing = {}
        for number, to in responses.items():
            if mentions := self._mentions(line, number):
                self._edits += (item.setting("Response", f"ECR_{RESPONSES[to]}") for item in mentions)
            else:
                missing[number] = to
        if missing:
            self._edits.append(line.value.extending("CustomResponses", self._items(missing)))

    def _mentions(self, line: Entry, number: int) -> list[Value]:
        channel, items = self._config.channels.get(number), line.value.items_of("CustomResponses")
        return [i for i in items if channel and self._config.channel_named(i.text_of("Channel")) is channel]

    def _items(self, responses: dict[int, int]) -> list[str]:
        return [
            f"(Channel={literal(self._design.channels[number].name)},Response=ECR_{RESPONSES[to]})"
            for number, to in responses.items()
        ]
