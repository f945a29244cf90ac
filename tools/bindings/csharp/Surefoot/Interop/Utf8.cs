using System.Text;

namespace Surefoot;

/// <summary>Reads the library's text.</summary>
internal static unsafe class Utf8
{
    private const int MostNames = 4096;

    [ThreadStatic] private static Dictionary<long, (byte[] Bytes, string Text)>? names;

    public static string Read(ReadOnlySpan<byte> text) => text.IsEmpty ? "" : Encoding.UTF8.GetString(text);

    public static string Read(byte* text) => Read(UpToZero(text));

    /// <summary>For a level's or the rules' text, which hooks read on every move: it allocates once.</summary>
    public static string ReadName(byte* text)
    {
        Span<byte> bytes = UpToZero(text);
        long hash = 0;
        foreach (byte next in bytes) hash = unchecked((hash * 1099511628211) + next);

        names ??= [];
        if (names.TryGetValue(hash, out var name) && bytes.SequenceEqual(name.Bytes)) return name.Text;
        if (names.Count == MostNames) names.Clear();
        name = (bytes.ToArray(), Read(bytes));
        names[hash] = name;
        return name.Text;
    }

    private static Span<byte> UpToZero(byte* text)
    {
        int size = 0;
        while (text[size] != 0) size++;
        return new(text, size);
    }
}
