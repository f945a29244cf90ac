namespace Surefoot;

/// <summary>When an effect runs.</summary>
public enum Timing
{
    /// <summary>On the owner's next new move. It costs no correction.</summary>
    Predicted = SF_WHEN_PREDICTED,
    /// <summary>On the next move that the server runs. It costs one.</summary>
    Now = SF_WHEN_NOW,
}

/// <summary>One match. Each tick: receive what arrived, tick, handle the events, then send the packets.</summary>
/// <remarks>
/// A command returns false, or none, if it cannot be done just now: its client, character or entity is
/// gone, or a limit was reached. <see cref="Library.LastError"/> then says why. Other errors throw.
/// </remarks>
public sealed unsafe class Server : NativeObject
{
    // What the native session calls, and so what must not be collected before it.
    private readonly object?[] kept = [];
    private readonly Reusable<byte> packetBytes = new(Packet.UsualRoom);
    private readonly Reusable<byte> eventBytes = new(Packet.UsualRoom);
    private readonly Reusable<byte> eventText = new(256);
    private readonly Reusable<CharacterPose> rewound = new(16);
    private readonly Reusable<Entity> entities = new(64);
    private World? world;

    /// <summary>Makes a match. Disposing of it sends nothing: call <see cref="ShutDown"/> first.</summary>
    public Server(Rules rules, Level level, ServerOptions? options = null)
    {
        options ??= new();
        using var scratch = new Scratch();
        ObserverTarget target = new(options.Observer, options.Clock);
        kept = [rules, target, options.Recorder];
        sf_server_def def = options.ToDef(target, scratch.Text(options.Key), scratch.Text(options.Name));
        sf_server made;
        Check(sf_server_create(Rules.HandleOf(rules), Level.HandleOf(level), &def, &made), level, options);
        Own((ulong)made);
    }

    internal Server(sf_server lent) => Borrow((ulong)lent);

    /// <summary>The match at present, and its totals.</summary>
    public ServerInfo Info
    {
        get
        {
            sf_server_info raw;
            Check(sf_server_get_info(Handle, &raw, sizeof(sf_server_info)));
            return new(raw);
        }
    }

    /// <summary>What is in force. It follows the match, and lasts as long as the server.</summary>
    public World World => world ??= new(Info.World, this);

    private sf_server Handle => (sf_server)Id;

    /// <summary>Takes a packet from the transport. A bad one is counted and dropped.</summary>
    public void Receive(TimeSpan now, Packet packet)
    {
        fixed (byte* bytes = &Spans.Start(packet.Bytes))
        {
            sf_packet raw = packet.ToRaw(bytes);
            Check(sf_server_receive(Handle, Nanoseconds.From(now), &raw));
        }
    }

    /// <summary>Runs one tick if one is due. Call it until it returns false.</summary>
    public bool Tick(TimeSpan now) => Check(sf_server_tick(Handle, Nanoseconds.From(now)));

    /// <summary>Gives the next packet to send, if there is one.</summary>
    public bool TryPollPacket(out Packet packet)
    {
        sf_packet raw;
        int result = sf_server_poll_packet(Handle, &raw);
        packet = result == SF_OK ? new(raw, packetBytes) : default;
        return Check(result);
    }

    /// <summary>Gives the next event, if there is one.</summary>
    public bool TryPollEvent(out ServerEvent happened)
    {
        sf_server_event raw;
        int result = sf_server_poll_event(Handle, &raw, sizeof(sf_server_event));
        happened = result == SF_OK ? Keep(raw) : default;
        return Check(result);
    }

    /// <summary>Changes the name that tokens must have, for a server that learns it after starting.</summary>
    public void SetName(string name)
    {
        using var scratch = new Scratch();
        Check(sf_server_set_name(Handle, scratch.Text(name)));
    }

    /// <summary>Lets in a client that said hello.</summary>
    public bool Admit(ClientId client) => Attempt(sf_server_admit(Handle, (uint)client));

    /// <summary>Refuses or removes a client, telling it the reason.</summary>
    public bool Kick(ClientId client, string reason)
    {
        using var scratch = new Scratch();
        return Attempt(sf_server_kick(Handle, (uint)client, scratch.Reason(reason)));
    }

    /// <summary>Removes every client, telling each the reason, and refuses newcomers.</summary>
    public void ShutDown(string reason)
    {
        using var scratch = new Scratch();
        Check(sf_server_shut_down(Handle, scratch.Reason(reason)));
    }

