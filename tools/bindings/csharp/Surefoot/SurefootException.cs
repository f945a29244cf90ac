using System.Diagnostics.CodeAnalysis;

namespace Surefoot;

/// <summary>Why a call failed. Later releases may add more.</summary>
public enum ErrorCode
{
    /// <summary>None of the others.</summary>
    Failed = SF_FAILED,
    /// <summary>A value is out of range, or an id was never declared.</summary>
    InvalidArgument = SF_INVALID_ARGUMENT,
    /// <summary>No such file or name.</summary>
    NotFound = SF_NOT_FOUND,
    /// <summary>The call is not possible now.</summary>
    WrongState = SF_WRONG_STATE,
    /// <summary>A stated limit was reached.</summary>
    Limit = SF_LIMIT,
    /// <summary>The system could not read, write or open something.</summary>
    IO = SF_IO,
    /// <summary>A file or token is malformed, damaged or too new.</summary>
    BadData = SF_BAD_DATA,
    /// <summary>Two things that must agree do not.</summary>
    Mismatch = SF_MISMATCH,
    /// <summary>Something that was lent is used after its loan ended.</summary>
    InvalidHandle = SF_INVALID_HANDLE,
    /// <summary>A field has another type, or a scope that is not at hand.</summary>
    WrongType = SF_WRONG_TYPE,
    /// <summary>The native library is of an unsuitable release.</summary>
    ShortBuffer = SF_SHORT_BUFFER,
    /// <summary>The native library was built without the feature.</summary>
    Unsupported = SF_UNSUPPORTED,
    /// <summary>A hook or another callback threw. The call still finished its work.</summary>
    CallbackFailed = SF_CALLBACK_FAILED,
    /// <summary>Dispose of the object that was being changed.</summary>
    OutOfMemory = SF_OUT_OF_MEMORY,
    /// <summary>The object is lent or in a call, and a callback may not do that.</summary>
    NotAllowed = SF_NOT_ALLOWED,
}

/// <summary>An error from the native library.</summary>
/// <remarks>If a callback threw on the calling thread, that is the inner exception.</remarks>
[SuppressMessage("Design", "CA1032", Justification = "Only the package makes these.")]
public sealed class SurefootException : Exception
{
    internal SurefootException(ErrorCode code, string message, Exception? inner = null)
        : base(message, inner) => Code = code;

    /// <summary>The kind of error.</summary>
    public ErrorCode Code { get; }
}
