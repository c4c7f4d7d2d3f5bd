import subprocess

import pytest

from presets.destinations import needs_a_copy
from presets.projects.unreal.header import header
from presets.projects.unreal.stock import BUILT_IN

from .games import SECRET, SHOOTER, channel, profile, project_of

NAMES = [
    '"); exit(1); //',
    "back\\",
    "??/",
    "*/",
    "플레이어",
    "🚀",
    "\u202eabc",
    "a b",
    "A_B",
    "1st",
    "x\x85y",
]
ENGINE = [f"ECC_{name}" for name in BUILT_IN] + [f"ECC_EngineTraceChannel{n}" for n in range(1, 7)]
GAME = [f"ECC_GameTraceChannel{n}" for n in range(1, 19)]


def test_the_header_names_channels_and_profiles():
    text = header(project_of(*SHOOTER))
    assert 'constexpr ECollisionChannel COLLISION_OBJECT_LOOT = ECC_GameTraceChannel4;  // "Loot"\n' in text
    assert "COLLISION_TRACE_AIM = ECC_GameTraceChannel2;" in text
    assert 'constexpr const TCHAR* COLLISION_PROFILE_HERO = TEXT("Hero");\n' in text
    assert SECRET not in text


def test_an_older_header_is_known_as_generated_unless_someone_added_to_it(tmp_path):
    path, old, new = tmp_path / "Names.h", header(project_of(*SHOOTER)), header(project_of())
    path.write_text(old)
    assert not needs_a_copy(path, new)
    path.write_text(f"{old}void mine();\n")
    assert needs_a_copy(path, new)


@pytest.mark.engines
def test_the_header_compiles_and_names_stay_text(tmp_path):
    escaped = [name.replace("\\", "\\\\").replace('"', '\\"') for name in NAMES]
    lines = [channel(n, name, trace=n % 2 == 0) for n, name in enumerate(escaped, 5)]
    text = header(project_of(*SHOOTER, *lines, *(profile(name, "Pawn") for name in escaped)))
    constants = [line.split()[3] for line in text.splitlines() if line.startswith("constexpr const")]
    prints = "".join(
        f'for (auto c = {name}; *c; ++c) printf("%04x", *c); puts("");' for name in constants[20:]
    )
    (tmp_path / "Engine").mkdir()
    (tmp_path / "CoreMinimal.h").write_text("using TCHAR = char16_t;\n#define TEXT(x) u##x\n")
    (tmp_path / "Engine/EngineTypes.h").write_text(f"enum ECollisionChannel {{{','.join(ENGINE + GAME)}}};\n")
    (tmp_path / "Names.h").write_text(text, encoding="ascii")
    (tmp_path / "main.cpp").write_text(
        '#include <cstdio>\n#include "Names.h"\n#include "Names.h"\n'
        'static_assert(COLLISION_TRACE_AIM == 15 && COLLISION_OBJECT_PAWN == 2, "");\n'
        f"int main() {{ {prints} }}\n"
    )
    flags = ["-std=c++14", "-Wall", "-Wextra", "-Werror", "-Wno-misleading-indentation"]
    subprocess.run(["g++", *flags, "main.cpp", "-o", "main"], cwd=tmp_path, check=True)
    output = subprocess.run([tmp_path / "main"], check=True, capture_output=True, text=True).stdout
    assert [bytes.fromhex(line).decode("utf-16-be") for line in output.splitlines()] == NAMES
