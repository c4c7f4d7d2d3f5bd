// Applies the rule that Avian and bevy_rapier document to the filters.
mod collision_layers;
use collision_layers::*;

fn main() {
    let slots = include!("slots.rs");
    for a in 0..slots.len() {
        for b in a..slots.len() {
            let (first, second) = (filter(slots[a]), filter(slots[b]));
            let meets = first.0 & second.1 != 0 && second.0 & first.1 != 0;
            assert_eq!(meets, collides(slots[a], slots[b]));
            if meets {
                println!("contact {} {}", a, b);
            }
        }
    }
    println!("done");
}
