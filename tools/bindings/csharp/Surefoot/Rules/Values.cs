namespace Surefoot;

/// <summary>Refers to the values of fields: a <see cref="ValueStore"/>'s, or some that are lent.</summary>
/// <remarks>
/// Lent values hold only some scopes, and are read-only unless it says otherwise. Using them after
/// their loan has ended throws. The default is no values.
/// </remarks>
public readonly unsafe struct Values
{
    [ThreadStatic] private static Reusable<int>? volumes;

    internal readonly sf_values Handle;
    internal readonly ValueStore? Owner;

    internal Values(sf_values handle, ValueStore? owner = null) => (Handle, Owner) = (handle, owner);

    /// <summary>Reads a field.</summary>
    public T Get<T>(Field<T> field) where T : unmanaged
    {
        T value = default;
        Check(field.Type switch
        {
            SF_TYPE_INT32 => sf_get_int32(Handle, field.Id, (int*)&value),
            SF_TYPE_INT64 => sf_get_int64(Handle, field.Id, (long*)&value),
            SF_TYPE_FLOAT => sf_get_float(Handle, field.Id, (float*)&value),
            SF_TYPE_VEC3 => sf_get_vec3(Handle, field.Id, (Vec3*)&value),
            _ => GetBool(field.Id, (bool*)&value),
        });
        return value;
    }

    /// <summary>Writes a field.</summary>
    public void Set<T>(Field<T> field, T value) where T : unmanaged => Check(field.Type switch
    {
        SF_TYPE_INT32 => sf_set_int32(Handle, field.Id, *(int*)&value),
        SF_TYPE_INT64 => sf_set_int64(Handle, field.Id, *(long*)&value),
        SF_TYPE_FLOAT => sf_set_float(Handle, field.Id, *(float*)&value),
        SF_TYPE_VEC3 => sf_set_vec3(Handle, field.Id, *(Vec3*)&value),
        _ => sf_set_bool(Handle, field.Id, *(bool*)&value ? 1 : 0),
    });

    /// <summary>Replaces one scope with a copy of another's.</summary>
    public void CopyFrom(Values source, Scope scope) =>
        Check(sf_values_copy(Handle, source.Handle, (int)scope), source.Owner);

    /// <summary>Whether every field of one scope has the same bits in both.</summary>
    public bool Matches(Values other, Scope scope)
    {
        int equal;
        Check(sf_values_equal(Handle, other.Handle, (int)scope, &equal), other.Owner);
        return equal != 0;
    }

    /// <summary>Moves the state to a spot, at rest, as a teleport. For <see cref="Server.Edit"/>.</summary>
    public void Teleport(Spot to) => Check(sf_values_teleport(Handle, &to));

    /// <summary>The state's capsule, under the tuning of the same values.</summary>
    public Capsule GetCapsule()
    {
        Capsule capsule;
        Check(sf_values_capsule(Handle, &capsule));
        return capsule;
    }

    /// <summary>The surface that the state's last move left it on. Zero in the air, or on plain ground.</summary>
    public int GetSurface()
    {
        int surface;
        Check(sf_values_surface(Handle, &surface));
        return surface;
    }

    /// <summary>The volumes that the state's last move left it in, lent until the next call.</summary>
    public Span<int> GetVolumes()
    {
        volumes ??= new(Step.MostVolumes);
        int count;
        fixed (int* items = volumes.Items) Check(sf_values_volumes(Handle, items, Step.MostVolumes, &count));
        return volumes.First(count);
    }

    /// <summary>Names the fields in which two states differ, with both values. Empty if there are none.</summary>
    public string Differences(Values other)
    {
        using var scratch = new Scratch();
        int count;
        Check(sf_values_differences(Handle, other.Handle, null, 0, &count));
        byte* text = scratch.Allocate<byte>(count);
        Check(sf_values_differences(Handle, other.Handle, text, count, &count), other.Owner);
        return Utf8.Read(text);
    }

    /// <summary>Writes every tuning field as an asset. On failure the old file is left alone.</summary>
    public void SaveTuning(string path)
    {
        using var scratch = new Scratch();
        Check(sf_tuning_save(scratch.Text(path), Handle));
    }

    private int GetBool(int field, bool* value)
    {
        int number = 0;
        int result = sf_get_bool(Handle, field, &number);
        *value = number != 0;
        return result;
    }

    private void Check(int result, ValueStore? alsoUsed = null)
    {
        GC.KeepAlive(Owner);
        GC.KeepAlive(alsoUsed);
        Errors.Check(result);
    }
}

/// <summary>Values of your own: every field but those of entities. Make them once, and reuse them.</summary>
/// <remarks>
/// A method that takes values uses only the scopes that it names. The tuning fields that were set or
/// loaded are a character's class, where a method takes <c>overrides</c>.
/// </remarks>
public sealed unsafe class ValueStore : NativeObject
{
    /// <summary>Each field starts at its initial value.</summary>
    public ValueStore(Rules rules)
    {
        sf_values made;
        Check(sf_values_create(Rules.HandleOf(rules), &made), rules);
        Own((ulong)made);
    }

    /// <summary>Refers to these values.</summary>
    public Values Values => new((sf_values)Id, this);

    /// <summary>Refers to these values; to none for null.</summary>
    public static implicit operator Values(ValueStore? store) => store?.Values ?? default;

    /// <summary>Reads a field.</summary>
    public T Get<T>(Field<T> field) where T : unmanaged => Values.Get(field);

    /// <summary>Writes a field.</summary>
    public void Set<T>(Field<T> field, T value) where T : unmanaged => Values.Set(field, value);

    /// <summary>Replaces the tuning with the initial tuning and an asset's fields over it.</summary>
    public void LoadTuning(string path)
    {
        using var scratch = new Scratch();
        Check(sf_tuning_load(scratch.Text(path), (sf_values)Id));
    }

    private protected override int Destroy(ulong handle) => sf_values_destroy((sf_values)handle);
}
