using System.Runtime.InteropServices;

namespace Surefoot;

/// <summary>Debian's Mono cannot index, enumerate or pin a read-only span in netstandard2.1 code.</summary>
/// <remarks>Its signatures for those lack a modifier. So the package pins this way, and gives lists as spans.</remarks>
internal static class Spans
{
    public static ref T Start<T>(ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);
}
