namespace Surefoot;

/// <summary>What happened on the server. Skip a kind that you do not know: later releases add more.</summary>
public enum ServerEventKind
{
    /// <summary>Admit or kick <c>Client</c>. <c>Bytes</c> is its hello, and <c>Text</c> its token's player.</summary>
    Hello = SF_SERVER_HELLO,
    /// <summary>It has the level, so it can be given a character.</summary>
    Ready = SF_SERVER_READY,
    /// <summary>It is gone. <c>Text</c> says why, and is empty if it chose to.</summary>
    Left = SF_SERVER_LEFT,
    /// <summary>Nothing has arrived from it for a second.</summary>
    Interrupted = SF_SERVER_INTERRUPTED,
    /// <summary>Its packets arrive again.</summary>
    Resumed = SF_SERVER_RESUMED,
    /// <summary>Its moves keep coming late, which a cheat can profit from.</summary>
    Trailing = SF_SERVER_TRAILING,
    /// <summary>It sent <c>Bytes</c>.</summary>
    Message = SF_SERVER_MESSAGE,
    /// <summary>A move emitted <c>Event</c>: see <c>Payload</c>, <c>Values</c> and <c>View</c>.</summary>
    Step = SF_SERVER_STEP,
    /// <summary>A move ran <c>Request</c>: see <c>Outcome</c>.</summary>
    Request = SF_SERVER_REQUEST,
    /// <summary>A connection was turned away before its hello: see <c>Text</c>.</summary>
    Refused = SF_SERVER_REFUSED,
    /// <summary>A rerun of <c>Tick</c> differed. <c>Text</c> names the fields.</summary>
    SelfCheck = SF_SERVER_SELF_CHECK,
    /// <summary><c>Effect</c>, given on the tick <c>AppliedOn</c>, has an <c>Outcome</c>.</summary>
    Effect = SF_SERVER_EFFECT,
    /// <summary>It keeps running its effects late, as a cheat would.</summary>
    Delaying = SF_SERVER_DELAYING,
    /// <summary>An <c>Entity</c> that <c>Character</c> made emitted <c>Event</c>.</summary>
    Entity = SF_SERVER_ENTITY,
    /// <summary>A hook applied <c>Effect</c> to <c>Victim</c>. It stands, unless you call <see cref="Server.Veto"/>.</summary>
    Hit = SF_SERVER_HIT,
}

/// <summary>Something that happened. It is lent until the next event is polled.</summary>
public readonly ref struct ServerEvent
{
    private readonly sf_server_event raw;
    private readonly ReadOnlySpan<byte> text;

    internal unsafe ServerEvent(scoped in sf_server_event raw, Reusable<byte> roomForBytes, Reusable<byte> roomForText)
    {
        this.raw = raw;
        Bytes = roomForBytes.Copy(raw.bytes, raw.bytes_size);
        text = roomForText.Copy(raw.text, raw.text_size);
    }

    /// <summary>What happened, which says what else is set.</summary>
    public ServerEventKind Kind => (ServerEventKind)raw.kind;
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
    /// <summary>Where that entity was, or else the character's feet.</summary>
    public Vec3 Position => raw.position;
    /// <summary>None for a character that the server drives.</summary>
    public ClientId Client => (ClientId)raw.client;
    /// <summary>The effect that has an outcome, or that a hook applied.</summary>
    public EffectId Effect => (EffectId)raw.id;
    /// <summary>The tick on which the effect was given.</summary>
    public long AppliedOn => raw.applied_on;
    /// <summary>Whom a hit is for.</summary>
    public CharacterId Victim => (CharacterId)raw.victim;
}