    /// <summary>Sends a reliable message of at most 16,384 bytes.</summary>
    public bool Send(ClientId client, ReadOnlySpan<byte> message)
    {
        fixed (byte* bytes = &Spans.Start(message)) return Attempt(sf_server_send(Handle, (uint)client, bytes, message.Length));
    }

    /// <summary>How a client's connection is doing.</summary>
    public bool TryGetLink(ClientId client, out LinkQuality link)
    {
        sf_link raw = default;
        bool found = Attempt(sf_server_link(Handle, (uint)client, &raw, sizeof(sf_link)));
        link = new(raw);
        return found;
    }

    /// <summary>The client's character, or none.</summary>
    public CharacterId CharacterOf(ClientId client)
    {
        uint character;
        Check(sf_server_character(Handle, (uint)client, &character));
        return (CharacterId)character;
    }

    /// <summary>The character's owner; none if the server drives it or it is gone.</summary>
    public ClientId OwnerOf(CharacterId character)
    {
        uint client;
        Check(sf_server_owner(Handle, (uint)character, &client));
        return (ClientId)client;
    }

    /// <summary>Centers a spectator's view on a character; none stops following.</summary>
    public bool Watch(ClientId client, CharacterId character) =>
        Attempt(sf_server_watch(Handle, (uint)client, (uint)character));

    /// <summary>Stops or resumes sending a character to a client.</summary>
    public bool Hide(ClientId client, CharacterId character, bool hidden = true) =>
        Attempt(sf_server_hide(Handle, (uint)client, (uint)character, hidden ? 1 : 0));

    /// <summary>Adds a character. With no owner the server drives it.</summary>
    /// <param name="values">Its state and server fields: see <see cref="World.SpawnState"/>.</param>
    /// <param name="owner">A client that is ready.</param>
    /// <param name="overrides">Its class.</param>
    public CharacterId Spawn(Values values, ClientId owner = ClientId.None, ValueStore? overrides = null)
    {
        uint character;
        int result = sf_server_spawn(Handle, values.Handle, (uint)owner, ((Values)overrides).Handle, &character);
        // Its owner may be loading or leaving, but only the game can have given it a character already.
        if (result == SF_WRONG_STATE && CharacterOf(owner) != CharacterId.None) Check(result);
        return AttemptIfTimely(result, values.Owner, overrides) ? (CharacterId)character : CharacterId.None;
    }

    /// <summary>Removes a character.</summary>
    public bool Despawn(CharacterId character) => Attempt(sf_server_despawn(Handle, (uint)character));

    /// <summary>Writes a character's state, its server fields and the tuning of its last move.</summary>
    public bool Read(CharacterId character, Values values) =>
        Attempt(sf_server_read(Handle, (uint)character, values.Handle), values.Owner);

    /// <summary>The tick of its last move, which may trail the match's. Null if it is gone or has made none.</summary>
    public long? LastMove(CharacterId character)
    {
        long tick;
        return Check(sf_server_last_move(Handle, (uint)character, &tick)) ? tick : null;
    }

    /// <summary>Replaces a character's state, which costs its owner one correction.</summary>
    public bool Edit(CharacterId character, Values values) =>
        Attempt(sf_server_edit(Handle, (uint)character, values.Handle), values.Owner);

    /// <summary>Replaces a character's server fields, with no correction. Start from <see cref="Read"/>.</summary>
    public bool Set(CharacterId character, Values values) =>
        Attempt(sf_server_set(Handle, (uint)character, values.Handle), values.Owner);

    /// <summary>Sets the input of a character that has no owner, until the next call.</summary>
    public bool Drive(CharacterId character, Values input) =>
        Attempt(sf_server_drive(Handle, (uint)character, input.Handle), input.Owner);

    /// <summary>Makes a request on the next move of a character that has no owner.</summary>
    public bool Request(CharacterId character, RequestId request, Payload payload = default)
    {
        sf_action action = payload.ToAction();
        return Attempt(sf_server_request(Handle, (uint)character, (int)request, action.bytes, action.size));
    }

    /// <summary>Runs an effect once, on the same move at both ends.</summary>
    public bool Apply(CharacterId character, EffectId effect, Payload payload = default, Timing when = default)
    {
        sf_action action = payload.ToAction();
        return Attempt(sf_server_apply(Handle, (uint)character, (int)effect, action.bytes, action.size, (int)when));
    }

    /// <summary>Gives a character another class, or none. It travels as an effect does.</summary>
    public bool Retune(CharacterId character, ValueStore? overrides, Timing when = default) =>
        Attempt(sf_server_retune(Handle, (uint)character, ((Values)overrides).Handle, (int)when), overrides);

