using System;
using System.Numerics;

namespace Lope
{
    public partial struct Vec3
    {
        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        public static implicit operator Vec3(Vector3 v) => new Vec3(v.X, v.Y, v.Z);

        public static implicit operator Vec3((double X, double Y, double Z) v) => new Vec3(v.X, v.Y, v.Z);

        public static implicit operator Vector3(Vec3 v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);

        public override string ToString() => FormattableString.Invariant($"({X:0.###}, {Y:0.###}, {Z:0.###})");
    }

    public partial struct Pose
    {
        public Pose(Vec3 position) : this(position, Quaternion.Identity)
        {
        }

        public Pose(Vec3 position, Quaternion rotation)
        {
            Position = position;
            Rotation = new Quat { X = rotation.X, Y = rotation.Y, Z = rotation.Z, W = rotation.W };
        }
    }

    public partial struct Space
    {
        /// <summary>Metres; forward is +Z, right +X and up +Y.</summary>
        public static Space Unity => Metres((0, 0, 1));

        /// <summary>Metres; forward is -Z, right +X and up +Y. MonoGame's and Stride's too.</summary>
        public static Space Godot => Metres((0, 0, -1));

        private static Space Metres(Vec3 forward) =>
            new Space { UnitsPerMetre = 1, Forward = forward, Right = (1, 0, 0), Up = (0, 1, 0) };
    }
}
