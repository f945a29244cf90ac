using System.Diagnostics.CodeAnalysis;

namespace Surefoot;

/// <summary>An object of the native library. Use each from one thread at a time.</summary>
/// <remarks>Objects may be disposed of in any order. One that is forgotten is freed when collected.</remarks>
[SuppressMessage("Design", "CA1063", Justification = "Only the package derives from it.")]
public abstract class NativeObject : IDisposable
{
    private ulong id;
    private bool owned;

    private protected NativeObject() { }

    /// <summary>Frees the native object.</summary>
    ~NativeObject()
    {
        if (owned) _ = Destroy(id);
        Forget();
    }

    private protected ulong Id => id != 0 ? id : throw new ObjectDisposedException(GetType().Name);

    /// <summary>Frees the native object, unless it is only lent. It cannot be in the middle of a call.</summary>
    public void Dispose()
    {
        if (!owned) return;
        Check(Destroy(id));
        Forget();
        GC.SuppressFinalize(this);
    }

    private protected abstract int Destroy(ulong handle);

    private protected void Own(ulong handle) => (id, owned) = (handle, true);

    private protected void Borrow(ulong handle) => id = handle;

    private protected void Forget() => (id, owned) = (0, false);

    // Every native call passes its result through one of the next three, with the objects whose
    // handles it was given. Otherwise a finalizer could free one of them during the call.

    /// <summary>True for success, and false if there was nothing to give.</summary>
    private protected bool Check(int result, object? used = null, object? alsoUsed = null)
    {
        GC.KeepAlive(this);
        GC.KeepAlive(used);
        GC.KeepAlive(alsoUsed);
        return Errors.Check(result);
    }

    /// <summary>For a command to a session: false too if what it names is gone, or a limit was reached.</summary>
    /// <remarks>The other end can cause that at any moment, so it must not be an exception.</remarks>
    private protected bool Attempt(int result, object? used = null, object? alsoUsed = null) =>
        Check(result is SF_NOT_FOUND or SF_LIMIT ? SF_NONE : result, used, alsoUsed);

    /// <summary>The same, for a command that the other end can also make untimely.</summary>
    private protected bool AttemptIfTimely(int result, object? used = null, object? alsoUsed = null) =>
        Attempt(result == SF_WRONG_STATE ? SF_NONE : result, used, alsoUsed);
}
