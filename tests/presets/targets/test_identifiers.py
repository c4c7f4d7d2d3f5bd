import random
import re

import pytest

from presets.model.preset import Layer
from presets.targets.identifiers import identifiers, pascal, upper_snake
from tests.support import HOSTILE_NAMES


def spelled(names, casing=upper_snake):
    return list(identifiers([Layer(slot, name, "") for slot, name in enumerate(names)], casing).values())


# Games are written against these spellings: add rows, and never change one.
@pytest.mark.parametrize(
    ("name", "snake", "csharp"),
    [
        ("PlayerShot", "PLAYER_SHOT", "PlayerShot"),
        ("player shot", "PLAYER_SHOT", "PlayerShot"),
        ("player-shot!", "PLAYER_SHOT", "PlayerShot"),
        ("PLAYER_SHOT", "PLAYER_SHOT", "PlayerShot"),
        ("UI", "UI", "UI"),
        ("TransparentFX", "TRANSPARENT_FX", "TransparentFX"),
        ("NPCShot", "NPC_SHOT", "NpcShot"),
        ("NPCs", "NPCS", "NPCs"),
        ("Player2Shot", "PLAYER2_SHOT", "Player2Shot"),
        ("Wall2D", "WALL2D", "Wall2D"),
        ("2D Wall", "2D_WALL", "2DWall"),
        ("Enemy 2", "ENEMY_2", "Enemy2"),
        ("class", "CLASS", "Class"),
        ("Player's Shot", "PLAYERS_SHOT", "PlayersShot"),
        ("Chão", "CHAO", "Chao"),
        ("Geschoß", "GESCHOSS", "Geschoss"),
        ("Łódź Ørn", "LODZ_ORN", "LodzOrn"),
        ("Kẻ địch", "KE_DICH", "KeDich"),
        ("적 총알", "JEOG_CHONGAL", "JeogChongal"),
        ("\uff35\uff29", "UI", "UI"),
        ("Rocket 🚀", "ROCKET", "Rocket"),
        ("🚀", "0", "0"),
        ("敵 2", "0", "0"),
    ],
)
def test_spellings(name, snake, csharp):
    assert (spelled([name]), spelled([name], pascal)) == ([snake], [csharp])


def test_names_that_reduce_to_one_identifier_all_get_their_slot():
    assert spelled(["Wall", "PlayerShot", "Player Shot"]) == ["WALL", "PLAYER_SHOT_1", "PLAYER_SHOT_2"]


def test_a_slot_suffix_does_not_take_another_layers_spelling():
    assert spelled(["a b", "A-B", "A B 1"]) == ["A_B_0", "A_B_1_1", "A_B_1_2"]


@pytest.mark.parametrize("casing", [upper_snake, pascal])
def test_any_names_give_valid_and_unique_identifiers(casing):
    chance = random.Random(3)
    samples = [
        ["".join(chance.choices("aA1 _é敵", k=chance.randint(1, 4))) for _ in range(64)] for _ in range(50)
    ]
    samples += [[chr(chance.randrange(0x20, 0xD7FF)) * 2 for _ in range(64)] for _ in range(50)]
    for names in [HOSTILE_NAMES, *samples]:
        result = spelled(names, casing)
        assert len(set(result)) == len(names)
        assert all(re.fullmatch(r"[A-Za-z0-9_]{1,500}", name) for name in result)
