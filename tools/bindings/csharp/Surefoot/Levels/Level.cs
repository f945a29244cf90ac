namespace Surefoot;

/// <summary>The kinds of place in a level. Each kind's ids count from 1, in the order of adding.</summary>
public enum PlaceKind
{
    /// <summary>Where a character starts.</summary>
    Spawn = SF_PLACE_SPAWN,
    /// <summary>A named spot.</summary>
    Marker = SF_PLACE_MARKER,
    /// <summary>A kind of ground.</summary>
    Surface = SF_PLACE_SURFACE,
    /// <summary>A region that is not solid.</summary>
    Volume = SF_PLACE_VOLUME,
}

/// <summary>A spawn, a marker, a surface or a volume.</summary>
public readonly struct Place
{
    private readonly string? name;

    internal unsafe Place(in sf_place raw) => (name, Spot) = (Utf8.ReadName(raw.name), raw.spot);

    /// <summary>Empty for a spawn.</summary>
    public string Name => name ?? "";
    /// <summary>Of a spawn or a marker.</summary>
    public Spot Spot { get; }
}

/// <summary>A finished level. Any number of threads may read it.</summary>
public sealed unsafe class Level : NativeObject
{
    private readonly sf_level_info info;

    /// <summary>Builds a level. The rules supply the fields that its platforms and scales name.</summary>
    public Level(Rules rules, LevelBuilder builder)
    {
        sf_level made;
        Check(sf_level_create(Errors.NotNull(builder, nameof(builder)).Handle, Rules.HandleOf(rules), &made), builder, rules);
        Own((ulong)made);
        fixed (sf_level_info* to = &info) Check(sf_level_get_info(made, to, sizeof(sf_level_info)));
        Name = Utf8.Read(info.name);
    }

    /// <summary>What the server tells clients to load.</summary>
    public string Name { get; }
    /// <summary>Of all that affects movement. Both ends compare it.</summary>
    public ulong Hash => info.hash;
    /// <summary>Below this a character is out of the world.</summary>
    public float KillHeight => info.kill_height;
    /// <summary>The platforms are the bodies from 1 to this.</summary>
    public int PlatformCount => info.platform_count;

    private sf_level Handle => (sf_level)Id;

    /// <summary>How many places of a kind there are.</summary>
    public int Count(PlaceKind kind) => kind switch
    {
        PlaceKind.Spawn => info.spawn_count,
        PlaceKind.Marker => info.marker_count,
        PlaceKind.Surface => info.surface_count,
        PlaceKind.Volume => info.volume_count,
        _ => throw new ArgumentOutOfRangeException(nameof(kind)),
    };

    /// <summary>False if there is no such place.</summary>
    public bool TryGetPlace(PlaceKind kind, int id, out Place place)
    {
        sf_place raw;
        int result = sf_level_place(Handle, (int)kind, id, &raw, sizeof(sf_place));
        place = result == SF_OK ? new(raw) : default;
        return Check(result);
    }

    /// <summary>A property of a marker or a volume, or null if there is none.</summary>
    public string? GetProperty(PlaceKind kind, int id, string key)
    {
        using var scratch = new Scratch();
        byte* value;
        int result = sf_level_property(Handle, (int)kind, id, scratch.Text(key), &value);
        string? text = result == SF_OK ? Utf8.ReadName(value) : null;
        Check(result);
        return text;
    }

    /// <summary>For drawing: the fixed geometry, or a platform's about its own origin.</summary>
    public Triangle[] CopyTriangles(int body = 0)
    {
        int count;
        Check(sf_level_triangles(Handle, body, null, 0, &count));
        var triangles = new Triangle[count];
        fixed (Triangle* first = triangles) Check(sf_level_triangles(Handle, body, first, count, &count));
        return triangles;
    }

    internal static sf_level HandleOf(Level level) => Errors.NotNull(level, nameof(level)).Handle;

    private protected override int Destroy(ulong handle) => sf_level_destroy((sf_level)handle);
}
