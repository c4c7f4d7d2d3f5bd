// What a hand-written manager would ask. tests/proofs/features.py explains the output.
#include "collision_layers.hpp"

#include <cstdio>

int main() {
    const CollisionSlot slots[] = {SLOTS};
    const std::uint64_t queries[] = {QUERIES};
    const int count = sizeof slots / sizeof *slots, query_count = sizeof queries / sizeof *queries;
    const int groups[][2] = {{0, 0}, {1, 1}, {1, 2}};
    for (int a = 0; a < count; a++) {
        if (CollisionIsSensor(slots[a])) std::printf("fact sensor %d\n", a);
        for (int b = 0; b < count; b++) {
            if (CollisionDetects(slots[a], slots[b])) std::printf("fact detects %d %d\n", a, b);
            for (int g = 0; g < 3; g++) {
                if (CollisionGroupsMeet(groups[g][0], groups[g][1]) && CollisionIsStoppedBy(slots[a], slots[b])) {
                    std::printf("fact stopped %d %d %d\n", a, b, g);
                }
            }
        }
        for (int q = 0; q < query_count; q++) {
            if (CollisionQueryHits(queries[q], slots[a])) std::printf("fact hit %d %d\n", q, a);
        }
    }
    std::puts("done");
}
