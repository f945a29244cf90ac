using System.Runtime.InteropServices;
using System.Text;

namespace Surefoot;

/// <summary>Native copies of one call's arguments, which are freed together. It makes no garbage.</summary>
internal unsafe ref struct Scratch
{
    // Each block starts with the address of the one before.
    private const int HeaderSize = 8;
    private IntPtr newest;

    public T* Allocate<T>(int count) where T : unmanaged
    {
        IntPtr block = Marshal.AllocHGlobal(checked(HeaderSize + (count * sizeof(T))));
        *(IntPtr*)block = newest;
        newest = block;
        return (T*)(block + HeaderSize);
    }

    public T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged
    {
        if (items.IsEmpty) return null;
        T* copy = Allocate<T>(items.Length);
        items.CopyTo(new Span<T>(copy, items.Length));
        return copy;
    }

    public sf_scale* Copy(IDictionary<string, float> scales)
    {
        sf_scale* copy = Allocate<sf_scale>(scales.Count);
        int next = 0;
        foreach (var (field, by) in scales) copy[next++] = new() { field = Text(field), by = by };
        return copy;
    }

    public sf_property* Copy(IDictionary<string, string> properties)
    {
        sf_property* copy = Allocate<sf_property>(properties.Count);
        int next = 0;
        foreach (var (key, value) in properties) copy[next++] = new() { key = Text(key), value = Text(value) };
        return copy;
    }

    /// <summary>UTF-8 that ends in a zero; or null for null.</summary>
    public byte* Text(string? text)
    {
        if (text == null) return null;
        if (text.Contains('\0', StringComparison.Ordinal))
        {
            throw new ArgumentException("The text holds a zero character, which would cut it short.");
        }
        int size = Encoding.UTF8.GetByteCount(text);
        byte* copy = Allocate<byte>(size + 1);
        fixed (char* characters = text) Encoding.UTF8.GetBytes(characters, text.Length, copy, size);
        copy[size] = 0;
        return copy;
    }

    /// <summary>Text for people. It may quote a client, whose zero must not cause an exception.</summary>
    public byte* Reason(string? text) => Text(text?.Replace('\0', ' '));

    public void Dispose()
    {
        while (newest != IntPtr.Zero)
        {
            IntPtr block = newest;
            newest = *(IntPtr*)block;
            Marshal.FreeHGlobal(block);
        }
    }
}
