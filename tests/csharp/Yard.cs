namespace Surefoot.Tests;

/// <summary>A match on flat ground, with both ends in this process.</summary>
internal sealed class Yard : IDisposable
{
    public Yard(Rules rules, ServerOptions? serverOptions = null, ClientOptions? clientOptions = null)
    {
        using Level level = Ground(rules);
        Server = new(rules, level, serverOptions);
        Client = new(rules, level, clientOptions);
        Values = new(rules);
        Host = new(Server, new(rules));
        Match = new(Client, Host);
    }

    public Server Server { get; }
    public Client Client { get; }
    public ValueStore Values { get; }
    public LocalServer Host { get; }
    public Match Match { get; }

    public static LevelBuilder GroundBuilder()
    {
        LevelBuilder builder = new("yard");
        builder.AddBox(new(new(0, -0.5f, 0), new(400, 1, 400)));
        builder.AddSpawn(default);
        return builder;
    }

    public static Level Ground(Rules rules)
    {
        using LevelBuilder builder = GroundBuilder();
        return new(rules, builder);
    }

    /// <summary>Runs until the player has a character.</summary>
    public void Join()
    {
        Match.Run(2);
        True(Client.Info.Character != CharacterId.None);
    }

    public void Dispose()
    {
        Values.Dispose();
        Client.Dispose();
        Server.Dispose();
    }
}

/// <summary>One character at the origin, with no network.</summary>
internal sealed class Walker : IDisposable
{
    private readonly World world;
    private long tick;

    public Walker(Rules rules, Level? level = null)
    {
        world = new(rules, level ?? Yard.Ground(rules));
        Values = new(rules);
        world.SpawnState(Values, default);
    }

    public ValueStore Values { get; }

    public MoveResult Step(params Request[] requests) => world.Step(Values, ++tick, requests);

    public void Dispose()
    {
        Values.Dispose();
        world.Dispose();
    }
}
