namespace Surefoot;

/// <summary>A match at present, and totals since it began.</summary>
public readonly struct ServerInfo
{
    private readonly sf_server_info raw;

    internal ServerInfo(in sf_server_info raw) => this.raw = raw;

    /// <summary>The tick that ran last.</summary>
    public long Tick => raw.tick;
    /// <summary>When the next is due.</summary>
    public TimeSpan NextTick => Nanoseconds.ToTimeSpan(raw.next_tick);
    /// <summary>Ticks a second.</summary>
    public int TickRate => raw.tick_rate;
    /// <summary>At present.</summary>
    public long Clients => (long)raw.clients;
    /// <summary>At present.</summary>
    public long Characters => (long)raw.characters;
    /// <summary>At present.</summary>
    public long Entities => (long)raw.entities;
    /// <summary>By hooks and by the game.</summary>
    public long EntitiesSpawned => (long)raw.entities_spawned;
    /// <summary>Moves that ran.</summary>
    public long MovesSimulated => (long)raw.moves_simulated;
    /// <summary>Moves that were made up, because the real ones never came.</summary>
    public long MovesFilled => (long)raw.moves_filled;
    /// <summary>Moves that left a number that is not finite, or the like.</summary>
    public long MovesRefused => (long)raw.moves_refused;
    /// <summary>Requests that ran.</summary>
    public long RequestsRun => (long)raw.requests_run;
    /// <summary>Requests that ran after their own tick.</summary>
    public long RequestsLate => (long)raw.requests_late;
    /// <summary>Requests that were refused.</summary>
    public long RequestsRefused => (long)raw.requests_refused;
    /// <summary>Effects that were applied.</summary>
    public long EffectsSent => (long)raw.effects_sent;
    /// <summary>Effects that ran.</summary>
    public long EffectsRun => (long)raw.effects_run;
    /// <summary>Effects that ran without the client's claim.</summary>
    public long EffectsForced => (long)raw.effects_forced;
    /// <summary>Effects that never ran.</summary>
    public long EffectsDropped => (long)raw.effects_dropped;
    /// <summary>Packets given to the transport.</summary>
    public long PacketsSent => (long)raw.packets_sent;
    /// <summary>Packets taken from the transport.</summary>
    public long PacketsReceived => (long)raw.packets_received;
    /// <summary>Bytes in the packets sent.</summary>
    public long BytesSent => (long)raw.bytes_sent;
    /// <summary>Bytes in the packets received.</summary>
    public long BytesReceived => (long)raw.bytes_received;
    /// <summary>Packets that were dropped as bad.</summary>
    public long Malformed => (long)raw.malformed;
    /// <summary>Packets and the like that were past a client's limits.</summary>
    public long OverLimit => (long)raw.over_limit;

    internal sf_world World => raw.world;
}

/// <summary>A client at present, and totals since it was made.</summary>
public readonly struct ClientInfo
{
    private readonly sf_client_info raw;

    internal ClientInfo(in sf_client_info raw) => this.raw = raw;

    /// <summary>None until connected.</summary>
    public ClientId Id => (ClientId)raw.id;
    /// <summary>The one that we control, or none.</summary>
    public CharacterId Character => (CharacterId)raw.character;
    /// <summary>Of the newest move, or of our clock if we have no character.</summary>
    public long Tick => raw.tick;
    /// <summary>When <see cref="Client.Advance"/> next has work.</summary>
    public TimeSpan NextTick => Nanoseconds.ToTimeSpan(raw.next_tick);
    /// <summary>Ticks a second.</summary>
    public int TickRate => raw.tick_rate;
    /// <summary>When to draw platforms, so that riders stay on them.</summary>
    public Instant BodyTime => new(raw.body_time);
    /// <summary>When, on their own paths, other characters are drawn.</summary>
    public Instant RemoteTime => new(raw.remote_time);
    /// <summary>Moves that were predicted.</summary>
    public long MovesMade => (long)raw.moves_made;
    /// <summary>Moves that ran again, after corrections.</summary>
    public long MovesReplayed => (long)raw.moves_replayed;
    /// <summary>Times that the server's state replaced ours.</summary>
    public long Corrections => (long)raw.corrections;
    /// <summary>Of those, the ones with no cause. Each is a bug.</summary>
    public long Unexplained => (long)raw.unexplained;
    /// <summary>Requests that went to the server.</summary>
    public long RequestsSent => (long)raw.requests_sent;
    /// <summary>Other characters' events that never arrived.</summary>
    public long EventsMissed => (long)raw.events_missed;
    /// <summary>Packets given to the transport.</summary>
    public long PacketsSent => (long)raw.packets_sent;
    /// <summary>Packets taken from the transport.</summary>
    public long PacketsReceived => (long)raw.packets_received;
    /// <summary>Bytes in the packets sent.</summary>
    public long BytesSent => (long)raw.bytes_sent;
    /// <summary>Bytes in the packets received.</summary>
    public long BytesReceived => (long)raw.bytes_received;
    /// <summary>Packets that were dropped as bad.</summary>
    public long Malformed => (long)raw.malformed;

    internal sf_world World => raw.world;
}

/// <summary>What a camera follows on the player's own character.</summary>
public readonly struct Eye
{
    private readonly sf_eye raw;

    internal Eye(in sf_eye raw) => this.raw = raw;

    /// <summary>It glides over steps and changes of stance.</summary>
    public Vec3 Position => raw.position;
    /// <summary>Add its change since the last frame to the camera's yaw.</summary>
    public float BaseYaw => raw.base_yaw;
}
