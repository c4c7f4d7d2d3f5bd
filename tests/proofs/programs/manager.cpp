#include "collision_layers.hpp"

#include <algorithm>
#include <bitset>
#include <cstdio>

// A textbook manager: the smaller slot picks the row, and the larger the bit.
struct Manager {
    std::bitset<COLLISION_SLOT_COUNT> rows[COLLISION_SLOT_COUNT];
    void SetLayer(int a, int b, bool on) { rows[std::min(a, b)].set(static_cast<size_t>(std::max(a, b)), on); }
    bool Collides(int a, int b) const { return rows[std::min(a, b)].test(static_cast<size_t>(std::max(a, b))); }
};

int main() {
    const CollisionSlot slots[] = {SLOTS};
    const std::uint64_t bits[] = {LAYERS}, masks[] = {MASKS};
    const int count = sizeof slots / sizeof *slots;
    Manager manager;
    ApplyCollisionRules(manager);
    for (int a = 0; a < count; a++) {
        for (int b = a; b < count; b++) {
            const bool collides = manager.Collides(slots[a], slots[b]);
            if (collides != bool(masks[a] & bits[b]) || collides != bool(masks[b] & bits[a])) return 1;
            if (collides) std::printf("contact %d %d\n", a, b);
        }
    }
    std::puts("done");
}
