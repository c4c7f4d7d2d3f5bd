// Sensors, groups and rays. tests/proofs/features.py explains the output.
#include "collision_layers.hpp"

#include <cmath>
#include <cstdio>
#include <vector>

void Report(const char* word, b2Fixture* fixture) {
    const int label = static_cast<int>(fixture->GetUserData().pointer);
    std::printf("fact %s %d %d %d\n", word, label / 1000, label / 10 % 100, label % 10);
}

struct Listener : b2ContactListener {
    void BeginContact(b2Contact* contact) override { Report("told", contact->GetFixtureA()); }
};

struct Ray : b2RayCastCallback {
    std::uint16_t query = 0;
    bool hit = false, grouped = false;
    float ReportFixture(b2Fixture* fixture, const b2Vec2&, const b2Vec2&, float) override {
        hit = hit || CollisionQueryHits(query, fixture);
        grouped = grouped || CollisionQueryHits(query, fixture, 1);
        return -1;
    }
};

b2Vec2 At(int x, int y) { return b2Vec2(static_cast<float>(x), static_cast<float>(y)); }

b2Fixture* Add(b2World& world, CollisionSlot slot, int group, b2Vec2 place, int label) {
    b2BodyDef body;
    body.type = b2_dynamicBody;
    body.position = place;
    b2CircleShape circle;
    circle.m_radius = 2;
    b2FixtureDef fixture;
    fixture.shape = &circle;
    fixture.density = 1;
    fixture.userData.pointer = static_cast<uintptr_t>(label);
    CollisionApply(fixture, slot, group);
    return world.CreateBody(&body)->CreateFixture(&fixture);
}

int main() {
    const CollisionSlot slots[] = {SLOTS};
    const std::uint16_t queries[] = {QUERIES};
    const int count = sizeof slots / sizeof *slots, groups[][2] = {{0, 0}, {1, 1}, {1, 2}};
    b2World world(b2Vec2(0, 0));
    Listener listener;
    world.SetContactListener(&listener);
    std::vector<b2Fixture*> firsts;
    for (int a = 0; a < count; a++) {
        Add(world, slots[a], 1, At(a * 20, -20), 0);
        for (int b = a; b < count; b++) {
            for (int g = 0; g < 3; g++) {
                const int y = (b * 3 + g) * 20, label = a * 1000 + b * 10 + g;
                firsts.push_back(Add(world, slots[a], groups[g][0], At(a * 20, y), label));
                Add(world, slots[b], groups[g][1], At(a * 20 + 3, y), label);
            }
        }
    }
    world.Step(1 / 60.0f, 8, 3);
    for (b2Fixture* first : firsts) {
        if (std::fabs(std::remainder(first->GetBody()->GetPosition().x, 20.0f)) > 0.001f) Report("pushed", first);
    }
    int q = 0;
    for (const std::uint16_t query : queries) {
        for (int a = 0; a < count; a++) {
            Ray ray;
            ray.query = query;
            world.RayCast(&ray, At(a * 20, -25), At(a * 20, -15));
            if (ray.hit) std::printf("fact hit %d %d\n", q, a);
            if (ray.grouped) std::printf("fact grouped %d %d\n", q, a);
        }
        q++;
    }
    std::puts("done");
}
