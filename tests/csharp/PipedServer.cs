using System.Diagnostics;
using System.IO;

namespace Surefoot.Tests;

/// <summary>The C++ server of piped_server.cpp, in another process that follows this one's clock.</summary>
internal sealed class PipedServer : IServerEnd, IDisposable
{
    private const int EndOfList = -1;

    private readonly Process process;
    private readonly BinaryWriter writer;
    private readonly BinaryReader reader;

    public PipedServer()
    {
        process = Process.Start(new ProcessStartInfo("dash-piped-server")
        {
            UseShellExecute = false,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            StandardInputEncoding = System.Text.Encoding.ASCII, // Mono would start with a byte order mark.
        });
        writer = new(new BufferedStream(process.StandardInput.BaseStream));
        reader = new(new BufferedStream(process.StandardOutput.BaseStream));
    }

    public int Dashes { get; private set; }
    public ulong Digest { get; private set; }

    /// <summary>Adds a vector to a digest, as that server does.</summary>
    public static ulong Digested(ulong digest, Vec3 vector)
    {
        foreach (float part in new[] { vector.X, vector.Y, vector.Z })
        {
            digest = (digest * 31) + (uint)BitConverter.SingleToInt32Bits(part);
        }
        return digest;
    }

    public void Frame(TimeSpan now, Wire from, Wire to)
    {
        writer.Write(now.Ticks * 100);
        while (from.TryReceive(now, out Packet packet))
        {
            writer.Write((int)packet.Kind);
            writer.Write(packet.Bytes.Length);
            writer.Write(packet.Bytes);
        }
        writer.Write(EndOfList);
        writer.Flush();

        for (int kind; (kind = reader.ReadInt32()) != EndOfList;)
        {
            to.Send(now, new(PeerId.Local, (PacketKind)kind, reader.ReadBytes(reader.ReadInt32())));
        }
        Dashes = reader.ReadInt32();
        Digest = reader.ReadUInt64();
    }

    public void Dispose()
    {
        writer.Dispose();
        process.WaitForExit();
        reader.Dispose();
        process.Dispose();
    }
}
