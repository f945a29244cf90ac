namespace Surefoot;

/// <summary>One player's connection to a match.</summary>
/// <remarks>
/// Each frame: receive what arrived, give input, advance, send the packets, handle the events, then draw.
/// A command returns false if it cannot be done just now, and <see cref="Library.LastError"/> says why.
/// </remarks>
public sealed unsafe class Client : NativeObject
{
    // What the native session calls, and so what must not be collected before it.
    private readonly object?[] kept = [];
    private readonly Reusable<byte> packetBytes = new(Packet.UsualRoom);
    private readonly Reusable<byte> eventBytes = new(Packet.UsualRoom);
    private readonly Reusable<byte> eventText = new(256);
    private readonly Reusable<CharacterPose> poses = new(16);
    private readonly Reusable<CharacterPose> rewound = new(16);
    private readonly Reusable<Entity> entities = new(64);
    private PilotTarget? steering;
    private World? world;

    /// <summary>With no level, the server names one. Disposing sends nothing: <see cref="Leave"/> first.</summary>
    public Client(Rules rules, Level? level = null, ClientOptions? options = null)
    {
        options ??= new();
        using var scratch = new Scratch();
        ObserverTarget target = new(options.Observer);
        kept = [rules, target, options.Recorder];
        sf_client_def def = options.ToDef(target, scratch.Copy(options.Hello.Span), scratch.Text(options.Token));
        sf_client made;
        Check(sf_client_create(Rules.HandleOf(rules), level != null ? Level.HandleOf(level) : default, &def, &made), level);
        Own((ulong)made);
    }

    internal Client(sf_client lent) => Borrow((ulong)lent);

    /// <summary>The client at present, and its totals.</summary>
    public ClientInfo Info
    {
        get
        {
            sf_client_info raw;
            Check(sf_client_get_info(Handle, &raw, sizeof(sf_client_info)));
            return new(raw);
        }
    }

    /// <summary>How the connection is doing.</summary>
    public LinkQuality Link
    {
        get
        {
            sf_link raw;
            Check(sf_client_link(Handle, &raw, sizeof(sf_link)));
            return new(raw);
        }
    }

    /// <summary>What is in force, with our class. It follows the client, and lasts as long.</summary>
    public World World => world ??= new(Info.World, this);

    private sf_client Handle => (sf_client)Id;

    /// <summary>Takes a packet from the transport. A bad one is counted and dropped.</summary>
    public void Receive(TimeSpan now, Packet packet)
    {
        fixed (byte* bytes = &Spans.Start(packet.Bytes))
        {
            sf_packet raw = packet.ToRaw(bytes);
            Check(sf_client_receive(Handle, Nanoseconds.From(now), &raw));
        }
    }

    /// <summary>Gives this frame's input. No press or release is lost.</summary>
    public void Input(TimeSpan now, Values input) =>
        Check(sf_client_input(Handle, Nanoseconds.From(now), input.Handle), input.Owner);

    /// <summary>Makes a one-shot request on the next move. One that is accepted gets exactly one outcome.</summary>
    public bool Request(RequestId request, Payload payload = default)
    {
        sf_action action = payload.ToAction();
        return AttemptIfTimely(sf_client_request(Handle, (int)request, action.bytes, action.size));
    }

    /// <summary>Takes each move from a pilot, and leaves after its last. Null switches back to input.</summary>
    public void SetPilot(Pilot? pilot)
    {
        using var scratch = new Scratch();
        PilotTarget target = new(pilot?.Steer, this);
        sf_pilot_def def = pilot?.ToDef(target, scratch.Text(pilot.Script)) ?? default;
        Check(sf_client_set_pilot(Handle, pilot != null ? &def : null), steering);
        steering = target;
    }

    /// <summary>Makes, predicts and sends the moves that are due, and fixes what the poses show.</summary>
    public void Advance(TimeSpan now) => Check(sf_client_advance(Handle, Nanoseconds.From(now)));

