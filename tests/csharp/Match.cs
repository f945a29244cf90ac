namespace Surefoot.Tests;

internal delegate void OnClientEvent(ClientEvent happened);

internal delegate void OnServerEvent(ServerEvent happened);

internal interface IServerEnd
{
    void Frame(TimeSpan now, Wire from, Wire to);
}

/// <summary>A client and a server, over a lossy link on virtual time.</summary>
internal sealed class Match(Client client, IServerEnd server, int seed = 1)
{
    private static readonly TimeSpan FrameTime = TimeSpan.FromMilliseconds(8);

    private readonly Wire up = new(2 * seed);
    private readonly Wire down = new((2 * seed) + 1);

    public TimeSpan Now { get; private set; }
    public int Lost => up.Lost + down.Lost;
    /// <summary>Why the client was disconnected; null until it is.</summary>
    public string? Ending { get; private set; }
    public Action? OnFrame { get; set; }
    public OnClientEvent? OnEvent { get; set; }

    public void Run(double seconds)
    {
        for (TimeSpan end = Now + TimeSpan.FromSeconds(seconds); Now < end && Ending == null;)
        {
            Now += FrameTime;
            server.Frame(Now, up, down);
            while (down.TryReceive(Now, out Packet packet)) client.Receive(Now, packet);
            OnFrame?.Invoke();
            client.Advance(Now);
            while (client.TryPollPacket(out Packet packet)) up.Send(Now, packet);
            while (client.TryPollEvent(out ClientEvent happened))
            {
                if (happened.Kind == ClientEventKind.Disconnected) Ending = happened.Text;
                OnEvent?.Invoke(happened);
            }
        }
    }
}

/// <summary>A server in this process, which admits everyone and spawns them at the origin.</summary>
internal sealed class LocalServer(Server server, ValueStore start) : IServerEnd
{
    public CharacterId Player { get; private set; }
    public OnServerEvent? OnEvent { get; set; }

    public void Frame(TimeSpan now, Wire from, Wire to)
    {
        while (from.TryReceive(now, out Packet packet)) server.Receive(now, packet);
        while (server.Tick(now))
        {
            while (server.TryPollEvent(out ServerEvent happened))
            {
                if (happened.Kind == ServerEventKind.Hello) True(server.Admit(happened.Client));
                if (happened.Kind == ServerEventKind.Ready) Player = Spawn(default, happened.Client);
                OnEvent?.Invoke(happened);
            }
        }
        while (server.TryPollPacket(out Packet packet)) to.Send(now, packet);
    }

    public CharacterId Spawn(Vec3 feet, ClientId owner = ClientId.None)
    {
        server.World.SpawnState(start, new Spot(feet));
        return server.Spawn(start, owner);
    }
}
