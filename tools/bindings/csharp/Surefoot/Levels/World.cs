namespace Surefoot;

/// <summary>Rules, a level, and what is in force. Each session lends one; your own has no network.</summary>
public sealed unsafe class World : NativeObject
{
    // The session that lent it, or the rules whose hooks it runs.
    private readonly NativeObject source;
    private readonly Reusable<Body> bodies = new(16);

    /// <summary>Copies the tuning and the world fields of any values; with none, they are the initial ones.</summary>
    public World(Rules rules, Level level, Values values = default, int tickRate = 60)
    {
        source = rules;
        sf_world made;
        Check(sf_world_create(Rules.HandleOf(rules), Level.HandleOf(level), values.Handle, tickRate, &made),
            level, values.Owner);
        Own((ulong)made);
    }

    internal World(sf_world lent, NativeObject session)
    {
        source = session;
        Borrow((ulong)lent);
    }

    private sf_world Handle => (sf_world)Id;

    /// <summary>Writes the tuning and the world fields that are in force.</summary>
    public void Read(Values values) => Check(sf_world_read(Handle, values.Handle), values.Owner);

    /// <summary>Writes a new character's state. Within a step of a floor it is at rest on it.</summary>
    public void SpawnState(Values values, Spot spot, long tick = 0) =>
        Check(sf_world_spawn_state(Handle, &spot, tick, values.Handle), values.Owner);

    /// <summary>Runs one move on the state of the values, with their input rounded as for the wire.</summary>
    /// <remarks>No hook can spawn an entity here, or see another character.</remarks>
    public MoveResult Step(Values values, long tick, ReadOnlySpan<Request> requests = default,
        ReadOnlySpan<Effect> effects = default)
    {
        MoveResult result;
        fixed (Request* firstRequest = &Spans.Start(requests))
        fixed (Effect* firstEffect = &Spans.Start(effects))
        {
            sf_move_def move;
            Check(sf_move_defaults(&move, sizeof(sf_move_def)));
            move.tick = tick;
            move.requests = (sf_action*)firstRequest;
            move.request_count = requests.Length;
            move.effects = (sf_action*)firstEffect;
            move.effect_count = effects.Length;
            Check(sf_world_step(Handle, values.Handle, &move, (sf_move_result*)&result, sizeof(sf_move_result)),
                values.Owner, source);
        }
        return result;
    }

    /// <summary>Runs a pilot on the state of the values, from tick 1 until its last move or the limit.</summary>
    public void Simulate(Values values, Pilot pilot, long maxTicks, Action<Change>? observer = null)
    {
        if (pilot == null) throw new ArgumentNullException(nameof(pilot));
        using var scratch = new Scratch();
        PilotTarget steering = new(pilot.Steer);
        ObserverTarget observing = new(observer);
        sf_pilot_def def = pilot.ToDef(steering, scratch.Text(pilot.Script));
        Check(sf_world_simulate(Handle, values.Handle, &def, maxTicks, observing.ObserverFunction, observing.User),
            values.Owner, observing);
        GC.KeepAlive(steering);
    }

    /// <summary>Shoots along a unit vector, at the poses' capsules and the level at a tick. True if it hit.</summary>
    public bool Raycast(long tick, Vec3 origin, Vec3 direction, float range, ReadOnlySpan<CharacterPose> poses,
        out RayHit hit, CharacterId ignore = CharacterId.None)
    {
        sf_ray ray = new() { origin = origin, direction = direction, range = range, ignore = (uint)ignore };
        sf_ray_hit raw = default;
        fixed (CharacterPose* first = &Spans.Start(poses))
        {
            bool found = Check(sf_world_raycast(Handle, tick, &ray, (sf_pose*)first, sizeof(sf_pose), poses.Length,
                &raw, sizeof(sf_ray_hit)));
            hit = new(raw);
            return found;
        }
    }

    /// <summary>Where a platform is at a tick. False if there is no such platform, or it is open.</summary>
    public bool TryGetPlatform(long tick, int body, out Spot spot)
    {
        spot = default;
        fixed (Spot* to = &spot) return Check(sf_world_platform(Handle, tick, body, to));
    }

    /// <summary>The added bodies that stand at a tick, in no order. They are lent until the next call.</summary>
    public Span<Body> GetBodies(long tick)
    {
        int result, count = 0;
        do
        {
            fixed (Body* items = bodies.Items)
            {
                result = sf_world_bodies(Handle, tick, (sf_body*)items, sizeof(sf_body), bodies.Items.Length, &count);
            }
        } while (bodies.GrewFor(result, count));
        Check(result);
        return bodies.First(count);
    }

    private protected override int Destroy(ulong handle) => sf_world_destroy((sf_world)handle);
}

/// <summary>What a move gives besides the new state.</summary>
public readonly unsafe struct MoveResult
{
    private readonly sf_move_result raw;

    internal MoveResult(in sf_move_result raw) => this.raw = raw;

    /// <summary>Where the character ended, and its size.</summary>
    public Capsule Capsule => raw.capsule;
    /// <summary>A hook left a number that is not finite, or the like, so the move did not count.</summary>
    public bool Refused => raw.refused != 0;
    /// <summary>How many events it emitted.</summary>
    public int EventCount => raw.event_count;

    /// <summary>One of its events.</summary>
    public StepEvent GetEvent(int index)
    {
        fixed (sf_move_result* result = &raw) return new Span<StepEvent>(&result->events, EventCount)[index];
    }

    /// <summary>Whether the move's request at this index was granted.</summary>
    public bool Granted(int index)
    {
        fixed (sf_move_result* result = &raw) return new Span<int>(result->granted, SF_MAX_MOVE_REQUESTS)[index] != 0;
    }
}

/// <summary>What a shot hit.</summary>
public readonly struct RayHit
{
    private readonly sf_ray_hit raw;

    internal RayHit(in sf_ray_hit raw) => this.raw = raw;

    /// <summary>None if it hit the level.</summary>
    public CharacterId Character => (CharacterId)raw.character;
    /// <summary>In metres from the origin.</summary>
    public float Distance => raw.distance;
    /// <summary>The contact, in the world.</summary>
    public Vec3 Point => raw.point;
    /// <summary>The platform or added body that was hit, or zero.</summary>
    public int Body => raw.body;
    /// <summary>What the level is made of there.</summary>
    public int Surface => raw.surface;
}

/// <summary>An upright, solid box that was added in play.</summary>
public readonly struct Body
{
    private readonly sf_body raw;

    internal Body(in sf_body raw) => this.raw = raw;

    /// <summary>Its number among the bodies.</summary>
    public int Id => raw.id;
    /// <summary>Its place and size.</summary>
    public Box Box => raw.box;
    /// <summary>In degrees.</summary>
    public float Yaw => raw.yaw;
    /// <summary>One of the level's surfaces, or zero.</summary>
    public int Surface => raw.surface;
    /// <summary>For the game, such as which model to draw.</summary>
    public uint Tag => raw.tag;
}
