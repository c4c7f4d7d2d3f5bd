// Only type-checked: the helpers must take the engines' own types.
import type Phaser from "phaser";
import type { Fixture } from "planck";
import { applyToPhaser, applyToPlanck, matterFilter } from "./collision-layers.js";

type Arcade = Phaser.Physics.Arcade.Sprite | Phaser.Physics.Arcade.Body | Phaser.Physics.Arcade.Group;

export function use(object: Arcade | Phaser.Physics.Matter.Sprite, body: MatterJS.BodyType, fixture: Fixture) {
  applyToPhaser(object, 0);
  applyToPlanck(fixture, 0);
  body.collisionFilter = matterFilter(0);
}
