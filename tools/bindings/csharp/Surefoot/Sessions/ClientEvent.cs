namespace Surefoot;

/// <summary>What happened on the client. Skip a kind that you do not know: later releases add more.</summary>
public enum ClientEventKind
{
    /// <summary>The server admitted us.</summary>
    Connected = SF_CLIENT_CONNECTED,
    /// <summary>It is over. <c>Text</c> says why, and is empty after our own leave.</summary>
    Disconnected = SF_CLIENT_DISCONNECTED,
    /// <summary>Nothing has arrived for a second.</summary>
    Interrupted = SF_CLIENT_INTERRUPTED,
    /// <summary>Packets arrive again.</summary>
    Resumed = SF_CLIENT_RESUMED,
    /// <summary>Load the level named <c>Text</c>, with this <c>Hash</c>, and set it.</summary>
    Level = SF_CLIENT_LEVEL,
    /// <summary>We control <c>Character</c>. <c>Values</c> has the facing for the camera.</summary>
    Spawned = SF_CLIENT_SPAWNED,
    /// <summary>We no longer do. <c>Values</c> has its last state; see <c>Finished</c>.</summary>
    Despawned = SF_CLIENT_DESPAWNED,
    /// <summary>Our move emitted <c>Event</c>: see <c>Payload</c>, <c>Values</c> and <c>View</c>.</summary>
    Step = SF_CLIENT_STEP,
    /// <summary>The <c>Event</c> of this <c>Tick</c> did not happen after all.</summary>
    Cancelled = SF_CLIENT_CANCELLED,
    /// <summary>The <c>Request</c> made on <c>Tick</c> has an <c>Outcome</c>.</summary>
    Outcome = SF_CLIENT_OUTCOME,
    /// <summary>The state after <c>Tick</c> was corrected: see <c>Causes</c>.</summary>
    Corrected = SF_CLIENT_CORRECTED,
    /// <summary>Another <c>Character</c> came into view.</summary>
    Entered = SF_CLIENT_ENTERED,
    /// <summary>Another <c>Character</c> went out of view.</summary>
    Left = SF_CLIENT_LEFT,
    /// <summary>The game on the server sent <c>Bytes</c>.</summary>
    Message = SF_CLIENT_MESSAGE,
    /// <summary>A rerun of <c>Tick</c> differed. <c>Text</c> names the fields.</summary>
    SelfCheck = SF_CLIENT_SELF_CHECK,
    /// <summary>Another <c>Character</c> emitted <c>Event</c>.</summary>
    Shown = SF_CLIENT_SHOWN,
    /// <summary>An <c>Entity</c> that <c>Character</c> made emitted <c>Event</c>. Our own may be cancelled.</summary>
    Entity = SF_CLIENT_ENTITY,
}

/// <summary>Something that happened. It is lent until the next event is polled.</summary>
public readonly ref struct ClientEvent
{
    private readonly sf_client_event raw;
    private readonly ReadOnlySpan<byte> text;

    internal unsafe ClientEvent(scoped in sf_client_event raw, Reusable<byte> roomForBytes, Reusable<byte> roomForText)
    {
        this.raw = raw;
        Bytes = roomForBytes.Copy(raw.bytes, raw.bytes_size);
        text = roomForText.Copy(raw.text, raw.text_size);
    }

    /// <summary>What happened, which says what else is set.</summary>
    public ClientEventKind Kind => (ClientEventKind)raw.kind;
    /// <summary>When.</summary>
    public long Tick => raw.tick;
    /// <summary>Whom it is about.</summary>
    public CharacterId Character => (CharacterId)raw.character;
    /// <summary>What a move or an entity emitted.</summary>
    public EventId Event => (EventId)raw.id;
    /// <summary>The request that has an outcome.</summary>
    public RequestId Request => (RequestId)raw.id;
    /// <summary>What became of it.</summary>
    public Outcome Outcome => (Outcome)raw.outcome;
    /// <summary>A message, or a payload. What comes from the other end is not to be trusted.</summary>
    public ReadOnlySpan<byte> Bytes { get; }
    /// <summary>The same bytes, for an event or an effect.</summary>
    public Payload Payload => new(Bytes);
    /// <summary>A reason or a name. Reading it allocates. It may come from the other end.</summary>
    public string Text => Utf8.Read(text);
    /// <summary>The state after that move, and its input.</summary>
    public Values Values => new(raw.values);
    /// <summary>What the player saw when making that move.</summary>
    public View View => new(raw.view);
    /// <summary>The entity that it is about, if any.</summary>
    public EntityId Entity => (EntityId)raw.entity;
    /// <summary>That entity's kind.</summary>
    public KindId EntityKind => (KindId)raw.entity_kind;
    /// <summary>Where that entity was.</summary>
    public Vec3 Position => raw.position;
    /// <summary>Of the level to load.</summary>
    public ulong Hash => raw.hash;
    /// <summary>Why we were corrected.</summary>
    public Causes Causes => (Causes)raw.causes;
    /// <summary>A correction revealed our event, or another's came after it was drawn.</summary>
    public bool Late => raw.late != 0;
    /// <summary>The character went because we left, and the server confirmed its state.</summary>
    public bool Finished => raw.finished != 0;
}
