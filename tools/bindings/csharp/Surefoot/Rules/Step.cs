using static Surefoot.Errors;

namespace Surefoot;

/// <summary>A character's move in progress, lent to a hook.</summary>
public readonly unsafe ref struct Step
{
    internal const int MostVolumes = 8;

    [ThreadStatic] private static Reusable<StepEvent>? events;
    [ThreadStatic] private static Reusable<int>? volumes;

    private readonly sf_step handle;
    private readonly sf_values values;

    internal Step(sf_step handle, sf_values values)
    {
        this.handle = handle;
        this.values = values;
    }

    /// <summary>The state and this move's tuning, to change; and the input and the world fields.</summary>
    public Values Values => new(values);
    /// <summary>The tick that is being run.</summary>
    public long Tick => Info.tick;
    /// <summary>Ticks a second.</summary>
    public int TickRate => Info.tick_rate;
    /// <summary>Seconds: the substep in a mode's run hook, and the whole tick in any other.</summary>
    public float DeltaTime => Info.dt;
    /// <summary>The present mode.</summary>
    public ModeId Mode => (ModeId)Info.mode;
    /// <summary>In an enter hook, the mode that has just ended.</summary>
    public ModeId PreviousMode => (ModeId)Info.previous_mode;
    /// <summary>Whether the mode is one on a floor.</summary>
    public bool Grounded => Info.grounded != 0;
    /// <summary>Where the character is, and its size.</summary>
    public Capsule Capsule => Info.capsule;
    /// <summary>What the character stands on. Zero in the air, or on plain ground.</summary>
    public int Surface => Info.surface;

    /// <summary>The stick, turned by yaw: horizontal, and at most 1 long.</summary>
    /// <remarks>Setting it lasts for the rest of a mode's substep, or of the move in any other hook.</remarks>
    public Vec3 Stick
    {
        get => Info.stick;
        set => Check(sf_step_set_stick(handle, value));
    }

    /// <summary>Of a request or an effect. A request's comes from the client: check it.</summary>
    public Payload Payload
    {
        get
        {
            sf_step_info info = Info;
            return new(new ReadOnlySpan<byte>(info.payload, info.payload_size));
        }
    }

    private sf_step_info Info => StepCalls.Info(handle);

    /// <summary>Whether a button is down.</summary>
    public bool Held(Buttons button)
    {
        int held;
        Check(sf_step_button(handle, (int)button, &held, null));
        return held != 0;
    }

    /// <summary>Whether a button went down on this move.</summary>
    public bool Pressed(Buttons button)
    {
        int pressed;
        Check(sf_step_button(handle, (int)button, null, &pressed));
        return pressed != 0;
    }

    /// <summary>For the rest of this move the button is neither held nor pressed.</summary>
    public void Ignore(Buttons button) => Check(sf_step_ignore(handle, (int)button));

    /// <summary>Runs the old mode's exit hook, then the new one's enter hook.</summary>
    public void SetMode(ModeId mode) => Check(sf_step_set_mode(handle, (int)mode));

    /// <summary>In a hook that replaces a built-in one: runs that one.</summary>
    public void RunBuiltin() => Check(sf_step_run_builtin(handle));

    /// <summary>In a request's or an effect's hook: undoes whatever the hook did.</summary>
    public void Refuse() => Check(sf_step_refuse(handle));

    /// <summary>In a run hook: one substep along the floor. It may hand over to falling or swimming.</summary>
    public void MoveOnGround(float speed, float friction, float braking) =>
        Check(sf_step_move_on_ground(handle, speed, friction, braking));

    /// <summary>In a run hook: one substep under gravity. It may hand over to walking or swimming.</summary>
    public void MoveInAir() => Check(sf_step_move_in_air(handle));

    /// <summary>Moves, sliding along what is in the way, and leaves velocity alone. True if it hit.</summary>
    public bool MoveBy(Vec3 delta, out Hit hit)
    {
        sf_hit raw = default;
        bool found = Check(sf_step_move_by(handle, delta, &raw, sizeof(sf_hit)));
        hit = new(raw);
        return found;
    }

    /// <summary>Sweeps any capsule through the level, passing through one body. True if it hit.</summary>
    public bool Sweep(Capsule capsule, Vec3 delta, out Hit hit, int ignoreBody = 0)
    {
        sf_hit raw = default;
        bool found = Check(sf_step_sweep(handle, &capsule, delta, ignoreBody, &raw, sizeof(sf_hit)));
        hit = new(raw);
        return found;
    }

    /// <summary>Casts a ray through the level. True if it hit.</summary>
    public bool Raycast(Vec3 origin, Vec3 delta, out Hit hit)
    {
        sf_hit raw = default;
        bool found = Check(sf_step_raycast(handle, origin, delta, &raw, sizeof(sf_hit)));
        hit = new(raw);
        return found;
    }

    /// <summary>Whether the capsule overlaps nothing.</summary>
    public bool Fits(Capsule capsule)
    {
        int fits;
        Check(sf_step_fits(handle, &capsule, &fits));
        return fits != 0;
    }

    /// <summary>The normal of the floor under the character, or zero if there is none.</summary>
    public Vec3 FloorNormal()
    {
        Vec3 normal;
        Check(sf_step_floor_normal(handle, &normal));
        return normal;
    }

    /// <summary>Jumps from any mode, at this upward speed.</summary>
    public void Jump(float speed) => Check(sf_step_jump(handle, speed));

    /// <summary>Puts the character at a spot, at rest.</summary>
    public void Teleport(Spot to) => Check(sf_step_teleport(handle, &to));

    /// <summary>The events that this move has emitted so far, lent until the next call.</summary>
    public Span<StepEvent> GetEvents()
    {
        events ??= new(SF_MAX_MOVE_EVENTS);
        int count;
        fixed (StepEvent* items = events.Items) Check(sf_step_events(handle, (sf_action*)items, SF_MAX_MOVE_EVENTS, &count));
        return events.First(count);
    }

    /// <summary>The volumes that the character is in, lent until the next call.</summary>
    public Span<int> GetVolumes()
    {
        volumes ??= new(MostVolumes);
        int count;
        fixed (int* items = volumes.Items) Check(sf_step_volumes(handle, items, MostVolumes, &count));
        return volumes.First(count);
    }

    /// <summary>As <see cref="Level.TryGetPlace"/>. A hook sees no spawns.</summary>
    public bool TryGetPlace(PlaceKind kind, int id, out Place place)
    {
        sf_place raw;
        bool found = Check(sf_step_place(handle, (int)kind, id, &raw, sizeof(sf_place)));
        place = found ? new(raw) : default;
        return found;
    }

    /// <summary>A property of a marker or a volume, or null if there is none.</summary>
    public string? GetProperty(PlaceKind kind, int id, string key)
    {
        using var scratch = new Scratch();
        byte* value;
        return Check(sf_step_property(handle, (int)kind, id, scratch.Text(key), &value)) ? Utf8.ReadName(value) : null;
    }

    /// <summary>One of the character's entities, from index 0 for the oldest. False past the last.</summary>
    public bool TryGetEntity(int index, out Entity entity)
    {
        sf_entity raw = default;
        bool found = Check(sf_step_entity_at(handle, index, &raw, sizeof(sf_entity)));
        entity = new(raw);
        return found;
    }

    /// <summary>Tells the game at both ends that something happened.</summary>
    public void Emit(EventId id, Payload payload = default) => StepCalls.Emit(handle, id, payload);

    /// <summary>Spawns an entity for this character. False if it has 32, or a number is bad.</summary>
    /// <remarks>The new entity's fields are lent, to fill in, until the next spawn.</remarks>
    public bool Spawn(KindId kind, Vec3 position, Vec3 velocity, out Values fields) =>
        StepCalls.Spawn(handle, kind, position, velocity, out fields);

    /// <summary>Counts the other characters near a point, as the player saw them. See <c>GetOther</c>.</summary>
    public int OthersWithin(Vec3 point, float radius) => StepCalls.OthersWithin(handle, point, radius);

    /// <summary>One of those that <c>OthersWithin</c> counted, from index 0 for the nearest.</summary>
    public CharacterPose GetOther(int index) => StepCalls.GetOther(handle, index);

    /// <summary>Casts a ray, or a ball if it has a radius, at the level and at others. True if it hit.</summary>
    public bool Trace(Vec3 origin, Vec3 delta, out Impact impact, float radius = 0, Against against = default) =>
        StepCalls.Trace(handle, origin, delta, radius, against, out impact);

    /// <summary>Asks the server to give another character an effect: see <see cref="ServerEventKind.Hit"/>.</summary>
    public void Apply(CharacterId victim, EffectId effect, Payload payload = default) =>
        StepCalls.Apply(handle, victim, effect, payload);
}

/// <summary>The first thing that a sweep or a ray meets in the level.</summary>
public readonly struct Hit
{
    private readonly sf_hit raw;

    internal Hit(in sf_hit raw) => this.raw = raw;

    /// <summary>The share of the way that is free, 0 to 1.</summary>
    public float Fraction => raw.fraction;
    /// <summary>The contact, relative to the starting feet or the ray's origin.</summary>
    public Vec3 Point => raw.point;
    /// <summary>A unit vector from the contact towards the capsule's axis.</summary>
    public Vec3 Normal => raw.normal;
    /// <summary>Of the faces that meet there, the one that points most upward.</summary>
    public Vec3 FaceNormal => raw.face_normal;
    /// <summary>The platform or added body that was hit, or zero.</summary>
    public int Body => raw.body;
    /// <summary>What the level is made of there.</summary>
    public int Surface => raw.surface;
}
