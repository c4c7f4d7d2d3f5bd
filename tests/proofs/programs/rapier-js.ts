// Only type-checked.
import { ColliderDesc } from "@dimforge/rapier2d-compat";
import { collisionGroups } from "./collision-layers.js";

ColliderDesc.ball(1).setCollisionGroups(collisionGroups(0));