    /// <summary>The other characters as that player saw them; or with no view, everyone as they are now.</summary>
    /// <remarks>Call it while handling the view's event. The poses are lent until the next call.</remarks>
    public Span<CharacterPose> Rewind(View? view = null)
    {
        sf_view raw = view.GetValueOrDefault().Raw;
        int result, count = 0;
        do
        {
            fixed (CharacterPose* items = rewound.Items)
            {
                result = sf_server_rewind(Handle, view.HasValue ? &raw : null, (sf_pose*)items, sizeof(sf_pose),
                    rewound.Items.Length, &count);
            }
        } while (rewound.GrewFor(result, count));
        Check(result);
        return rewound.First(count);
    }

    /// <summary>Adds an entity of the server's own, which first runs on the next tick.</summary>
    public EntityId SpawnEntity(KindId kind, Vec3 position, Vec3 velocity = default)
    {
        ulong id;
        return Attempt(sf_server_spawn_entity(Handle, (int)kind, position, velocity, &id)) ? (EntityId)id : EntityId.None;
    }

    /// <summary>A copy of an entity, which may be changed for <see cref="EditEntity"/>.</summary>
    public bool TryGetEntity(EntityId id, out Entity entity)
    {
        sf_entity raw = default;
        bool found = Check(sf_server_entity(Handle, (ulong)id, &raw, sizeof(sf_entity)));
        entity = new(raw);
        return found;
    }

    /// <summary>Copies of all the entities, lent until the next call.</summary>
    public Span<Entity> GetEntities()
    {
        int result, count = 0;
        do
        {
            fixed (Entity* items = entities.Items)
            {
                result = sf_server_entities(Handle, (sf_entity*)items, sizeof(sf_entity), entities.Items.Length, &count);
            }
        } while (entities.GrewFor(result, count));
        Check(result);
        return entities.First(count);
    }

    /// <summary>Replaces an entity's position, velocity and fields, and its maker if it is the server's.</summary>
    /// <remarks>It costs one correction if a player predicts the entity.</remarks>
    public bool EditEntity(Entity entity) => Attempt(sf_server_edit_entity(Handle, (sf_entity*)&entity, sizeof(sf_entity)));

    /// <summary>Removes an entity. It costs one correction if a player predicts it.</summary>
    public bool RemoveEntity(EntityId id) => Attempt(sf_server_remove_entity(Handle, (ulong)id));

    /// <summary>Keeps the <see cref="ServerEventKind.Hit"/> that was polled last from becoming an effect.</summary>
    public void Veto() => Check(sf_server_veto(Handle));

    /// <summary>From a coming tick on, one world or tuning field has the value that it has in the values.</summary>
    /// <remarks>It costs no correction if the tick is a round trip or more away.</remarks>
    public bool Schedule<T>(long tick, Values values, Field<T> field) where T : unmanaged =>
        Attempt(sf_server_schedule(Handle, tick, values.Handle, field.Id), values.Owner);

    /// <summary>The same for all of the world fields, or all of the tuning.</summary>
    public bool Schedule(long tick, Values values, Scope scope) =>
        Attempt(sf_server_schedule_all(Handle, tick, values.Handle, (int)scope), values.Owner);

    /// <summary>From a coming tick on, a solid box stands in the level. Returns its body, or zero.</summary>
    public int AddBody(long tick, Box box, float yaw = 0, int surface = 0, uint tag = 0)
    {
        sf_body_def def;
        Check(sf_body_defaults(&def, sizeof(sf_body_def)));
        (def.box, def.yaw, def.surface, def.tag) = (box, yaw, surface, tag);
        int body;
        int result = sf_server_add_body(Handle, tick, &def, &body);
        return Check(result == SF_LIMIT ? SF_NONE : result) ? body : 0;
    }

    /// <summary>From a coming tick on, that box is gone.</summary>
    public bool RemoveBody(long tick, int body) => Attempt(sf_server_remove_body(Handle, tick, body));

    /// <summary>Changes the map. Characters, entities and bodies go. Each client is ready once it has the map.</summary>
    public void SetLevel(Level level) => Check(sf_server_set_level(Handle, Level.HandleOf(level)), level);

    internal ServerEvent Keep(scoped in sf_server_event raw) => new(raw, eventBytes, eventText);

    private protected override int Destroy(ulong handle) => sf_server_destroy((sf_server)handle);
}
