namespace Surefoot;

/// <summary>Sees an event first. It returns true to take the place of the default admitting or spawning.</summary>
public delegate bool ServerEventCallback(Server server, ServerEvent happened);

/// <summary>A game, to run as a dedicated server or a soak.</summary>
/// <remarks>
/// By default everyone is admitted, and gets a character at the next spawn point. The server is lent to
/// each callback, which may command and read it, but not tick or poll it. If one throws, the match ends.
/// </remarks>
public sealed unsafe class Game(string name)
{
    /// <summary>For help and reports.</summary>
    public string Name { get; } = name ?? throw new ArgumentNullException(nameof(name));
    /// <summary>By default, the built-in ones.</summary>
    public Rules? Rules { get; set; }
    /// <summary>Played unless <c>--level</c> is given. By default, the built-in course.</summary>
    public Level? Level { get; set; }
    /// <summary>The settings, before any command-line option.</summary>
    public ServerOptions? Options { get; set; }
    /// <summary>Runs once for each match, before anything else.</summary>
    public Action<Server>? OnStart { get; set; }
    /// <summary>Sees each event.</summary>
    public ServerEventCallback? OnEvent { get; set; }
    /// <summary>Runs after each tick and its events.</summary>
    public Action<Server>? OnTick { get; set; }

    /// <summary>Runs one match over ENet, with the options of <c>surefoot-server</c>. Returns the exit status.</summary>
    /// <remarks>It takes over SIGTERM and the like. With <c>--threads</c>, hooks run on several threads at once.</remarks>
    public int RunDedicated(string[] args) =>
        Run(args ?? throw new ArgumentNullException(nameof(args)), soak: false, null);

    /// <summary>Plays bots over a bad link, with the options of <c>surefoot soak</c>. Returns the exit status.</summary>
    /// <remarks>Each bot is a copy of the pilot with a seed of its own. With none, they roam.</remarks>
    public int RunSoak(string[] args, Pilot? bots = null) =>
        Run(args ?? throw new ArgumentNullException(nameof(args)), soak: true, bots);

    private int Run(string[] args, bool soak, Pilot? bots)
    {
        int argc = args.Length + 1;
        using var scratch = new Scratch();
        var argv = (byte**)scratch.Allocate<IntPtr>(argc + 1);
        for (int i = 0; i < argc; i++) argv[i] = scratch.Text(i == 0 ? Name : args[i - 1]);
        argv[argc] = null;

        ServerOptions options = Options ?? new();
        ObserverTarget observing = new(options.Observer, options.Clock);
        GameTarget logic = new(this);
        PilotTarget steering = new(bots?.Steer);
        // A callback could change the properties, so this holds what they are now.
        object?[] kept = [Rules, Level, options.Tuning, options.Recorder, observing, logic, steering];

        sf_server_def server = options.ToDef(observing, scratch.Text(options.Key), scratch.Text(options.Name));
        sf_pilot_def pilot = bots?.ToDef(steering, scratch.Text(bots.Script)) ?? default;
        sf_game_def game = ToDef(logic);
        game.name = argv[0];
        game.server = &server;

        int status;
        int result = soak
            ? sf_soak_main(argc, argv, &game, bots != null ? &pilot : null, &status)
            : sf_dedicated_main(argc, argv, &game, &status);
        GC.KeepAlive(kept);
        Errors.Check(result);
        return status;
    }

    private sf_game_def ToDef(GameTarget logic)
    {
        sf_game_def def;
        Errors.Check(sf_game_defaults(&def, sizeof(sf_game_def)));
        def.rules = Rules != null ? Rules.HandleOf(Rules) : default;
        def.level = Level != null ? Level.HandleOf(Level) : default;
        def.on_start = logic.OnStart != null ? Callbacks.Start : default;
        def.on_event = logic.OnEvent != null ? Callbacks.Event : default;
        def.on_tick = logic.OnTick != null ? Callbacks.Tick : default;
        def.user = logic.User;
        return def;
    }
}
