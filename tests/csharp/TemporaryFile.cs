namespace Surefoot.Tests;

/// <summary>A fresh path, with a name outside ASCII. Whatever is written there is removed.</summary>
internal sealed class TemporaryFile(string extension) : IDisposable
{
    public string Path { get; } = $"{System.IO.Path.GetTempPath()}surefoot-技-{Guid.NewGuid()}{extension}";

    public void Dispose() => System.IO.File.Delete(Path);
}