    /// <summary>Gives the next packet to send, if there is one.</summary>
    public bool TryPollPacket(out Packet packet)
    {
        sf_packet raw;
        int result = sf_client_poll_packet(Handle, &raw);
        packet = result == SF_OK ? new(raw, packetBytes) : default;
        return Check(result);
    }

    /// <summary>Gives the next event, if there is one.</summary>
    public bool TryPollEvent(out ClientEvent happened)
    {
        sf_client_event raw;
        int result = sf_client_poll_event(Handle, &raw, sizeof(sf_client_event));
        happened = result == SF_OK ? new(raw, eventBytes, eventText) : default;
        return Check(result);
    }

    /// <summary>Sends a reliable message of at most 16,384 bytes.</summary>
    public bool Send(ReadOnlySpan<byte> message)
    {
        fixed (byte* bytes = &Spans.Start(message))
        {
            return AttemptIfTimely(sf_client_send(Handle, bytes, message.Length));
        }
    }

    /// <summary>Answers <see cref="ClientEventKind.Level"/>. False too if it is not the server's level.</summary>
    public bool SetLevel(Level level)
    {
        // The server may have named another while this one was loading.
        int result = sf_client_set_level(Handle, Level.HandleOf(level));
        return AttemptIfTimely(result == SF_MISMATCH ? SF_NONE : result, level);
    }

    /// <summary>Continues the session over a new connection, within the server's grace period.</summary>
    public bool Reconnect(TimeSpan now, PeerId peer) =>
        AttemptIfTimely(sf_client_reconnect(Handle, Nanoseconds.From(now), (ulong)peer));

    /// <summary>Starts to leave. It is disconnected once the server has confirmed the last move.</summary>
    public void Leave() => Check(sf_client_leave(Handle));

    /// <summary>Writes our character's predicted state and its server fields. False if we have none.</summary>
    public bool Read(Values values) => Check(sf_client_read(Handle, values.Handle), values.Owner);

    /// <summary>The eye for this frame's camera. False if we have no character.</summary>
    public bool TryGetEye(out Eye eye)
    {
        sf_eye raw = default;
        bool found = Check(sf_client_eye(Handle, &raw, sizeof(sf_eye)));
        eye = new(raw);
        return found;
    }

    /// <summary>The poses to draw, ours first. They are lent until the next call.</summary>
    public Span<CharacterPose> GetPoses()
    {
        int result, count = 0;
        do
        {
            fixed (CharacterPose* items = poses.Items)
            {
                result = sf_client_poses(Handle, (sf_pose*)items, sizeof(sf_pose), poses.Items.Length, &count);
            }
        } while (poses.GrewFor(result, count));
        Check(result);
        return poses.First(count);
    }

    /// <summary>The entities to draw, ours first. They are lent until the next call.</summary>
    public Span<Entity> GetEntities()
    {
        int result, count = 0;
        do
        {
            fixed (Entity* items = entities.Items)
            {
                result = sf_client_entities(Handle, (sf_entity*)items, sizeof(sf_entity), entities.Items.Length, &count);
            }
        } while (entities.GrewFor(result, count));
        Check(result);
        return entities.First(count);
    }

    /// <summary>What <see cref="Server.Rewind"/> will give for this view. False if we cannot know that.</summary>
    public bool TryRewind(View view, out Span<CharacterPose> others)
    {
        int result, count = 0;
        do
        {
            fixed (CharacterPose* items = rewound.Items)
            {
                result = sf_client_rewind(Handle, &view.Raw, (sf_pose*)items, sizeof(sf_pose), rewound.Items.Length, &count);
            }
        } while (rewound.GrewFor(result, count));
        bool known = Check(result);
        others = rewound.First(count);
        return known;
    }

    private protected override int Destroy(ulong handle) => sf_client_destroy((sf_client)handle);
}
