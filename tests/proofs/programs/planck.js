import planck from "planck";
import { applyToPlanck } from "./collision-layers.js";
import { pairs, report } from "./pairs.js";

const world = new planck.World();
for (const { label, slots, x } of pairs) {
  slots.forEach((slot, side) => {
    const body = world.createBody({ type: "dynamic", position: { x: x + side, y: 0 }, userData: label });
    applyToPlanck(body.createFixture({ shape: new planck.Circle(2), density: 1 }), slot);
  });
}
const labels = [];
world.on("begin-contact", (contact) => labels.push(contact.getFixtureA().getBody().getUserData()));
world.step(1 / 60);
report(labels);
