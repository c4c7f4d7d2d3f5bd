// Applies Unity's documented rules for triggers, IgnoreCollision and rays, or asks what a MonoGame game would.
// tests/proofs/features.py explains the output.
using System;
#if UNITY_3D
using Shape = UnityEngine.Collider;
using Module = UnityEngine.Physics;
#elif UNITY_2D
using Shape = UnityEngine.Collider2D;
using Module = UnityEngine.Physics2D;
#endif

public static class Features
{
    static int[] Constants(string key)
    {
        string[] names = Environment.GetEnvironmentVariable(key).Split(' ');
        return Array.ConvertAll(names, name => (int)typeof(CollisionLayers).GetField(name).GetValue(null));
    }

    public static void Main()
    {
        int[] slots = Constants("SLOTS"), queries = Constants("QUERIES");
        int[,] groups = { { 0, 0 }, { 1, 1 }, { 1, 2 } };
#if UNITY_3D
        CollisionLayers.ApplyToPhysics();
#elif UNITY_2D
        CollisionLayers.ApplyToPhysics2D();
#endif
        for (int a = 0; a < slots.Length; a++)
        {
            for (int b = a; b < slots.Length; b++)
                for (int g = 0; g < 3; g++)
                {
#if UNITY_5_3_OR_NEWER
                    Shape one = new Shape(), two = new Shape();
                    CollisionLayers.Apply(one, slots[a]);
                    CollisionLayers.Apply(two, slots[b]);
                    if (groups[g, 0] != 0 && groups[g, 0] == groups[g, 1]) CollisionLayers.IgnoreEachOther(one, two);
                    bool told = !Module.Ignored[one.gameObject.layer, two.gameObject.layer] && !one.Excepted.Contains(two);
                    bool passes = one.isTrigger || two.isTrigger;
#else
                    bool told = CollisionLayers.Collides(slots[a], slots[b], groups[g, 0], groups[g, 1]);
                    bool passes = CollisionLayers.IsSensor(slots[a]) || CollisionLayers.IsSensor(slots[b]);
#endif
                    if (told) Console.WriteLine("fact told {0} {1} {2}", a, b, g);
                    if (told && !passes) Console.WriteLine("fact pushed {0} {1} {2}", a, b, g);
                }
            for (int q = 0; q < queries.Length; q++)
                if (CollisionLayers.Hits(queries[q], slots[a])) Console.WriteLine("fact hit {0} {1}", q, a);
        }
        Console.WriteLine("done");
    }
}
