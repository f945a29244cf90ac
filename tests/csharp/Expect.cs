namespace Surefoot.Tests;

/// <summary>Assertions. A failure's stack trace gives its line.</summary>
internal static class Expect
{
    public static void True(bool condition)
    {
        if (!condition) throw new InvalidOperationException("expected true");
    }

    public static void Equal<T>(T expected, T actual)
    {
        if (!Equals(expected, actual)) throw new InvalidOperationException($"expected {expected}, got {actual}");
    }

    public static void Near(Vec3 expected, Vec3 actual)
    {
        if (!((expected - actual).Length() < 0.001f)) Equal(expected, actual);
    }

    public static void Holds(string part, string text)
    {
        if (!text.Contains(part, StringComparison.Ordinal)) Equal($"...{part}...", text);
    }

    public static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T thrown) { return thrown; }
        throw new InvalidOperationException($"expected a {typeof(T).Name}");
    }

    public static SurefootException Fails(ErrorCode code, Action action)
    {
        SurefootException thrown = Throws<SurefootException>(action);
        if (thrown.Code != code) throw new InvalidOperationException($"expected {code}, got {thrown.Code}", thrown);
        return thrown;
    }
}
