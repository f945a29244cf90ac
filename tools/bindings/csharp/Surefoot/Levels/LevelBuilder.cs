namespace Surefoot;

/// <summary>A level that is being put together. Making the <see cref="Level"/> checks it.</summary>
public sealed unsafe class LevelBuilder : NativeObject
{
    /// <summary>Starts an empty level.</summary>
    public LevelBuilder(string name)
    {
        using var scratch = new Scratch();
        sf_builder made;
        Check(sf_builder_create(scratch.Text(name), &made));
        Own((ulong)made);
    }

    private LevelBuilder(sf_builder made) => Own((ulong)made);

    internal sf_builder Handle => (sf_builder)Id;

    /// <summary>Starts from the built-in course.</summary>
    public static LevelBuilder Course()
    {
        sf_builder made;
        Errors.Check(sf_builder_create_course(&made));
        return new(made);
    }

    /// <summary>Starts from a level asset.</summary>
    public static LevelBuilder Load(string path)
    {
        using var scratch = new Scratch();
        sf_builder made;
        Errors.Check(sf_builder_load(scratch.Text(path), &made));
        return new(made);
    }

    /// <summary>Writes a level asset that holds its triangles. On failure the old file is left alone.</summary>
    public void Save(string path)
    {
        using var scratch = new Scratch();
        Check(sf_builder_save(Handle, scratch.Text(path)));
    }

    /// <summary>Adds a solid box, which may name a surface.</summary>
    public void AddBox(Box box, string? surface = null)
    {
        using var scratch = new Scratch();
        Check(sf_builder_add_box(Handle, &box, scratch.Text(surface)));
    }

    /// <summary>Adds solid triangles, which may name a surface.</summary>
    public void AddTriangles(ReadOnlySpan<Triangle> triangles, string? surface = null)
    {
        using var scratch = new Scratch();
        fixed (Triangle* first = &Spans.Start(triangles))
        {
            Check(sf_builder_add_triangles(Handle, first, triangles.Length, scratch.Text(surface)));
        }
    }

    /// <summary>Adds a file's solid triangles, water, spawns, volumes and markers.</summary>
    /// <remarks>A material takes the surface of the same name, if that has been added.</remarks>
    public void AddMesh(MeshDef mesh)
    {
        if (mesh == null) throw new ArgumentNullException(nameof(mesh));
        using var scratch = new Scratch();
        sf_mesh_def def;
        Check(sf_mesh_defaults(&def, sizeof(sf_mesh_def)));
        def.path = scratch.Text(mesh.Path);
        def.scale = mesh.Scale;
        def.stretch = mesh.Stretch;
        def.offset = mesh.Offset;
        def.z_up = mesh.ZUp ? 1 : 0;
        def.naming = (int)mesh.Naming;
        Check(sf_builder_add_mesh(Handle, &def));
    }

    /// <summary>Adds a box of water.</summary>
    public void AddWater(Box box) => Check(sf_builder_add_water(Handle, &box));

    /// <summary>Adds a spawn point. A level that has none gets some on open floor.</summary>
    public void AddSpawn(Spot spot) => Check(sf_builder_add_spawn(Handle, &spot));

    /// <summary>Adds a named spot, for the game or for a volume that teleports.</summary>
    public void AddMarker(string name, Spot spot, IDictionary<string, string>? properties = null)
    {
        using var scratch = new Scratch();
        sf_property* copy = properties != null ? scratch.Copy(properties) : null;
        Check(sf_builder_add_marker(Handle, scratch.Text(name), &spot, copy, properties?.Count ?? 0));
    }

    /// <summary>Adds a kind of ground.</summary>
    public void AddSurface(SurfaceDef surface)
    {
        if (surface == null) throw new ArgumentNullException(nameof(surface));
        using var scratch = new Scratch();
        sf_surface_def def;
        Check(sf_surface_defaults(&def, sizeof(sf_surface_def)));
        def.name = scratch.Text(surface.Name);
        def.scales = scratch.Copy(surface.Scales);
        def.scale_count = surface.Scales.Count;
        def.carry = surface.Carry;
        Check(sf_builder_add_surface(Handle, &def));
    }

    /// <summary>Adds a region that is not solid.</summary>
    public void AddVolume(VolumeDef volume)
    {
        if (volume == null) throw new ArgumentNullException(nameof(volume));
        using var scratch = new Scratch();
        sf_volume_def def;
        Check(sf_volume_defaults(&def, sizeof(sf_volume_def)));
        def.name = scratch.Text(volume.Name);
        def.box = volume.Box;
        def.points = scratch.Copy(volume.Points.Span);
        def.point_count = volume.Points.Length;
        (def.yaw, def.pitch, def.roll) = (volume.Yaw, volume.Pitch, volume.Roll);
        def.properties = scratch.Copy(volume.Properties);
        def.property_count = volume.Properties.Count;
        def.scales = scratch.Copy(volume.Scales);
        def.scale_count = volume.Scales.Count;
        def.launch = volume.Launch ?? default;
        def.launches = volume.Launch.HasValue ? 1 : 0;
        def.teleport_to = scratch.Text(volume.TeleportTo);
        def.kill = volume.Kill ? 1 : 0;
        def.ladder = volume.Ladder ? 1 : 0;
        Check(sf_builder_add_volume(Handle, &def));
    }

    /// <summary>Adds a moving box or mesh.</summary>
    public void AddPlatform(PlatformDef platform)
    {
        if (platform == null) throw new ArgumentNullException(nameof(platform));
        using var scratch = new Scratch();
        sf_platform_def def;
        Check(sf_platform_defaults(&def, sizeof(sf_platform_def)));
        def.path = scratch.Copy(platform.Path.Span);
        def.path_count = platform.Path.Length;
        def.extent = platform.Size;
        def.triangles = scratch.Copy(platform.Triangles.Span);
        def.triangle_count = platform.Triangles.Length;
        def.period = platform.Period;
        def.spin = platform.Spin;
        def.surface = scratch.Text(platform.Surface);
        def.start_field = scratch.Text(platform.StartField);
        def.reverse_field = scratch.Text(platform.ReverseField);
        def.open_field = scratch.Text(platform.OpenField);
        Check(sf_builder_add_platform(Handle, &def));
    }

    /// <summary>Below this a character is out of the world. By default it is 50 m under the lowest point.</summary>
    public void SetKillHeight(float height) => Check(sf_builder_set_kill_height(Handle, height));

    private protected override int Destroy(ulong handle) => sf_builder_destroy((sf_builder)handle);
}
