namespace Surefoot;

/// <summary>A kind of ground: ice, mud or a belt.</summary>
public sealed class SurfaceDef(string name)
{
    /// <summary>What boxes, triangles and platforms call it.</summary>
    public string Name { get; } = name;
    /// <summary>Factors for tuning fields, by name, for a character that stands on it.</summary>
    public IDictionary<string, float> Scales { get; } = new Dictionary<string, float>();
    /// <summary>It carries a character at this velocity. Y must be 0.</summary>
    public Vec3 Carry { get; set; }
}

/// <summary>A region that is not solid: a box at any rotation, or the convex hull of some points.</summary>
public sealed class VolumeDef(string name)
{
    /// <summary>What the game knows it by.</summary>
    public string Name { get; } = name;
    /// <summary>Its place and size.</summary>
    public Box Box { get; set; }
    /// <summary>In place of the box's size, relative to its center.</summary>
    public ReadOnlyMemory<Vec3> Points { get; set; }
    /// <summary>In degrees. It is turned by roll, then pitch, then yaw.</summary>
    public float Yaw { get; set; }
    /// <summary>In degrees. See <see cref="Yaw"/> for the order of turning.</summary>
    public float Pitch { get; set; }
    /// <summary>In degrees. See <see cref="Yaw"/> for the order of turning.</summary>
    public float Roll { get; set; }
    /// <summary>A designer's notes, for the game to read.</summary>
    public IDictionary<string, string> Properties { get; } = new Dictionary<string, string>();
    /// <summary>Factors for tuning fields, by name, for a character inside it.</summary>
    public IDictionary<string, float> Scales { get; } = new Dictionary<string, float>();
    /// <summary>Entering sets the velocity to this.</summary>
    public Vec3? Launch { get; set; }
    /// <summary>Entering teleports to the marker of this name.</summary>
    public string? TeleportTo { get; set; }
    /// <summary>Entering is as falling out of the world.</summary>
    public bool Kill { get; set; }
    /// <summary>Pushing at it climbs.</summary>
    public bool Ladder { get; set; }
}

/// <summary>A box or a mesh that moves with the tick and the world fields. The first is body 1.</summary>
public sealed class PlatformDef
{
    /// <summary>Its center goes along these points and back.</summary>
    public ReadOnlyMemory<Vec3> Path { get; set; }
    /// <summary>The box's full size.</summary>
    public Vec3 Size { get; set; }
    /// <summary>In place of the box.</summary>
    public ReadOnlyMemory<Triangle> Triangles { get; set; }
    /// <summary>Seconds there and back. With 0 it stays at the first point.</summary>
    public float Period { get; set; }
    /// <summary>Degrees a second about Y.</summary>
    public float Spin { get; set; }
    /// <summary>The name of its surface.</summary>
    public string? Surface { get; set; }
    /// <summary>Names a world field of type long: it goes one way, on that tick.</summary>
    public string? StartField { get; set; }
    /// <summary>Names a world field of type bool: the path is taken from its end.</summary>
    public string? ReverseField { get; set; }
    /// <summary>Names a world field of type bool: the platform is not there.</summary>
    public string? OpenField { get; set; }
}

/// <summary>Whose names for a glTF scene's nodes are obeyed.</summary>
public enum Naming
{
    /// <summary>Names mean nothing.</summary>
    None = SF_NAMING_NONE,
    /// <summary>Suffixes such as -noimp.</summary>
    Godot = SF_NAMING_GODOT,
    /// <summary>Prefixes such as UCX_.</summary>
    Unreal = SF_NAMING_UNREAL,
}

/// <summary>An OBJ, glTF or GLB file, and how it is placed.</summary>
public sealed class MeshDef(string path)
{
    /// <summary>The file.</summary>
    public string Path { get; } = path;
    /// <summary>Metres in one of the file's units.</summary>
    public double Scale { get; set; } = 1;
    /// <summary>A further factor along each axis; -1 mirrors.</summary>
    public Vec3 Stretch { get; set; } = new(1, 1, 1);
    /// <summary>Where the file's origin goes.</summary>
    public Vec3 Offset { get; set; }
    /// <summary>The file's (x, y, z) becomes (x, z, -y).</summary>
    public bool ZUp { get; set; }
    /// <summary>Whose names for nodes are obeyed.</summary>
    public Naming Naming { get; set; }
}

/// <summary>What an ability asset holds.</summary>
public readonly struct Ability
{
    private readonly sf_ability raw;

    private Ability(sf_ability raw) => this.raw = raw;

    /// <summary>What a hit takes.</summary>
    public float Damage => raw.damage;
    /// <summary>In sixtieths of a second.</summary>
    public int HitStopFrames => raw.hit_stop_frames;

    /// <summary>Reads an asset.</summary>
    public static unsafe Ability Load(string path)
    {
        using var scratch = new Scratch();
        sf_ability raw;
        Errors.Check(sf_ability_load(scratch.Text(path), &raw, sizeof(sf_ability)));
        return new(raw);
    }
}
