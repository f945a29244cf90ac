namespace Surefoot;

/// <summary>Keys and tokens: lines of text, as <c>surefoot token</c> writes them.</summary>
public static unsafe class Tokens
{
    private const int Room = 2048;

    /// <summary>Makes the secret that a backend shares with its servers. Never give it to a client.</summary>
    public static string GenerateKey()
    {
        byte* text = stackalloc byte[Room];
        int count;
        Errors.Check(sf_key_generate(text, Room, &count));
        return Utf8.Read(text);
    }

    /// <summary>Makes a token that admits a player. If it names a server, it opens only that one.</summary>
    public static string Issue(string key, string player, DateTimeOffset expires, string? server = null)
    {
        using var scratch = new Scratch();
        byte* text = stackalloc byte[Room];
        int count;
        Errors.Check(sf_token_issue(scratch.Text(key), scratch.Text(player), expires.ToUnixTimeSeconds(),
            scratch.Text(server), text, Room, &count));
        return Utf8.Read(text);
    }
}
