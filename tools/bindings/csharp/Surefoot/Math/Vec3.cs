namespace Surefoot;

/// <summary>A point or a direction, in metres. Its arithmetic gives the same bits as in C++.</summary>
/// <remarks>Y is up, right-handed. Yaw 0 looks along -Z; positive yaw turns left, and pitch up.</remarks>
public struct Vec3(float x, float y, float z) : IEquatable<Vec3>
{
    /// <summary>Right, at yaw 0.</summary>
    public float X { readonly get; set; } = x;
    /// <summary>Up.</summary>
    public float Y { readonly get; set; } = y;
    /// <summary>Back, at yaw 0.</summary>
    public float Z { readonly get; set; } = z;

    // Whatever both multiplies and adds is left to the library, so that no runtime can fuse or
    // widen it.

    /// <summary>The length.</summary>
    public readonly float Length() => sf_length(this);
    /// <summary>At length 1, or zero if it is too short to have a direction.</summary>
    public readonly Vec3 Normalized() => sf_normalized(this);
    /// <summary>Without its vertical part.</summary>
    public readonly Vec3 Horizontal() => new(X, 0, Z);
    /// <summary>Turned about Y by this many degrees.</summary>
    public readonly Vec3 Turned(float yaw) => sf_turned(this, yaw);
    /// <summary>The dot product.</summary>
    public static float Dot(Vec3 a, Vec3 b) => sf_dot(a, b);
    /// <summary>The cross product.</summary>
    public static Vec3 Cross(Vec3 a, Vec3 b) => sf_cross(a, b);
    /// <summary>The unit vector that this yaw and pitch look along.</summary>
    public static Vec3 LookDirection(float yaw, float pitch = 0) => sf_look_direction(yaw, pitch);

    // The casts make a runtime that computes in doubles round each result.

    /// <summary>The sum.</summary>
    public static Vec3 operator +(Vec3 a, Vec3 b) => new((float)(a.X + b.X), (float)(a.Y + b.Y), (float)(a.Z + b.Z));
    /// <summary>The difference.</summary>
    public static Vec3 operator -(Vec3 a, Vec3 b) => new((float)(a.X - b.X), (float)(a.Y - b.Y), (float)(a.Z - b.Z));
    /// <summary>The opposite.</summary>
    public static Vec3 operator -(Vec3 a) => new(-a.X, -a.Y, -a.Z);
    /// <summary>Scales.</summary>
    public static Vec3 operator *(Vec3 a, float k) => new((float)(a.X * k), (float)(a.Y * k), (float)(a.Z * k));
    /// <summary>Scales.</summary>
    public static Vec3 operator *(float k, Vec3 a) => a * k;
    /// <summary>Divides each component.</summary>
    public static Vec3 operator /(Vec3 a, float k) => new((float)(a.X / k), (float)(a.Y / k), (float)(a.Z / k));
    /// <summary>Compares each component exactly.</summary>
    public static bool operator ==(Vec3 a, Vec3 b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z;
    /// <summary>Compares each component exactly.</summary>
    public static bool operator !=(Vec3 a, Vec3 b) => !(a == b);

    /// <summary>Compares each component exactly, except that NaN equals NaN.</summary>
    public readonly bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
    /// <summary>The same, for any object.</summary>
    public override readonly bool Equals(object? obj) => obj is Vec3 other && Equals(other);
    /// <summary>Agrees with <see cref="Equals(Vec3)"/>.</summary>
    public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z);
    /// <summary>As in "(1, 2.5, 0)", in every culture.</summary>
    public override readonly string ToString() => FormattableString.Invariant($"({X:R}, {Y:R}, {Z:R})");
}
