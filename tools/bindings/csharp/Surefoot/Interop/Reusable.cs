namespace Surefoot;

/// <summary>An array that is lent out as a span, and that grows only when it has to.</summary>
/// <remarks>Callers get this and never native memory, so a span that is kept too long cannot dangle.</remarks>
internal sealed unsafe class Reusable<T>(int capacity) where T : unmanaged
{
    public T[] Items { get; private set; } = new T[capacity];

    /// <summary>Returns true if the call that gave this result must be made again.</summary>
    public bool GrewFor(int result, int count)
    {
        if (result != SF_SHORT_BUFFER || count <= Items.Length) return false;
        Items = new T[2 * count];
        return true;
    }

    public Span<T> First(int count) => new(Items, 0, count);

    public ReadOnlySpan<T> Copy(void* from, int count)
    {
        if (count > Items.Length) Items = new T[2 * count];
        new ReadOnlySpan<T>(from, count).CopyTo(Items);
        return First(count);
    }
}
