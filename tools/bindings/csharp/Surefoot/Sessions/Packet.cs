namespace Surefoot;

/// <summary>How a transport must carry a packet.</summary>
public enum PacketKind
{
    /// <summary>May be lost, doubled or reordered. At most 1,200 bytes.</summary>
    Unreliable = SF_PACKET_UNRELIABLE,
    /// <summary>Arrives once, in order with others of its kind.</summary>
    Reliable = SF_PACKET_RELIABLE,
    /// <summary>The same, on a channel of its own.</summary>
    Message = SF_PACKET_MESSAGE,
    /// <summary>No bytes. Sent: deliver the rest and hang up. Received: the peer is gone.</summary>
    Close = SF_PACKET_CLOSE,
}

/// <summary>Bytes from or for one peer. A polled packet is lent until the next is polled.</summary>
public readonly unsafe ref struct Packet(PeerId peer, PacketKind kind, ReadOnlySpan<byte> bytes)
{
    /// <summary>Enough for any unreliable packet.</summary>
    internal const int UsualRoom = 2048;

    internal Packet(scoped in sf_packet raw, Reusable<byte> room)
        : this((PeerId)raw.peer, (PacketKind)raw.kind, room.Copy(raw.bytes, raw.size)) { }

    /// <summary>Whom it is from, or for.</summary>
    public PeerId Peer { get; } = peer;
    /// <summary>How it travels.</summary>
    public PacketKind Kind { get; } = kind;
    /// <summary>What it carries.</summary>
    public ReadOnlySpan<byte> Bytes { get; } = bytes;

    internal sf_packet ToRaw(byte* pinned) =>
        new() { peer = (ulong)Peer, kind = (int)Kind, bytes = pinned, size = Bytes.Length };
}
