// Only type-checked: the helpers of a preset that is not plain.
import type Phaser from "phaser";
import type { Fixture } from "planck";
import * as layers from "./collision-layers.js";
import "./js.js";

export function use(sprite: Phaser.Physics.Matter.Sprite, body: MatterJS.BodyType, fixture: Fixture) {
  layers.applyToPhaser(sprite, 0, 1);
  layers.applyToMatter(body, 0, 1);
  layers.applyToPlanck(fixture, 0, 1);
  const found: MatterJS.BodyType[] = layers.matterQueryBodies(1, [body], 1);
  return found.length > 0 && layers.planckQueryHits(1, fixture, 1);
}
