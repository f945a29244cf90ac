namespace Surefoot;

/// <summary>Math for hooks. It gives the same bits on every platform, which a runtime's own does not.</summary>
public static class ExactMath
{
    /// <summary>The sine of an angle in degrees.</summary>
    public static float SinDegrees(float degrees) => sf_sin_degrees(degrees);

    /// <summary>The cosine of an angle in degrees.</summary>
    public static float CosDegrees(float degrees) => sf_cos_degrees(degrees);

    /// <summary>The square root.</summary>
    public static float Sqrt(float value) => (float)Math.Sqrt(value);

    /// <summary>The nearest int, with halves away from zero as in C++. NaN gives 0.</summary>
    public static int RoundToInt(float value) =>
        float.IsNaN(value) ? 0 : (int)Math.Clamp(value + (value < 0 ? -0.5 : 0.5), int.MinValue, int.MaxValue);
}
