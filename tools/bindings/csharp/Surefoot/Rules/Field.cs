namespace Surefoot;

/// <summary>Whom a field belongs to.</summary>
public enum Scope
{
    /// <summary>One character. Predicted, compared and corrected.</summary>
    State = SF_SCOPE_STATE,
    /// <summary>One move. Sent from client to server.</summary>
    Input = SF_SCOPE_INPUT,
    /// <summary>The match's settings. Each move gets a copy that hooks may change.</summary>
    Tuning = SF_SCOPE_TUNING,
    /// <summary>The match's doors and switches.</summary>
    World = SF_SCOPE_WORLD,
    /// <summary>One character, written by the server alone. Hooks cannot read it.</summary>
    Server = SF_SCOPE_SERVER,
    /// <summary>One entity. Each kind has fields of its own.</summary>
    Entity = SF_SCOPE_ENTITY,
}

/// <summary>What is special about a field.</summary>
[Flags]
public enum FieldTraits
{
    /// <summary>Nothing.</summary>
    None = 0,
    /// <summary>State, server and entity fields: other players get the value.</summary>
    Shown = 1,
    /// <summary>A shown float or vector: they see it blended between snapshots.</summary>
    Blended = 2,
    /// <summary>Input: it returns to its initial value for a silent player.</summary>
    ReleaseWhenFilled = 4,
}

/// <summary>Names a field, in any rules that were declared alike.</summary>
/// <typeparam name="T">bool, int, long, float, <see cref="Vec3"/>, or an enum of int or long.</typeparam>
public readonly struct Field<T> where T : unmanaged
{
    internal readonly int Type;
    private readonly int id;

    internal Field(int id) => (this.id, Type) = (id, FieldTypes.Of(typeof(T)));

    internal int Id => id != 0 ? id : throw Unassigned();

    private static SurefootException Unassigned() => new(ErrorCode.InvalidHandle,
        $"The Field<{typeof(T).Name}> was never assigned: get it from Rules.AddField or Rules.FindField.");
}

/// <summary>The built-in state and input. Find tuning by name, with <c>Rules.FindField</c>.</summary>
public static class Fields
{
    /// <summary>State: where the feet are.</summary>
    public static Field<Vec3> Position { get; } = new(SF_FIELD_POSITION);
    /// <summary>State: in m/s, relative to the base.</summary>
    public static Field<Vec3> Velocity { get; } = new(SF_FIELD_VELOCITY);
    /// <summary>State. Hooks change it with <see cref="Step.SetMode"/>.</summary>
    public static Field<ModeId> Mode { get; } = new(SF_FIELD_MODE);
    /// <summary>State: how tall the capsule is.</summary>
    public static Field<Stance> Stance { get; } = new(SF_FIELD_STANCE);
    /// <summary>State: whether the character wants to be low.</summary>
    public static Field<bool> CrouchWish { get; } = new(SF_FIELD_CROUCH_WISH);
    /// <summary>State: what the last move held.</summary>
    public static Field<Buttons> LastButtons { get; } = new(SF_FIELD_LAST_BUTTONS);
    /// <summary>State: the body that it stands on.</summary>
    public static Field<int> Base { get; } = new(SF_FIELD_BASE);
    /// <summary>State: where it returns after falling out of the world.</summary>
    public static Field<Vec3> SpawnPoint { get; } = new(SF_FIELD_SPAWN_POINT);
    /// <summary>State: the facing that it gets there.</summary>
    public static Field<float> SpawnYaw { get; } = new(SF_FIELD_SPAWN_YAW);
    /// <summary>State: counts teleports.</summary>
    public static Field<int> Teleports { get; } = new(SF_FIELD_TELEPORTS);
    /// <summary>State: of the last move, spawn or teleport.</summary>
    public static Field<float> FacingYaw { get; } = new(SF_FIELD_FACING_YAW);
    /// <summary>State: of the last move.</summary>
    public static Field<float> FacingPitch { get; } = new(SF_FIELD_FACING_PITCH);
    /// <summary>Input: the stick along the view, -1 to 1.</summary>
    public static Field<float> Forward { get; } = new(SF_FIELD_FORWARD);
    /// <summary>Input: the stick across the view, -1 to 1.</summary>
    public static Field<float> Right { get; } = new(SF_FIELD_RIGHT);
    /// <summary>Input: any finite angle.</summary>
    public static Field<float> Yaw { get; } = new(SF_FIELD_YAW);
    /// <summary>Input: -90 to 90.</summary>
    public static Field<float> Pitch { get; } = new(SF_FIELD_PITCH);
    /// <summary>Input: those that are down.</summary>
    public static Field<Buttons> Buttons { get; } = new(SF_FIELD_BUTTONS);
}

/// <summary>A declared field, for a tool that lists them.</summary>
public sealed class FieldDescription
{
    internal unsafe FieldDescription(in sf_field_info raw) =>
        (Name, Type, Min, Max, Shown) = (Utf8.Read(raw.name), FieldTypes.All[raw.type], raw.min, raw.max, raw.shown != 0);

    /// <summary>Its name, which is unique in its scope or kind.</summary>
    public string Name { get; }
    /// <summary>bool, int, long, float or <see cref="Vec3"/>.</summary>
    public Type Type { get; }
    /// <summary>The bottom of its range.</summary>
    public double Min { get; }
    /// <summary>The top of its range.</summary>
    public double Max { get; }
    /// <summary>Whether other players get the value.</summary>
    public bool Shown { get; }
}

internal static class FieldTypes
{
    /// <summary>In the order of the library's numbers.</summary>
    public static readonly Type[] All = [typeof(bool), typeof(int), typeof(long), typeof(float), typeof(Vec3)];

    public static int Of(Type type)
    {
        int found = Array.IndexOf(All, type.IsEnum ? Enum.GetUnderlyingType(type) : type);
        return found >= 0 ? found : throw new SurefootException(ErrorCode.WrongType,
            $"A field is a bool, int, long, float, Vec3, or an enum of int or long; not a {type.Name}.");
    }
}
