using static Surefoot.Errors;

namespace Surefoot;

/// <summary>An entity's tick in progress, lent to its hook.</summary>
public readonly unsafe ref struct EntityStep
{
    private readonly sf_step handle;
    private readonly sf_values values;

    internal EntityStep(sf_step handle, sf_values values)
    {
        this.handle = handle;
        this.values = values;
    }

    /// <summary>Its fields and any owner's state, to change; and the tuning and the world fields.</summary>
    /// <remarks><see cref="Fields.Position"/> is the owner's, so check <see cref="HasOwner"/> first.</remarks>
    public Values Values => new(values);
    /// <summary>The tick that is being run.</summary>
    public long Tick => StepCalls.Info(handle).tick;
    /// <summary>Ticks a second.</summary>
    public int TickRate => StepCalls.Info(handle).tick_rate;
    /// <summary>The tick's length in seconds.</summary>
    public float DeltaTime => StepCalls.Info(handle).dt;
    /// <summary>False for the server's entities, as those become whose owner is gone.</summary>
    public bool HasOwner => StepCalls.Info(handle).has_owner != 0;

    /// <summary>A copy of the entity as it now is.</summary>
    public Entity Entity
    {
        get
        {
            sf_entity raw;
            Check(sf_step_entity(handle, &raw, sizeof(sf_entity)));
            return new(raw);
        }
    }

    /// <summary>Where it is. Setting this goes through anything.</summary>
    public Vec3 Position
    {
        get => Entity.Position;
        set => Check(sf_step_set_position(handle, value));
    }

    /// <summary>In m/s. Only the hook changes it: add gravity here.</summary>
    public Vec3 Velocity
    {
        get => Entity.Velocity;
        set => Check(sf_step_set_velocity(handle, value));
    }

    /// <summary>Moves it as a ball for one tick, and stops short of anything but its maker. True if it hit.</summary>
    public bool Move(out Impact impact, float radius = 0, Against against = default)
    {
        sf_impact raw = default;
        bool found = Check(sf_step_move_entity(handle, radius, (int)against, &raw, sizeof(sf_impact)));
        impact = StepCalls.Describe(handle, raw);
        return found;
    }

    /// <summary>Runs an effect on its owner at once. False if it has none, or the effect was refused.</summary>
    public bool ApplyToOwner(EffectId effect, Payload payload = default)
    {
        sf_action action = payload.ToAction();
        return Check(sf_step_apply_to_owner(handle, (int)effect, action.bytes, action.size));
    }

    /// <summary>Removes it when the hook ends.</summary>
    public void Remove() => Check(sf_step_remove(handle));

    /// <summary>Tells the game at both ends that something happened.</summary>
    public void Emit(EventId id, Payload payload = default) => StepCalls.Emit(handle, id, payload);

    /// <summary>Spawns an entity for the same owner. False if that has 32, or a number is bad.</summary>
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

/// <summary>A copy of a small thing that a hook runs each tick, such as a rocket.</summary>
public struct Entity
{
    private sf_entity raw;

    internal Entity(in sf_entity raw) => this.raw = raw;

    /// <summary>Which one it is.</summary>
    public readonly EntityId Id => (EntityId)raw.id;
    /// <summary>What it is.</summary>
    public readonly KindId Kind => (KindId)raw.kind;
    /// <summary>How many ticks it has run.</summary>
    public readonly int Age => raw.age;
    /// <summary>Its fields, lent until the method that gave it is next called.</summary>
    public readonly Values Values => new(raw.values);
    /// <summary>The character that spawned it, who may be gone; or none.</summary>
    public CharacterId Maker { readonly get => (CharacterId)raw.maker; set => raw.maker = (uint)value; }
    /// <summary>Its center.</summary>
    public Vec3 Position { readonly get => raw.position; set => raw.position = value; }
    /// <summary>In m/s.</summary>
    public Vec3 Velocity { readonly get => raw.velocity; set => raw.velocity = value; }
}

/// <summary>What can stop a trace or a moving entity.</summary>
public enum Against
{
    /// <summary>The level and the other characters.</summary>
    Everything = SF_AGAINST_EVERYTHING,
    /// <summary>The level alone, with its platforms and added bodies.</summary>
    Level = SF_AGAINST_LEVEL,
}

/// <summary>The first thing that a trace or a moving entity meets.</summary>
public readonly struct Impact
{
    private readonly sf_impact raw;
    private readonly sf_pose other;

    internal Impact(in sf_impact raw, in sf_pose other) => (this.raw, this.other) = (raw, other);

    /// <summary>The share of the way that was free, 0 to 1.</summary>
    public float Fraction => raw.fraction;
    /// <summary>The contact, in the world.</summary>
    public Vec3 Point => raw.point;
    /// <summary>A unit vector out of what was hit.</summary>
    public Vec3 Normal => raw.normal;
    /// <summary>The character that was hit, or null for the level.</summary>
    public CharacterPose? Other => raw.character != 0 ? new CharacterPose(other) : null;
    /// <summary>The platform or added body that was hit, or zero.</summary>
    public int Body => raw.body;
    /// <summary>What the level is made of there.</summary>
    public int Surface => raw.surface;
}
