namespace Surefoot;

/// <summary>Converts to Unity's axes, and from them: each conversion is its own inverse.</summary>
/// <remarks>Unity looks along +Z, its positive yaw turns right, and its positive pitch looks down.</remarks>
public static class UnityAxes
{
    /// <summary>A point, a direction or a velocity; but not a size, which stays as it is.</summary>
    public static Vec3 Flip(Vec3 vector) => new(vector.X, vector.Y, -vector.Z);

    /// <summary>A yaw or a pitch, which are Unity's Euler angles y and x. A roll stays as it is.</summary>
    public static float FlipAngle(float degrees) => -degrees;

    /// <summary>A position and its yaw.</summary>
    public static Spot Flip(Spot spot) => new(Flip(spot.Position), FlipAngle(spot.Yaw));

    /// <summary>A box, which keeps its size.</summary>
    public static Box Flip(Box box) => new(Flip(box.Center), box.Size);

    /// <summary>A capsule, which keeps its size.</summary>
    public static Capsule Flip(Capsule capsule) => new(Flip(capsule.Feet), capsule.Radius, capsule.Height);

    /// <summary>A triangle. Two corners change places, so that the same side is its front.</summary>
    public static Triangle Flip(Triangle triangle) => new(Flip(triangle.A), Flip(triangle.C), Flip(triangle.B));
}
