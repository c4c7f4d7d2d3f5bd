from presets.model.names import name_key
from presets.targets.code import Code, Syntax
from presets.targets.identifiers import pascal
from presets.targets.table import Table
from presets.targets.target import Target

from .traps import sensors

_SYNTAX = Syntax(casing=pascal, prefixes=("Slot", "Layer", "Mask", "Query"))
_FILE = """\
$banner
//
// Unity:
//     CollisionLayers.ApplyToPhysics();  // or ApplyToPhysics2D(), once at start-up
//     gameObject.layer = CollisionLayers.Slot$example;
+|//     CollisionLayers.Apply(collider, CollisionLayers.Slot$example);  // also sets isTrigger
+|//     CollisionLayers.IgnoreEachOther(shooterCollider, shotCollider);  // a group
+|//     Physics.Raycast(ray, out hit, distance, CollisionLayers.$ray_mask);
// MonoGame:
//     if (CollisionLayers.Collides(a.Slot, b.Slot) && a.Bounds.Intersects(b.Bounds)) { ... }

public static class CollisionLayers
{
    public const int Slot$name = $slot;$remark

    public const int Layer$name = 1 << $slot;

    public const int Mask$name = $union;
query|
query|    public const int Query$query = $union;
+|
+|    public const int Sensors = $sensors;

    public static int GetMask(int slot)
    {
        switch (slot)
        {
            case Slot$owner: return Mask$owner;
            default: throw new System.ArgumentOutOfRangeException("slot", slot, "No layer has this slot.");
        }
    }

    public static bool Collides(int slotA, int slotB)
    {
        return (GetMask(slotA) & (1 << slotB)) != 0;
    }
+|
+|    // Shapes of one group never meet. Group 0 is no group.
+|    public static bool Collides(int slotA, int slotB, int groupA, int groupB)
+|    {
+|        return Collides(slotA, slotB) && (groupA == 0 || groupA != groupB);
+|    }
+|
+|    // Whether colliders on this layer are told of a contact, but stop nothing: Unity's triggers.
+|    public static bool IsSensor(int slot)
+|    {
+|        return (Sensors & (1 << slot)) != 0;
+|    }
+|
+|    public static bool Hits(int query, int slot)
+|    {
+|        return (query & (1 << slot)) != 0;
+|    }

#if UNITY_5_3_OR_NEWER
    // Only the pairs among these are set. The project's other layers keep their rules.
    private static readonly int[] AllSlots =
    {
        Slot$owner,
    };

    public static void ApplyToPhysics()
    {
        foreach (int a in AllSlots)
            foreach (int b in AllSlots)
                CollisionLayersModules.Unity.Calls.Ignore(a, b, !Collides(a, b));
    }

    public static void ApplyToPhysics2D()
    {
        foreach (int a in AllSlots)
            foreach (int b in AllSlots)
                CollisionLayersModules.Unity.Calls.Ignore2D(a, b, !Collides(a, b));
    }
+|
+|    // For a Collider or a Collider2D.
+|    public static void Apply(UnityEngine.Component collider, int slot)
+|    {
+|        GetMask(slot);  // throws if no layer has it
solid|        CollisionLayersModules.Unity.Calls.SetTrigger(collider, IsSensor(slot));
+|        collider.gameObject.layer = slot;
+|    }
+|
+|    // For Colliders, or for Collider2Ds. Call it again for one that comes back from a pool.
+|    public static void IgnoreEachOther(params UnityEngine.Component[] group)
+|    {
+|        for (int a = 0; a < group.Length; a++)
+|            for (int b = 0; b < a; b++)
+|                CollisionLayersModules.Unity.Calls.IgnorePair(group[a], group[b]);
+|    }
#endif
}

#if UNITY_5_3_OR_NEWER
// A project may leave out either physics module. The compiler looks in UnityEngine first, and
-|// takes one of these two classes only if Unity's own is missing.
+|// takes one of these classes only if Unity's own is missing.
namespace CollisionLayersModules
{
+|    internal class Collider : UnityEngine.Component
+|    {
+|        public bool isTrigger { get; set; }
+|    }
+|
+|    internal class Collider2D : UnityEngine.Component
+|    {
+|        public bool isTrigger { get; set; }
+|    }
+|
    internal static class Physics
    {
        public static void IgnoreLayerCollision(int a, int b, bool ignore)
        {
            throw new System.NotSupportedException("The project has no Physics module.");
        }
+|
+|        public static void IgnoreCollision(Collider a, Collider b, bool ignore) { }
    }

    internal static class Physics2D
    {
        public static void IgnoreLayerCollision(int a, int b, bool ignore)
        {
            throw new System.NotSupportedException("The project has no Physics 2D module.");
        }
+|
+|        public static void IgnoreCollision(Collider2D a, Collider2D b, bool ignore) { }
    }

    namespace Unity
    {
        using UnityEngine;

        internal static class Calls
        {
            public static void Ignore(int a, int b, bool ignore)
            {
                Physics.IgnoreLayerCollision(a, b, ignore);
            }

            public static void Ignore2D(int a, int b, bool ignore)
            {
                Physics2D.IgnoreLayerCollision(a, b, ignore);
            }
+|
+|            public static void SetTrigger(Component collider, bool isTrigger)
+|            {
+|                if (collider is Collider) ((Collider)collider).isTrigger = isTrigger;
+|                else if (collider is Collider2D) ((Collider2D)collider).isTrigger = isTrigger;
+|                else throw new System.ArgumentException("This needs a Collider or a Collider2D.");
+|            }
+|
+|            public static void IgnorePair(Component a, Component b)
+|            {
+|                if (a is Collider && b is Collider)
+|                    Physics.IgnoreCollision((Collider)a, (Collider)b, true);
+|                else if (a is Collider2D && b is Collider2D)
+|                    Physics2D.IgnoreCollision((Collider2D)a, (Collider2D)b, true);
+|                else throw new System.ArgumentException("A group is all Colliders or all Collider2Ds.");
+|            }
        }
    }
}
#endif
"""


def render(table: Table) -> tuple[str, list[str]]:
    code = Code(table, _SYNTAX)
    return code.fill(_FILE), [
        *code.notes,
        *sensors(table, "In Unity, Apply() sets isTrigger for"),
        *table.note(
            lambda row: row.slot == 2 and name_key(row.layer.name) != "ignore raycast",
            "Slot 2 is Unity's Ignore Raycast, so a ray without a layer mask passes through",
        ),
        *table.note(
            lambda row: row.slot == 31,
            "Slot 31 is an int's sign, -2147483648. Test bits with != 0, because > 0 misses",
        ),
    ]


TARGET = Target(
    key="csharp",
    title="C#",
    use="Unity, MonoGame",
    bits=32,
    proof="Compiled and evaluated, not run in Unity or MonoGame",
    file_name="CollisionLayers.cs",
    render=render,
    comment=_SYNTAX.comment,
)
