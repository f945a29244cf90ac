namespace Surefoot;

/// <summary>A UDP socket on IPv4, and its connections. Nothing blocks, apart from looking up a name.</summary>
/// <remarks>Each tick or frame: poll until it is empty, send what the session gives, then flush once.</remarks>
public sealed unsafe class EnetHost : NativeObject
{
    private readonly Reusable<byte> packetBytes = new(Packet.UsualRoom);

    /// <summary>Opens a socket. With the default options it makes one connection, and accepts none.</summary>
    public EnetHost(EnetOptions? options = null)
    {
        options ??= new();
        using var scratch = new Scratch();
        sf_enet_def def = options.ToDef(scratch.Text(options.Address));
        sf_enet made;
        Check(sf_enet_create(&def, &made));
        Own((ulong)made);
    }

    /// <summary>The socket at present, and its totals.</summary>
    public EnetInfo Info
    {
        get
        {
            sf_enet_info raw;
            Check(sf_enet_get_info(Handle, &raw, sizeof(sf_enet_info)));
            return new(raw);
        }
    }

    private sf_enet Handle => (sf_enet)Id;

    /// <summary>Starts a connection. If nobody answers, a <see cref="PacketKind.Close"/> comes later.</summary>
    public PeerId Connect(string address, int port)
    {
        using var scratch = new Scratch();
        ulong peer;
        Check(sf_enet_connect(Handle, scratch.Text(address), port, &peer));
        return (PeerId)peer;
    }

    /// <summary>Gives the next packet that arrived, if there is one.</summary>
    public bool TryPollPacket(out Packet packet)
    {
        sf_packet raw;
        int result = sf_enet_poll(Handle, &raw);
        packet = result == SF_OK ? new(raw, packetBytes) : default;
        return Check(result);
    }

    /// <summary>Queues a copy of the packet.</summary>
    public void Send(Packet packet)
    {
        fixed (byte* bytes = &Spans.Start(packet.Bytes))
        {
            sf_packet raw = packet.ToRaw(bytes);
            Check(sf_enet_send(Handle, &raw));
        }
    }

    /// <summary>Puts what is queued on the wire.</summary>
    public void Flush() => Check(sf_enet_flush(Handle));

    private protected override int Destroy(ulong handle) => sf_enet_destroy((sf_enet)handle);
}

/// <summary>A socket's settings, with their defaults.</summary>
public sealed unsafe class EnetOptions
{
    private sf_enet_def def;

    /// <summary>Starts from the library's defaults.</summary>
    public EnetOptions()
    {
        fixed (sf_enet_def* to = &def) Errors.Check(sf_enet_defaults(to, sizeof(sf_enet_def)));
    }

    /// <summary>To listen on: "127.0.0.1" for this machine alone, or "0.0.0.0" for anyone.</summary>
    public string? Address { get; set; }
    /// <summary>To listen on; 0 picks a free one.</summary>
    public int Port { get => def.port; set => def.port = value; }
    /// <summary>1; at most 4,000.</summary>
    public int MaxPeers { get => def.max_peers; set => def.max_peers = value; }
    /// <summary>524,288 reliable bytes may wait for one peer.</summary>
    public int MaxUnacknowledged { get => def.max_unacknowledged; set => def.max_unacknowledged = value; }

    /// <summary>10 s, for a connection to complete.</summary>
    public TimeSpan ConnectTime
    {
        get => Nanoseconds.ToTimeSpan(def.connect_time);
        set => def.connect_time = Nanoseconds.From(value);
    }

    /// <summary>15 s, for a peer that connected to us to speak.</summary>
    public TimeSpan FirstPacketTime
    {
        get => Nanoseconds.ToTimeSpan(def.first_packet_time);
        set => def.first_packet_time = Nanoseconds.From(value);
    }

    /// <summary>5 s, for delivering the rest and hanging up.</summary>
    public TimeSpan CloseTime
    {
        get => Nanoseconds.ToTimeSpan(def.close_time);
        set => def.close_time = Nanoseconds.From(value);
    }

    internal sf_enet_def ToDef(byte* address) => def with { address = address };
}

/// <summary>A socket at present, and totals since it was made.</summary>
public readonly struct EnetInfo
{
    private readonly sf_enet_info raw;

    internal EnetInfo(in sf_enet_info raw) => this.raw = raw;

    /// <summary>The local port.</summary>
    public int Port => raw.port;
    /// <summary>Something is still hanging up. Before exiting, poll until this is false.</summary>
    public bool Closing => raw.closing != 0;
    /// <summary>UDP datagrams.</summary>
    public long DatagramsSent => (long)raw.datagrams_sent;
    /// <summary>UDP datagrams.</summary>
    public long DatagramsReceived => (long)raw.datagrams_received;
    /// <summary>Bytes in the datagrams sent.</summary>
    public long BytesSent => (long)raw.bytes_sent;
    /// <summary>Bytes in the datagrams received.</summary>
    public long BytesReceived => (long)raw.bytes_received;
    /// <summary>Times that the system failed to send or receive.</summary>
    public long SocketErrors => (long)raw.socket_errors;
    /// <summary>Packets that could not be carried.</summary>
    public long PacketsRefused => (long)raw.packets_refused;
    /// <summary>Connections that were ended for passing a limit.</summary>
    public long PeersDropped => (long)raw.peers_dropped;
}
