import Matter from "matter-js";
import { matterFilter } from "./collision-layers.js";
import { pairs, report } from "./pairs.js";

const engine = Matter.Engine.create({ gravity: { y: 0 } });
for (const { label, slots, x } of pairs) {
  const first = Matter.Bodies.rectangle(x, 0, 20, 20, { label, collisionFilter: matterFilter(slots[0]) });
  const second = Matter.Bodies.rectangle(x + 5, 0, 20, 20, { label });
  second.collisionFilter = matterFilter(slots[1]); // replacing it is where a missing `group` would show
  Matter.Composite.add(engine.world, [first, second]);
}
const labels = [];
Matter.Events.on(engine, "collisionStart", (event) => labels.push(...event.pairs.map((p) => p.bodyA.label)));
Matter.Engine.update(engine, 16);
report(labels);
