// Sensors, groups and rays in the engine that ENGINE names. tests/proofs/features.py explains the output.
import { createRequire } from "node:module";
import * as layers from "./collision-layers.js";

const require = createRequire(import.meta.url);
const [slots, queries] = ["SLOTS", "QUERIES"].map((key) => process.env[key].split(" ").map((name) => layers[name]));
const GROUPS = [[0, 0], [1, 1], [1, 2]];

// Each engine gives: add(slot, group, x, y), a ball of radius 2 whose x can be read back;
// step(), the pairs of balls that began to touch; and ray(query, x, y), whether one down through there hits.
function inMatter({ Engine, Events, Bodies, Composite, Query }, apply) {
  const engine = Engine.create({ gravity: { y: 0 } });
  return {
    add(slot, group, x, y) {
      const body = Bodies.rectangle(x, y, 4, 4);
      apply(body, slot, group);
      Composite.add(engine.world, body);
      return { key: body, x: () => body.position.x };
    },
    step() {
      const began = [];
      Events.on(engine, "collisionStart", (event) => began.push(...event.pairs.map((p) => [p.bodyA, p.bodyB])));
      Engine.update(engine, 16);
      return began;
    },
    ray(query, x, y, group) {
      const bodies = layers.matterQueryBodies(query, Composite.allBodies(engine.world), group);
      return Query.ray(bodies, { x, y: y - 5 }, { x, y: y + 5 }).length > 0;
    },
  };
}

const engines = {
  matter: () => inMatter(require("matter-js"), layers.applyToMatter),

  phaser() {
    const part = (path) => require(`./node_modules/phaser/src/physics/matter-js/${path}`);
    const paths = ["core/Engine", "core/Events", "factory/Bodies", "body/Composite", "collision/Query"];
    const matter = Object.fromEntries(paths.map((path) => [path.split("/")[1], part(`lib/${path}`)]));
    const methods = { ...part("components/Collision"), ...part("components/Sensor") };
    return inMatter(matter, (body, slot, group) => layers.applyToPhaser({ ...methods, body }, slot, group));
  },

  planck() {
    const planck = require("planck");
    const [world, began] = [new planck.World(), []];
    world.on("begin-contact", (contact) => began.push([contact.getFixtureA(), contact.getFixtureB()]));
    return {
      add(slot, group, x, y) {
        const body = world.createBody({ type: "dynamic", position: { x, y } });
        const fixture = body.createFixture({ shape: new planck.Circle(2), density: 1 });
        layers.applyToPlanck(fixture, slot, group);
        return { key: fixture, x: () => body.getPosition().x };
      },
      step() {
        world.step(1 / 60);
        return began;
      },
      ray(query, x, y, group) {
        let hit = false;
        world.rayCast({ x, y: y - 5 }, { x, y: y + 5 }, (fixture) => {
          hit ||= layers.planckQueryHits(query, fixture, group);
          return -1;
        });
        return hit;
      },
    };
  },

  async rapier() {
    const { default: RAPIER } = await import("@dimforge/rapier2d-compat");
    await RAPIER.init();
    const [world, queue] = [new RAPIER.World({ x: 0, y: 0 }), new RAPIER.EventQueue(true)];
    return {
      add(slot, group, x, y) {
        const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y));
        const ball = RAPIER.ColliderDesc.ball(2).setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
        const collider = world.createCollider(ball, body);
        layers.apply(collider, slot, group);
        return { key: collider.handle, x: () => body.translation().x };
      },
      step() {
        const began = [];
        world.step(queue, layers.groupHooks(world));
        queue.drainCollisionEvents((a, b, started) => started && began.push([a, b]));
        return began;
      },
      ray(query, x, y) {
        const ray = new RAPIER.Ray({ x, y: y - 5 }, { x: 0, y: 1 });
        return world.castRay(ray, 10, true, undefined, layers.queryGroups(query)) !== null;
      },
    };
  },
};

const engine = await engines[process.env.ENGINE]();
const pairs = [];
slots.forEach((_, a) => {
  engine.add(slots[a], 1, a * 20, -20);
  for (let b = a; b < slots.length; b++) {
    GROUPS.forEach((groups, g) => {
      const [x, y] = [a * 20, (b * 3 + g) * 20];
      const balls = [engine.add(slots[a], groups[0], x, y), engine.add(slots[b], groups[1], x + 3, y)];
      pairs.push({ label: `${a} ${b} ${g}`, balls, x });
    });
  }
});
const told = new Set([...engine.step(), ...engine.step()].flat());
for (const { label, balls, x } of pairs) {
  if (told.has(balls[0].key)) console.log(`fact told ${label}`);
  if (Math.abs(balls[0].x() - x) > 0.001) console.log(`fact pushed ${label}`);
}
queries.forEach((query, q) => {
  slots.forEach((_, a) => {
    if (engine.ray(query, a * 20, -20)) console.log(`fact hit ${q} ${a}`);
    // Rapier's hooks do not apply to rays.
    if (process.env.ENGINE !== "rapier" && engine.ray(query, a * 20, -20, 1)) console.log(`fact grouped ${q} ${a}`);
  });
});
console.log("done");
