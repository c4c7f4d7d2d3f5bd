import RAPIER from "@dimforge/rapier2d-compat";
import { collisionGroups } from "./collision-layers.js";
import { pairs, report } from "./pairs.js";

await RAPIER.init();
const world = new RAPIER.World({ x: 0, y: 0 });
const labelOf = new Map();
for (const { label, slots, x } of pairs) {
  slots.forEach((slot, side) => {
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x + side, 0));
    const ball = RAPIER.ColliderDesc.ball(2)
      .setCollisionGroups(collisionGroups(slot))
      .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
    labelOf.set(world.createCollider(ball, body).handle, label);
  });
}
const [queue, labels] = [new RAPIER.EventQueue(true), []];
world.step(queue);
queue.drainCollisionEvents((handle, _, started) => started && labels.push(labelOf.get(handle)));
report(labels);
