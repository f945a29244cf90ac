using Starter;

namespace Surefoot.Bench;

/// <summary>One character that runs in circles on the course, and may dash once a second.</summary>
internal sealed class Runner : IDisposable
{
    private readonly Request[] requests;
    private readonly World world;
    private readonly ValueStore values;
    private readonly Place spawn;

    public Runner(bool withDash)
    {
        using Rules rules = new();
        requests = withDash ? [new(new Dash(rules).Request)] : [];
        using LevelBuilder course = LevelBuilder.Course();
        using Level level = new(rules, course);
        level.TryGetPlace(PlaceKind.Spawn, 1, out spawn);
        world = new(rules, level);
        values = new(rules);
    }

    /// <summary>Returns where it ended.</summary>
    public Vec3 Run(int moves)
    {
        world.SpawnState(values, spawn.Spot);
        values.Set(Fields.Forward, 1);
        for (int tick = 1; tick <= moves; tick++)
        {
            values.Set(Fields.Yaw, 3 * tick % 360);
            world.Step(values, tick, tick % 60 == 0 ? requests : default);
        }
        return values.Get(Fields.Position);
    }

    public void Dispose()
    {
        values.Dispose();
        world.Dispose();
    }
}
