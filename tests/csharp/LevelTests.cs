using System.IO;

namespace Surefoot.Tests;

internal static class LevelTests
{
    public static void ALevelKeepsItsPlacesThroughAFile()
    {
        using Rules rules = new();
        using LevelBuilder builder = Yard.GroundBuilder();
        builder.AddSurface(new("ice") { Scales = { ["ground_friction"] = 0.1f } });
        builder.AddBox(new(new(9, 0, 9), new(2, 1, 2)), "ice");
        builder.AddMarker("exit", new(new(50, 0, 0), 180), new Dictionary<string, string> { ["team"] = "rouge é" });
        builder.AddVolume(new("gate") { Box = new(new(0, 1, -5), new(4, 2, 1)), TeleportTo = "exit" });
        builder.AddPlatform(new() { Size = new(2, 1, 2), Path = new Vec3[] { new(0, 5, 0), new(8, 5, 0) }, Period = 2 });
        using Level built = new(rules, builder);

        using TemporaryFile file = new(".level.txtpb");
        builder.Save(file.Path);
        using LevelBuilder loaded = LevelBuilder.Load(file.Path);
        using Level level = new(rules, loaded);
        Equal(built.Hash, level.Hash);
        Equal("yard", level.Name);
        Equal(24, level.CopyTriangles().Length);
        True(level.TryGetPlace(PlaceKind.Marker, 1, out Place exit) && !level.TryGetPlace(PlaceKind.Marker, 2, out _));
        Equal(new Spot(new(50, 0, 0), 180), exit.Spot);
        Equal("rouge é", level.GetProperty(PlaceKind.Marker, 1, "team"));

        using World world = new(rules, level);
        True(world.TryGetPlatform(60, 1, out Spot platform));
        Near(new(8, 5, 0), platform.Position);

        using Walker walker = new(rules, level);
        walker.Values.Set(Fields.Forward, 1);
        for (int move = 0; move < 120; move++) walker.Step();
        Equal(1, walker.Values.Get(Fields.Teleports));
    }

    public static void AMeshIsPlacedAsAsked()
    {
        using TemporaryFile file = new(".obj");
        File.WriteAllText(file.Path, "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
        using Rules rules = new();
        using LevelBuilder builder = new("mesh");
        builder.AddMesh(new(file.Path) { Scale = 10, Offset = new(0, 2, 0) });
        builder.AddSpawn(new(new(1, 2, 1)));
        using Level level = new(rules, builder);
        Triangle only = level.CopyTriangles()[0];
        Equal(new Vec3(10, 6, 10), only.A + only.B + only.C);
    }

    public static void TuningGoesThroughAFile()
    {
        using Rules rules = new();
        Dash dash = new(rules);
        using ValueStore saved = new(rules), loaded = new(rules);
        using TemporaryFile file = new(".tuning.txtpb");
        saved.Set(dash.Speed, 21.5f);
        saved.Values.SaveTuning(file.Path);
        loaded.LoadTuning(file.Path);
        Equal(21.5f, loaded.Get(dash.Speed));
    }

    public static void AMissingFileIsNamed()
    {
        using TemporaryFile file = new(".level.txtpb");
        Holds(file.Path, Throws<SurefootException>(() => LevelBuilder.Load(file.Path)).Message);
    }
}
