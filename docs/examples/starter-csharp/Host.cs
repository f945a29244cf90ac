using System;
using Surefoot;

namespace Starter
{
    // A server on loopback, which admits everyone.
    internal sealed class Host : IDisposable
    {
        private readonly EnetHost socket = new(new EnetOptions { Address = "127.0.0.1", MaxPeers = 8 });
        private readonly Server server;
        private readonly ValueStore start;

        public Host(Rules rules, Level level)
        {
            server = new Server(rules, level);
            start = new ValueStore(rules);
            level.TryGetPlace(PlaceKind.Spawn, 1, out Place spawn);
            server.World.SpawnState(start, spawn.Spot);
        }

        public int Port => socket.Info.Port;

        public void Update(TimeSpan now)
        {
            while (socket.TryPollPacket(out Packet packet)) server.Receive(now, packet);
            while (server.Tick(now))
            {
                while (server.TryPollEvent(out ServerEvent happened))
                {
                    if (happened.Kind == ServerEventKind.Hello) server.Admit(happened.Client);
                    if (happened.Kind == ServerEventKind.Ready) server.Spawn(start, happened.Client);
                }
            }
            while (server.TryPollPacket(out Packet packet)) socket.Send(packet);
            socket.Flush();
        }

        public void Dispose()
        {
            start.Dispose();
            server.Dispose();
            socket.Dispose();
        }
    }
}
