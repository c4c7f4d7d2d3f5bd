// The slots named on the command line, and a place of its own for each pair of them.
import * as layers from "./collision-layers.js";

const slots = process.argv.slice(2).map((name) => layers[name]);

export const pairs = slots
  .flatMap((_, a) => slots.map((_, b) => [a, b]).slice(a))
  .map(([a, b], place) => ({ label: `${a} ${b}`, slots: [slots[a], slots[b]], x: place * 100 }));

export function report(labels) {
  for (const label of labels) console.log(`contact ${label}`);
  console.log("done");
}
