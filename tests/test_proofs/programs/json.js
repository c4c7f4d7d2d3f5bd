import { readFileSync } from "node:fs";

// As the export's notes advise for slots past 31 and 52: the digits go to BigInt, not through a double.
const text = readFileSync("collision_layers.json", "utf8");
const { layers } = JSON.parse(text.replace(/"bit": (\d+), "mask": (\d+)\}/g, '"bit": "$1", "mask": "$2"}'));
layers.forEach((first, a) => {
  layers.forEach((second, b) => {
    const meets = (one, other) => (BigInt(one.mask) & BigInt(other.bit)) !== 0n;
    if (a <= b && meets(first, second) && meets(second, first)) console.log(`contact ${a} ${b}`);
  });
});
console.log("done");
