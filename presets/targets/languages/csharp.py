from presets.model.names import name_key
from presets.targets.code import Code, Syntax
from presets.targets.identifiers import pascal
from presets.targets.table import Table
from presets.targets.target import Target

_SYNTAX = Syntax(casing=pascal, prefixes=("Slot", "Layer", "Mask"))
_FILE = """\
$banner
//
// Unity:
//     CollisionLayers.ApplyToPhysics();  // or ApplyToPhysics2D(), once at start-up
//     gameObject.layer = CollisionLayers.Slot$example;
// MonoGame:
//     if (CollisionLayers.Collides(a.Slot, b.Slot) && a.Bounds.Intersects(b.Bounds)) { ... }

public static class CollisionLayers
{
    public const int Slot$name = $slot;$remark

    public const int Layer$name = 1 << $slot;

    public const int Mask$name = $union;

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
#endif
}

#if UNITY_5_3_OR_NEWER
// A project may leave out either physics module. The compiler looks in UnityEngine first, and
// takes one of these two classes only if Unity's own is missing.
namespace CollisionLayersModules
{
    internal static class Physics
    {
        public static void IgnoreLayerCollision(int a, int b, bool ignore)
        {
            throw new System.NotSupportedException("The project has no Physics module.");
        }
    }

    internal static class Physics2D
    {
        public static void IgnoreLayerCollision(int a, int b, bool ignore)
        {
            throw new System.NotSupportedException("The project has no Physics 2D module.");
        }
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
        }
    }
}
#endif
"""


def render(table: Table) -> tuple[str, list[str]]:
    code = Code(table, _SYNTAX)
    return code.fill(_FILE), [
        *code.notes,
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
