// Applies Box2D's documented rules for sensors, groups and rays. tests/proofs/features.py explains the output.
#include "collision_layers.h"

#include <stdio.h>

int main(void) {
    const CollisionSlot slots[] = {SLOTS};
    const uint64_t queries[] = {QUERIES};
    const int count = sizeof slots / sizeof *slots, query_count = sizeof queries / sizeof *queries;
    const int groups[][2] = {{0, 0}, {1, 1}, {1, 2}};
    for (int a = 0; a < count; a++) {
        for (int b = a; b < count; b++) {
            for (int g = 0; g < 3; g++) {
                const b2Filter one = CollisionGroupFilter(slots[a], groups[g][0]);
                const b2Filter two = CollisionGroupFilter(slots[b], groups[g][1]);
                const bool agree = (one.maskBits & two.categoryBits) && (two.maskBits & one.categoryBits);
                if (!(one.groupIndex && one.groupIndex == two.groupIndex ? one.groupIndex > 0 : agree)) continue;
                printf("fact told %d %d %d\n", a, b, g);
                if (CollisionIsSensor(slots[a]) || CollisionIsSensor(slots[b])) continue;
                printf("fact pushed %d %d %d\n", a, b, g);
            }
        }
        for (int q = 0; q < query_count; q++) {
            const b2Filter shape = CollisionFilter(slots[a]);
            const b2QueryFilter ray = CollisionRayFilter(queries[q]);
            if ((ray.maskBits & shape.categoryBits) && (shape.maskBits & ray.categoryBits)) {
                printf("fact hit %d %d\n", q, a);
            }
        }
    }
    puts("done");
    return 0;
}
