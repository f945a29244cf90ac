namespace Surefoot.Tests;

internal static class MathTests
{
    public static void VectorsCrossToTheLibraryAndBack()
    {
        Equal(13, new Vec3(3, 4, 12).Length());
        Equal(32, Vec3.Dot(new(1, 2, 3), new(4, 5, 6)));
        Equal(new Vec3(-3, 6, -3), Vec3.Cross(new(1, 2, 3), new(4, 5, 6)));
        Equal(new Vec3(0, 0.6f, 0.8f), new Vec3(0, 3, 4).Normalized());
        Near(new(-1, 0, 0), new Vec3(0, 0, -1).Turned(90));
        Near(new(1.5f, 3, 3), new Capsule(new(1, 2, 3), 0.5f, 2).NearestPoint(new(9, 3, 3)));
        Near(new(0.5f, 0.5f, 3), new(ExactMath.SinDegrees(30), ExactMath.CosDegrees(60), ExactMath.Sqrt(9)));
    }

    public static void EachOperationRoundsAsInCpp()
    {
        // The exact square is 1 + 2^-11 + 2^-24, and a float has no room for the last term.
        const float Side = 1 + (1f / 4096);
        Vec3 left = (new Vec3(Side, 0, 0) * Side) - new Vec3(1 + (1f / 2048), 0, 0);
        Equal(0, left.X);
    }

    public static void HalvesRoundAwayFromZero()
    {
        Equal(3, ExactMath.RoundToInt(2.5f));
        Equal(-3, ExactMath.RoundToInt(-2.5f));
        Equal(0, ExactMath.RoundToInt(0.49999997f));
        Equal(int.MaxValue, ExactMath.RoundToInt(1e20f));
        Equal(0, ExactMath.RoundToInt(float.NaN));
    }

    public static void ALookKeepsItsDirectionInUnitysAxes()
    {
        // Unity's forward for the Euler angles x and y is (sin y cos x, -sin x, cos y cos x).
        float x = UnityAxes.FlipAngle(25) * MathF.PI / 180, y = UnityAxes.FlipAngle(70) * MathF.PI / 180;
        Vec3 forward = new(MathF.Sin(y) * MathF.Cos(x), -MathF.Sin(x), MathF.Cos(y) * MathF.Cos(x));
        Near(forward, UnityAxes.Flip(Vec3.LookDirection(70, 25)));
    }

    public static void ATriangleKeepsItsFrontInUnitysAxes()
    {
        static Vec3 Normal(Triangle triangle) => Vec3.Cross(triangle.B - triangle.A, triangle.C - triangle.A);
        Triangle slope = new(new(0, 0, 0), new(1, 2, 3), new(4, 0, -1));
        Equal(UnityAxes.Flip(Normal(slope)), Normal(UnityAxes.Flip(slope)));
        Equal(slope, UnityAxes.Flip(UnityAxes.Flip(slope)));
    }
}
