namespace Surefoot;

/// <summary>A recording that is being written. Name it in a session's options.</summary>
/// <remarks>Disposing of it finishes the file. To learn whether that worked, call <see cref="Finish"/>.</remarks>
public sealed unsafe class Recorder : NativeObject
{
    /// <summary>Starts a recording, replacing any file at the path.</summary>
    /// <remarks>With no path it goes to temporary files, which keep at most 512 MiB and vanish unless saved.</remarks>
    public Recorder(Rules rules, string? path = null)
    {
        using var scratch = new Scratch();
        sf_recorder made;
        Check(sf_recorder_create(Rules.HandleOf(rules), scratch.Text(path), &made), rules);
        Own((ulong)made);
    }

    /// <summary>What has stopped the recording, such as a full disk; or null. Sessions are not affected.</summary>
    public string? Error
    {
        get
        {
            int result = sf_recorder_status(Handle);
            GC.KeepAlive(this);
            return result < 0 ? Library.LastError : null;
        }
    }

    internal sf_recorder Handle => (sf_recorder)Id;

    /// <summary>Runs each recorded move again, and compares the result.</summary>
    public static ReplayReport Replay(Rules rules, string path, Action<Change>? observer = null)
    {
        using var scratch = new Scratch();
        ObserverTarget target = new(observer);
        sf_replay_report raw;
        Errors.Check(sf_replay(scratch.Text(path), Rules.HandleOf(rules), target.ObserverFunction, target.User,
            &raw, sizeof(sf_replay_report)));
        GC.KeepAlive(rules);
        GC.KeepAlive(target);
        return new(raw, Utf8.Read(raw.notes));
    }

    /// <summary>Optional: writes a level now, so that a large one does not hold up the first tick on it.</summary>
    public void AddLevel(Level level) => Check(sf_recorder_add_level(Handle, Level.HandleOf(level)), level);

    /// <summary>Writes all of a temporary recording so far. Recording goes on.</summary>
    public void Save(string path)
    {
        using var scratch = new Scratch();
        Check(sf_recorder_save(Handle, scratch.Text(path)));
    }

    /// <summary>Disposes of it, and throws if the recording is not whole.</summary>
    public void Finish()
    {
        sf_recorder handle = Handle;
        Forget();
        Check(sf_recorder_destroy(handle));
    }

    private protected override int Destroy(ulong handle)
    {
        // The handle goes whatever the result, and Dispose should not throw for a full disk.
        _ = sf_recorder_destroy((sf_recorder)handle);
        return SF_OK;
    }
}

/// <summary>What a replay found.</summary>
public sealed class ReplayReport
{
    private readonly sf_replay_report raw;

    internal ReplayReport(in sf_replay_report raw, string notes) => (this.raw, Notes) = (raw, notes);

    /// <summary>Moves in the recording.</summary>
    public long Moves => (long)raw.moves;
    /// <summary>Moves that now give other bits than were recorded.</summary>
    public long Mismatches => (long)raw.mismatches;
    /// <summary>Moves that lack their rules or level.</summary>
    public long Unchecked => (long)raw.@unchecked;
    /// <summary>Corrections of clients.</summary>
    public long Corrections => (long)raw.corrections;
    /// <summary>Of those, the ones with no cause.</summary>
    public long Unexplained => (long)raw.unexplained;
    /// <summary>The recording was never finished, or has lost its end.</summary>
    public bool CutShort => raw.cut_short != 0;
    /// <summary>The first mismatch and any warnings, a line each.</summary>
    public string Notes { get; }
}
