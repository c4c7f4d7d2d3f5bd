// A whole Phaser game needs a browser. Its two physics systems do not.
import { createRequire } from "node:module";
import { applyToPhaser } from "./collision-layers.js";
import { pairs, report } from "./pairs.js";

const require = createRequire(import.meta.url);
const physics = (path) => require(`./node_modules/phaser/src/physics/${path}`);

function arcade() {
  const [World, Body] = [physics("arcade/World"), physics("arcade/Body")];
  const world = new World({ sys: { scale: { width: 800, height: 600 } } }, {});
  const met = pairs.filter(({ slots, x }) => {
    const bodies = slots.map((slot, side) => {
      const body = new Body(world);
      body.position.set(x + 5 * side, 0);
      applyToPhaser(body, slot);
      return body;
    });
    return world.overlap(...bodies);
  });
  return met.map((pair) => pair.label);
}

function matter() {
  const [Engine, Events] = [physics("matter-js/lib/core/Engine"), physics("matter-js/lib/core/Events")];
  const [Bodies, Composite] = [physics("matter-js/lib/factory/Bodies"), physics("matter-js/lib/body/Composite")];
  const spriteMethods = physics("matter-js/components/Collision");
  const engine = Engine.create({ gravity: { y: 0 } });
  for (const { label, slots, x } of pairs) {
    slots.forEach((slot, side) => {
      const sprite = { ...spriteMethods, body: Bodies.rectangle(x + 5 * side, 0, 20, 20, { label }) };
      applyToPhaser(sprite, slot);
      Composite.add(engine.world, sprite.body);
    });
  }
  const labels = [];
  Events.on(engine, "collisionStart", (event) => labels.push(...event.pairs.map((p) => p.bodyA.label)));
  Engine.update(engine, 16);
  return labels;
}

report({ arcade, matter }[process.env.SYSTEM]());
