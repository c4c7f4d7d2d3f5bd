// Stands in for Unity: a matrix in which every pair starts on, in a project that has at most one physics module.
using System.Collections.Generic;

namespace UnityEngine
{
    public class GameObject { public int layer; }

    public class Component
    {
        public readonly GameObject gameObject = new GameObject();
        public readonly List<Component> Excepted = new List<Component>();
    }

#if UNITY_3D
    public class Collider : Component { public bool isTrigger; }

    public static class Physics
    {
        public static readonly bool[,] Ignored = new bool[32, 32];
        public static void IgnoreLayerCollision(int a, int b, bool ignore) { Ignored[a, b] = Ignored[b, a] = ignore; }
        public static void IgnoreCollision(Collider a, Collider b, bool ignore)
        {
            if (ignore) { a.Excepted.Add(b); b.Excepted.Add(a); }
        }
    }
#elif UNITY_2D
    public class Collider2D : Component { public bool isTrigger; }

    public static class Physics2D
    {
        public static readonly bool[,] Ignored = new bool[32, 32];
        public static void IgnoreLayerCollision(int a, int b, bool ignore) { Ignored[a, b] = Ignored[b, a] = ignore; }
        public static void IgnoreCollision(Collider2D a, Collider2D b, bool ignore)
        {
            if (ignore) { a.Excepted.Add(b); b.Excepted.Add(a); }
        }
    }
#endif
}
