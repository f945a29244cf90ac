namespace Surefoot;

/// <summary>A match's settings, with their defaults.</summary>
public sealed unsafe class ServerOptions
{
    private sf_server_def def;

    /// <summary>Starts from the library's defaults.</summary>
    public ServerOptions()
    {
        fixed (sf_server_def* to = &def) Errors.Check(sf_server_defaults(to, sizeof(sf_server_def)));
    }

    /// <summary>60 a second.</summary>
    public int TickRate { get => def.tick_rate; set => def.tick_rate = value; }
    /// <summary>20 a second, for each client.</summary>
    public int SnapshotRate { get => def.snapshot_rate; set => def.snapshot_rate = value; }
    /// <summary>1,024.</summary>
    public int MaxClients { get => def.max_clients; set => def.max_clients = value; }
    /// <summary>0: the tick before the first.</summary>
    public long FirstTick { get => def.first_tick; set => def.first_tick = value; }
    /// <summary>250 m: characters farther from a client are not sent.</summary>
    public float ViewDistance { get => def.view_distance; set => def.view_distance = value; }
    /// <summary>128, the nearest.</summary>
    public int MaxInView { get => def.max_in_view; set => def.max_in_view = value; }
    /// <summary>900: the budget for one snapshot.</summary>
    public int SnapshotBytes { get => def.snapshot_bytes; set => def.snapshot_bytes = value; }
    /// <summary>250: the budget for entities in a snapshot, besides its own.</summary>
    public int EntityBytes { get => def.entity_bytes; set => def.entity_bytes = value; }
    /// <summary>4 from one client.</summary>
    public int PacketsPerTick { get => def.packets_per_tick; set => def.packets_per_tick = value; }
    /// <summary>2,400 from one client.</summary>
    public int BytesPerTick { get => def.bytes_per_tick; set => def.bytes_per_tick = value; }
    /// <summary>60 from one client.</summary>
    public int RequestsPerSecond { get => def.requests_per_second; set => def.requests_per_second = value; }
    /// <summary>60 from one client.</summary>
    public int MessagesPerSecond { get => def.messages_per_second; set => def.messages_per_second = value; }
    /// <summary>32,768 from one client.</summary>
    public int MessageBytesPerSecond { get => def.message_bytes_per_second; set => def.message_bytes_per_second = value; }
    /// <summary>Characters push each other apart.</summary>
    public bool PlayerContact { get => def.player_contact != 0; set => def.player_contact = value ? 1 : 0; }
    /// <summary>Rerun each move later, to find state kept outside the fields.</summary>
    public bool SelfCheck { get => def.self_check != 0; set => def.self_check = value ? 1 : 0; }
    /// <summary>Its tuning is the match's.</summary>
    public ValueStore? Tuning { get; set; }
    /// <summary>Only holders of a token are admitted, and all is sealed. See <see cref="Tokens"/>.</summary>
    public string? Key { get; set; }
    /// <summary>A token that names a server must name this one.</summary>
    public string? Name { get; set; }
    /// <summary>The system's clock: for the expiry of tokens.</summary>
    public Func<DateTimeOffset>? Clock { get; set; }
    /// <summary>Sees every change, in order. It cannot call the session.</summary>
    public Action<Change>? Observer { get; set; }
    /// <summary>Records every change.</summary>
    public Recorder? Recorder { get; set; }
    /// <summary>0. Sessions that share a recorder each need their own.</summary>
    public uint RecorderSource { get => def.recorder_source; set => def.recorder_source = value; }

    /// <summary>250 ms: how long a late move is waited for.</summary>
    public TimeSpan WaitLimit
    {
        get => Nanoseconds.ToTimeSpan(def.wait_limit);
        set => def.wait_limit = Nanoseconds.From(value);
    }

    /// <summary>500 ms: how far behind its move a player's view may be.</summary>
    public TimeSpan RewindLimit
    {
        get => Nanoseconds.ToTimeSpan(def.rewind_limit);
        set => def.rewind_limit = Nanoseconds.From(value);
    }

    /// <summary>250 ms: how long beyond its round trip a client may delay an effect.</summary>
    public TimeSpan EffectLimit
    {
        get => Nanoseconds.ToTimeSpan(def.effect_limit);
        set => def.effect_limit = Nanoseconds.From(value);
    }

    /// <summary>30 s: how long a silent client keeps its place.</summary>
    public TimeSpan GracePeriod
    {
        get => Nanoseconds.ToTimeSpan(def.grace_period);
        set => def.grace_period = Nanoseconds.From(value);
    }

    /// <summary>15 s, from a first packet until <see cref="Server.Admit"/>.</summary>
    public TimeSpan HandshakeTime
    {
        get => Nanoseconds.ToTimeSpan(def.handshake_time);
        set => def.handshake_time = Nanoseconds.From(value);
    }

    /// <summary>120 s, for loading a level.</summary>
    public TimeSpan LoadTime
    {
        get => Nanoseconds.ToTimeSpan(def.load_time);
        set => def.load_time = Nanoseconds.From(value);
    }

    internal sf_server_def ToDef(ObserverTarget target, byte* key, byte* name) => def with
    {
        tuning = ((Values)Tuning).Handle,
        recorder = Recorder?.Handle ?? default,
        key = key,
        name = name,
        unix_time = target.Clock != null ? Callbacks.Clock : default,
        observer = target.ObserverFunction,
        user = target.User,
    };
}
