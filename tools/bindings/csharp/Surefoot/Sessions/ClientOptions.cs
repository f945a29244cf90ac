namespace Surefoot;

/// <summary>A client's settings, with their defaults. Tuning, tick rate and the like come from the server.</summary>
public sealed unsafe class ClientOptions
{
    private sf_client_def def;

    /// <summary>Starts from the library's defaults.</summary>
    public ClientOptions()
    {
        fixed (sf_client_def* to = &def) Errors.Check(sf_client_defaults(to, sizeof(sf_client_def)));
    }

    /// <summary>The transport's connection to the server.</summary>
    public PeerId Peer { get; set; }
    /// <summary>At most 1,024 bytes for the game on the server.</summary>
    public ReadOnlyMemory<byte> Hello { get; set; }
    /// <summary>Needed by a server that has a key.</summary>
    public string? Token { get; set; }
    /// <summary>Move packets a second: 10 to 240, or by default 0 for one each tick.</summary>
    public int SendRate { get => def.send_rate; set => def.send_rate = value; }
    /// <summary>Rerun each move later, to find state kept outside the fields.</summary>
    public bool SelfCheck { get => def.self_check != 0; set => def.self_check = value ? 1 : 0; }
    /// <summary>Sees every change, in order. It cannot call the session.</summary>
    public Action<Change>? Observer { get; set; }
    /// <summary>Records every change.</summary>
    public Recorder? Recorder { get; set; }
    /// <summary>1. Sessions that share a recorder each need their own.</summary>
    public uint RecorderSource { get => def.recorder_source; set => def.recorder_source = value; }

    /// <summary>8 s: how long to wait for a first answer.</summary>
    public TimeSpan ConnectTimeout
    {
        get => Nanoseconds.ToTimeSpan(def.connect_timeout);
        set => def.connect_timeout = Nanoseconds.From(value);
    }

    /// <summary>40 s: how long a silence ends the session.</summary>
    public TimeSpan Timeout
    {
        get => Nanoseconds.ToTimeSpan(def.timeout);
        set => def.timeout = Nanoseconds.From(value);
    }

    /// <summary>100 ms: how long a correction takes to draw.</summary>
    public TimeSpan EaseTime
    {
        get => Nanoseconds.ToTimeSpan(def.ease_time);
        set => def.ease_time = Nanoseconds.From(value);
    }

    internal sf_client_def ToDef(ObserverTarget target, byte* hello, byte* token) => def with
    {
        peer = (ulong)Peer,
        hello = hello,
        hello_size = Hello.Length,
        token = token,
        recorder = Recorder?.Handle ?? default,
        observer = target.ObserverFunction,
        user = target.User,
    };
}
