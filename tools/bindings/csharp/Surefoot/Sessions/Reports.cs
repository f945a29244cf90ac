namespace Surefoot;

/// <summary>What became of a request or an effect.</summary>
public enum Outcome
{
    /// <summary>It ran on its own tick.</summary>
    Applied = SF_OUTCOME_APPLIED,
    /// <summary>It ran on a later tick, or without its owner's claim.</summary>
    Late = SF_OUTCOME_LATE,
    /// <summary>Refused for being over a second old.</summary>
    Expired = SF_OUTCOME_EXPIRED,
    /// <summary>Refused by the rules.</summary>
    Refused = SF_OUTCOME_REFUSED,
    /// <summary>It never ran.</summary>
    Dropped = SF_OUTCOME_DROPPED,
    /// <summary>The connection was lost before the answer came.</summary>
    Unknown = SF_OUTCOME_UNKNOWN,
}

/// <summary>Why a client was corrected.</summary>
[Flags]
public enum Causes
{
    /// <summary>The ends ran different code, or a hook kept state outside its fields.</summary>
    None = 0,
    /// <summary>The game on the server changed the state.</summary>
    Edit = SF_CAUSE_EDIT,
    /// <summary>The server made up moves that never came.</summary>
    Filled = SF_CAUSE_FILLED,
    /// <summary>A request ran on a later tick.</summary>
    LateRequest = SF_CAUSE_LATE_REQUEST,
    /// <summary>A change of the world or the tuning arrived after its tick.</summary>
    LateChange = SF_CAUSE_LATE_CHANGE,
    /// <summary>An effect ran on a move where the client had not run it.</summary>
    Effect = SF_CAUSE_EFFECT,
}

/// <summary>Names what a player saw when making a move, for rewinding at either end.</summary>
public readonly struct View
{
    internal readonly sf_view Raw;

    internal View(in sf_view raw) => Raw = raw;
}

/// <summary>A time between ticks.</summary>
public readonly struct Instant
{
    private readonly sf_instant raw;

    internal Instant(sf_instant raw) => this.raw = raw;

    /// <summary>The tick before it.</summary>
    public long Tick => raw.tick;
    /// <summary>How far it is towards the next, 0 to 1.</summary>
    public float Fraction => raw.fraction;
}

/// <summary>How a connection is doing, over the last few seconds.</summary>
public readonly struct LinkQuality
{
    private readonly sf_link raw;

    internal LinkQuality(in sf_link raw) => this.raw = raw;

    /// <summary>There and back.</summary>
    public TimeSpan RoundTrip => Nanoseconds.ToTimeSpan(raw.round_trip);
    /// <summary>How much the delay varies.</summary>
    public TimeSpan Jitter => Nanoseconds.ToTimeSpan(raw.jitter);
    /// <summary>How long before their tick moves reach the server; negative if late.</summary>
    public TimeSpan Lead => Nanoseconds.ToTimeSpan(raw.lead);
    /// <summary>The share of packets from the other end that were lost, 0 to 1.</summary>
    public float Loss => raw.loss;
    /// <summary>Nothing has arrived for a second.</summary>
    public bool Interrupted => raw.interrupted != 0;
}

/// <summary>A character as a player sees it.</summary>
public readonly struct CharacterPose
{
    private readonly sf_pose raw;

    internal CharacterPose(in sf_pose raw) => this.raw = raw;

    /// <summary>Who it is.</summary>
    public CharacterId Character => (CharacterId)raw.character;
    /// <summary>Where it is, and its size.</summary>
    public Capsule Capsule => raw.capsule;
    /// <summary>In m/s.</summary>
    public Vec3 Velocity => raw.velocity;
    /// <summary>In degrees.</summary>
    public float Yaw => raw.yaw;
    /// <summary>In degrees.</summary>
    public float Pitch => raw.pitch;
    /// <summary>What it is doing.</summary>
    public ModeId Mode => (ModeId)raw.mode;
    /// <summary>How tall it is.</summary>
    public Stance Stance => (Stance)raw.stance;
    /// <summary>The body that it is drawn relative to.</summary>
    public int Base => raw.@base;
    /// <summary>Its shown fields, lent until the method that gave it is next called.</summary>
    public Values Values => new(raw.values);
}

/// <summary>What changed a character's state.</summary>
public enum ChangeKind
{
    /// <summary>The character began.</summary>
    Spawned = SF_CHANGE_SPAWNED,
    /// <summary>A move ran for the first time.</summary>
    Moved = SF_CHANGE_MOVED,
    /// <summary>Server: the game replaced the state.</summary>
    Edited = SF_CHANGE_EDITED,
    /// <summary>Client: the server's state replaced the predicted one.</summary>
    Corrected = SF_CHANGE_CORRECTED,
    /// <summary>Client: a move ran again, after a correction.</summary>
    Replayed = SF_CHANGE_REPLAYED,
    /// <summary>The character ended.</summary>
    Removed = SF_CHANGE_REMOVED,
}

/// <summary>One change to a character's state. Its values are lent until the observer returns.</summary>
public readonly struct Change
{
    private readonly sf_change raw;

    internal Change(in sf_change raw) => this.raw = raw;

    /// <summary>What made it.</summary>
    public ChangeKind Kind => (ChangeKind)raw.kind;
    /// <summary>The move's tick, or the tick that the change follows.</summary>
    public long Tick => raw.tick;
    /// <summary>Whose state it is.</summary>
    public CharacterId Character => (CharacterId)raw.character;
    /// <summary>That character's player, if any.</summary>
    public ClientId Owner => (ClientId)raw.owner;
    /// <summary>The state afterwards, the tuning and the world fields; and a move's input.</summary>
    public Values Values => new(raw.values);
    /// <summary>For a correction: the state that had been predicted.</summary>
    public Values Before => new(raw.before);
    /// <summary>For a correction: why.</summary>
    public Causes Causes => (Causes)raw.causes;
    /// <summary>For a correction: how far it moves the present position.</summary>
    public float Distance => raw.distance;
    /// <summary>The server made the move up, because the real one never came.</summary>
    public bool Filled => raw.filled != 0;
    /// <summary>In a replay, the <c>RecorderSource</c> of the session that recorded it.</summary>
    public uint Source => raw.source;
}
