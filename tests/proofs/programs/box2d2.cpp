#include "collision_layers.hpp"

#include <cstdio>

struct Listener : b2ContactListener {
    void BeginContact(b2Contact* contact) override {
        const int pair = static_cast<int>(contact->GetFixtureA()->GetUserData().pointer);
        std::printf("contact %d %d\n", pair / 100, pair % 100);
    }
};

int main() {
    const CollisionSlot slots[] = {SLOTS};
    const int count = sizeof slots / sizeof *slots;
    b2World world(b2Vec2(0, 0));
    Listener listener;
    world.SetContactListener(&listener);
    b2CircleShape circle;
    circle.m_radius = 2;
    for (int a = 0; a < count; a++) {
        for (int b = a; b < count; b++) {
            for (int side = 0; side < 2; side++) {
                b2BodyDef body;
                body.type = b2_dynamicBody;
                body.position.Set(static_cast<float>(a * 20 + side), static_cast<float>(b * 20));
                b2FixtureDef fixture;
                fixture.shape = &circle;
                fixture.density = 1;
                fixture.userData.pointer = static_cast<uintptr_t>(a * 100 + b);
                fixture.filter = CollisionFilter(slots[side ? b : a]);
                world.CreateBody(&body)->CreateFixture(&fixture);
            }
        }
    }
    world.Step(1 / 60.0f, 8, 3);
    std::puts("done");
}
