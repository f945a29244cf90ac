namespace Surefoot;

/// <summary>Called once for each new move, and never for a replay. If it throws, the move is the last.</summary>
public delegate void Steer(Command command);

/// <summary>Input that is asked for move by move. A script or the roaming bot goes first, then your code.</summary>
public sealed class Pilot
{
    /// <summary>A bot that roams any level through every built-in mode.</summary>
    public bool Roam { get; set; }
    /// <summary>The same seed gives the same roaming.</summary>
    public ulong Seed { get; set; }
    /// <summary>In place of roaming: timed lines such as "0.5 press sprint".</summary>
    public string? Script { get; set; }
    /// <summary>Your code, which may change each move.</summary>
    public Steer? Steer { get; set; }

    internal unsafe sf_pilot_def ToDef(PilotTarget target, byte* script)
    {
        sf_pilot_def def;
        Errors.Check(sf_pilot_defaults(&def, sizeof(sf_pilot_def)));
        def.roam = Roam ? 1 : 0;
        def.seed = Seed;
        def.script = script;
        def.steer = target.Steer != null ? Callbacks.Steer : default;
        def.user = target.User;
        return def;
    }
}

/// <summary>One move that a pilot is making.</summary>
public readonly unsafe ref struct Command
{
    private readonly sf_command* raw;

    internal Command(sf_command* raw, Client? client)
    {
        this.raw = raw;
        Client = client;
    }

    /// <summary>The move's tick.</summary>
    public long Tick => raw->tick;
    /// <summary>The pilot's. In a soak each bot has its own.</summary>
    public ulong Seed => raw->seed;
    /// <summary>Its client, if any. The pilot may read from it, and send messages.</summary>
    public Client? Client { get; }
    /// <summary>The input, to change; and the state before the move, the tuning and the world fields.</summary>
    public Values Values => new(raw->values);
    /// <summary>The requests that the move has so far.</summary>
    public Span<Request> Requests => new(&raw->requests, raw->request_count);
    /// <summary>Set it to end with this move.</summary>
    public bool Last { get => raw->last != 0; set => raw->last = value ? 1 : 0; }

    /// <summary>Adds a request. False if the move has four already.</summary>
    public bool Request(RequestId request, Payload payload = default)
    {
        if (raw->request_count == SF_MAX_MOVE_REQUESTS) return false;
        (&raw->requests)[raw->request_count++] = payload.ToAction((int)request);
        return true;
    }

    /// <summary>Takes back the move's requests, a script's or a bot's too.</summary>
    public void ClearRequests() => raw->request_count = 0;
}
