namespace Surefoot;

/// <summary>An upright capsule.</summary>
/// <param name="Feet">Its lowest point.</param>
/// <param name="Radius">In metres.</param>
/// <param name="Height">From the feet to the top; at least twice the radius.</param>
public record struct Capsule(Vec3 Feet, float Radius, float Height)
{
    /// <summary>Its point that is nearest to <paramref name="point"/>; or that point, if it is inside.</summary>
    public readonly Vec3 NearestPoint(Vec3 point) => sf_nearest_point(this, point);
}

/// <summary>A box along the axes.</summary>
/// <param name="Center">Its middle.</param>
/// <param name="Size">Its full size along each axis.</param>
public record struct Box(Vec3 Center, Vec3 Size);

/// <summary>A two-sided triangle.</summary>
/// <param name="A">The first corner.</param>
/// <param name="B">The second corner.</param>
/// <param name="C">The third corner.</param>
public record struct Triangle(Vec3 A, Vec3 B, Vec3 C);

/// <summary>A place and a facing: of a spawn, a teleport's end or a platform.</summary>
/// <param name="Position">Where it is.</param>
/// <param name="Yaw">In degrees.</param>
public record struct Spot(Vec3 Position, float Yaw = 0);
