namespace Surefoot;

/// <summary>Converts the library's times.</summary>
internal static class Nanoseconds
{
    private const long PerTimeSpanTick = 100;

    public static long From(TimeSpan time) =>
        time.Ticks is >= long.MinValue / PerTimeSpanTick and <= long.MaxValue / PerTimeSpanTick
            ? time.Ticks * PerTimeSpanTick
            : throw new ArgumentOutOfRangeException(nameof(time), "A time must be under 292 years.");

    /// <summary>Rounds up, so that a tick is due at the time that was given for it.</summary>
    public static TimeSpan ToTimeSpan(long nanoseconds) =>
        new((nanoseconds / PerTimeSpanTick) + (nanoseconds % PerTimeSpanTick > 0 ? 1 : 0));
}
