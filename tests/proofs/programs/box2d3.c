// Applies Box2D's documented rule to the filters.
#include "collision_layers.h"

#include <stdio.h>

int main(void) {
    const CollisionSlot slots[] = {SLOTS};
    const int count = sizeof slots / sizeof *slots;
    for (int a = 0; a < count; a++) {
        for (int b = a; b < count; b++) {
            const b2Filter first = CollisionFilter(slots[a]), second = CollisionFilter(slots[b]);
            const b2QueryFilter ray = CollisionQueryFilter(slots[a]);
            if (first.groupIndex || ray.categoryBits != first.categoryBits || ray.maskBits != CollisionMask(slots[a])) {
                return 1;
            }
            if ((first.maskBits & second.categoryBits) && (second.maskBits & first.categoryBits)) {
                printf("contact %d %d\n", a, b);
            }
        }
    }
    puts("done");
    return 0;
}
