using System.Diagnostics.CodeAnalysis;

namespace Surefoot;

/// <summary>Turns results into exceptions, and carries a callback's exception across native code.</summary>
internal static unsafe class Errors
{
    private const int LongestCause = 400;

    [ThreadStatic] private static Exception? firstThrown;

    /// <summary>True for success, and false if there was nothing to give.</summary>
    public static bool Check(int result) => result >= 0 ? result == SF_OK : throw Describe(result);

    public static T NotNull<T>(T? argument, string name) where T : class =>
        argument ?? throw new ArgumentNullException(name);

    /// <summary>What a callback returns in place of throwing.</summary>
    public static int Report(Exception thrown)
    {
        firstThrown ??= thrown;
        using var scratch = new Scratch();
        return sf_fail(scratch.Text(CauseOf(thrown)));
    }

    private static SurefootException Describe(int result)
    {
        string message = Library.LastError;
        if (result != SF_CALLBACK_FAILED || firstThrown is not { } thrown) return new((ErrorCode)result, message);

        // The failure may be another thread's, or one inside a call that a later callback made.
        firstThrown = null;
        bool isCause = message.Contains(CauseOf(thrown), StringComparison.Ordinal);
        return new(ErrorCode.CallbackFailed, message, isCause ? thrown : null);
    }

    /// <summary>Text that comes back from the library unchanged: short, valid, and with no zero.</summary>
    private static string CauseOf(Exception thrown)
    {
        string cause = $"{thrown.GetType().Name}: {MessageOf(thrown)}".Replace('\0', ' ');
        return Utf8.Read(System.Text.Encoding.UTF8.GetBytes(cause, 0, Math.Min(cause.Length, LongestCause)));
    }

    [SuppressMessage("Design", "CA1031", Justification = "No exception may unwind native frames.")]
    private static string MessageOf(Exception thrown)
    {
        try { return thrown.Message; }
        catch (Exception) { return "its message could not be read"; }
    }
}
