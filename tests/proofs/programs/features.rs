// Applies Rapier's documented rules for sensors, hooks and rays. tests/proofs/features.py explains the output.
mod collision_layers;
use collision_layers::*;

fn agree(first: (u32, u32), second: (u32, u32)) -> bool {
    first.0 & second.1 != 0 && second.0 & first.1 != 0
}

fn main() {
    let (slots, queries) = include!("constants.rs");
    for a in 0..slots.len() {
        for b in a..slots.len() {
            for (g, groups) in [(0, 0), (1, 1), (1, 2)].into_iter().enumerate() {
                if agree(filter(slots[a]), filter(slots[b])) && groups_meet(groups.0, groups.1) {
                    println!("fact told {a} {b} {g}");
                    if !is_sensor(slots[a]) && !is_sensor(slots[b]) {
                        println!("fact pushed {a} {b} {g}");
                    }
                }
            }
        }
        for (q, query) in queries.into_iter().enumerate() {
            if agree(query_filter(query), filter(slots[a])) {
                println!("fact hit {q} {a}");
            }
        }
    }
    println!("done");
}
