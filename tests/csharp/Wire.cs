namespace Surefoot.Tests;

/// <summary>One direction of a link with a round trip of 150 ms, 20 ms of jitter and 10% loss.</summary>
/// <remarks>It makes no garbage. A reliable packet that is lost comes a round trip later, in order.</remarks>
internal sealed class Wire
{
    private const int RoundTripMs = 150;
    private const int JitterMs = 20;
    private const double Loss = 0.1;
    private const int Room = 256;

    private readonly Random random;
    private readonly List<Datagram> flying = new(Room);
    private readonly Stack<Datagram> spare = new(Room);
    private TimeSpan lastReliable;

    public Wire(int seed)
    {
        random = new(seed);
        for (int i = 0; i < Room; i++) spare.Push(new());
    }

    public int Lost { get; private set; }

    public void Send(TimeSpan now, Packet packet)
    {
        TimeSpan due = now + TimeSpan.FromMilliseconds((RoundTripMs / 2) + random.Next(-JitterMs, JitterMs + 1));
        while (random.NextDouble() < Loss)
        {
            Lost++;
            if (packet.Kind == PacketKind.Unreliable) return;
            due += TimeSpan.FromMilliseconds(RoundTripMs);
        }
        if (packet.Kind != PacketKind.Unreliable) due = lastReliable = due > lastReliable ? due : lastReliable;

        Datagram datagram = spare.Pop();
        (datagram.Due, datagram.Kind, datagram.Size) = (due, packet.Kind, packet.Bytes.Length);
        if (datagram.Size > datagram.Bytes.Length) datagram.Bytes = new byte[datagram.Size];
        packet.Bytes.CopyTo(datagram.Bytes);
        flying.Add(datagram);
    }

    /// <summary>Gives a packet that has arrived, which lasts until the next is sent.</summary>
    public bool TryReceive(TimeSpan now, out Packet packet)
    {
        for (int i = 0; i < flying.Count; i++)
        {
            Datagram datagram = flying[i];
            if (datagram.Due > now) continue;
            flying.RemoveAt(i);
            spare.Push(datagram);
            packet = new(PeerId.Local, datagram.Kind, datagram.Bytes.AsSpan(0, datagram.Size));
            return true;
        }
        packet = default;
        return false;
    }

    private sealed class Datagram
    {
        public TimeSpan Due { get; set; }
        public PacketKind Kind { get; set; }
        public int Size { get; set; }
        public byte[] Bytes { get; set; } = new byte[2048];
    }
}
