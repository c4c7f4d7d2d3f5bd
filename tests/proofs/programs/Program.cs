using System;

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
