import pytest

from presets.errors import PresetError
from presets.model.masks import Mask
from tests.support import preset_of

NARROW, WIDE = preset_of(), preset_of([{"name": "High", "slot": 40}])


@pytest.mark.parametrize(
    "text",
    ["20", " +20 ", "0x14", "0X14u", "0b1_0100", "0b0001'0100", "20ULL;", "20n", "20u32", "\uff12\uff10"],
)
def test_20_is_slots_2_and_4_however_it_is_written(text):
    assert Mask.parse(NARROW, text).slots == [2, 4]


@pytest.mark.parametrize(
    ("preset", "text", "slots"),
    [
        (NARROW, "-1", range(32)),
        (NARROW, "\N{MINUS SIGN}2147483648", [31]),
        (NARROW, "524,288", [19]),
        (NARROW, "4294967296", [32]),
        (NARROW, "-4294967296", range(32, 64)),
        (NARROW, "0", []),
        (WIDE, "-1", range(64)),
    ],
)
def test_a_sign_is_32_bits_wide_unless_more_are_needed(preset, text, slots):
    assert Mask.parse(preset, text).slots == list(slots)


@pytest.mark.parametrize("preset", [NARROW, WIDE])
@pytest.mark.parametrize("value", [0, 117, 2**31, 2**32 - 1, 2**63 + 5, 2**64 - 2**40])
def test_every_form_reads_back(preset, value):
    mask = Mask.of(preset, value)
    assert {Mask.parse(preset, text) for text in mask.forms.values()} == {mask}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected"),
        ("FF", "0x14"),
        ("1,5", "expected"),
        ("1.5", "expected"),
        ("0101", "put 0b"),
        (str(2**64), "64 bits"),
    ],
)
def test_what_is_no_mask_or_could_be_two_is_refused(text, message):
    with pytest.raises(PresetError, match=message):
        Mask.parse(NARROW, text)
