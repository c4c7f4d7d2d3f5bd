using System;

// Stands in for Unity: a matrix in which every pair starts on, in a project that has only that physics module.
namespace UnityEngine
{
#if UNITY_3D
    public static class Physics
    {
        public static readonly bool[,] Ignored = new bool[32, 32];
        public static void IgnoreLayerCollision(int a, int b, bool ignore) { Ignored[a, b] = Ignored[b, a] = ignore; }
    }
#elif UNITY_2D
    public static class Physics2D
    {
        public static readonly bool[,] Ignored = new bool[32, 32];
        public static void IgnoreLayerCollision(int a, int b, bool ignore) { Ignored[a, b] = Ignored[b, a] = ignore; }
    }
#endif
}

public static class Program
{
    public static void Main(string[] names)
    {
        int[] slots = Array.ConvertAll(names, name => (int)typeof(CollisionLayers).GetField(name).GetValue(null));
#if UNITY_3D
        CollisionLayers.ApplyToPhysics();
        Func<int, int, bool> collides = (a, b) => !UnityEngine.Physics.Ignored[a, b];
#elif UNITY_2D
        CollisionLayers.ApplyToPhysics2D();
        Func<int, int, bool> collides = (a, b) => !UnityEngine.Physics2D.Ignored[a, b];
#else
        if (typeof(CollisionLayers).GetMethod("ApplyToPhysics") != null) throw new Exception("needs Unity");
        Func<int, int, bool> collides = (a, b) => CollisionLayers.Collides(a, b) && CollisionLayers.Collides(b, a);
#endif
        for (int a = 0; a < slots.Length; a++)
            for (int b = a; b < slots.Length; b++)
                if (collides(slots[a], slots[b])) Console.WriteLine("contact {0} {1}", a, b);
        Console.WriteLine("done");
    }
}
