import { readFileSync } from "node:fs";

// As docs/targets.md advises: the digits go to BigInt, not through a double.
const text = readFileSync("collision_layers.json", "utf8");
const { layers } = JSON.parse(text.replace(/("(?:bit|mask|detects|solid)": )(\d+)/g, '$1"$2"'));
layers.forEach((first, a) => {
  layers.forEach((second, b) => {
    const meets = (one, other) => (BigInt(one.mask) & BigInt(other.bit)) !== 0n;
    if (a <= b && meets(first, second) && meets(second, first)) console.log(`contact ${a} ${b}`);
  });
});
console.log("done");
