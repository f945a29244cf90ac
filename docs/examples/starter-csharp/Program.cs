// Plays a few dashes over ENet on loopback: on the server at the port that is given, or else on one
// in this process. A real game calls Client.Input on every frame in place of the script.
using System;
using System.Globalization;
using System.Threading;
using Starter;
using Surefoot;

const string Moves = @"
0    move 1 0
0    turn 40
0.5  request dash
1    request dash  # too soon
2    request dash
3    end";

using var rules = new Rules();
var dash = new Dash(rules);
using var course = LevelBuilder.Course();
using var level = new Level(rules, course);

using Host? host = args.Length == 0 ? new Host(rules, level) : null;
using var socket = new EnetHost();
PeerId peer = socket.Connect("127.0.0.1", host?.Port ?? int.Parse(args[0], CultureInfo.InvariantCulture));
using var client = new Client(rules, level, new ClientOptions { Peer = peer });
client.SetPilot(new Pilot { Script = Moves });

int dashes = 0;
bool confirmed = false;
for (bool over = false; !over; Thread.Sleep(1))
{
    TimeSpan now = Library.Now;
    host?.Update(now);

    while (socket.TryPollPacket(out Packet packet)) client.Receive(now, packet);
    client.Advance(now);
    while (client.TryPollPacket(out Packet packet)) socket.Send(packet);
    socket.Flush();

    while (client.TryPollEvent(out ClientEvent happened))
    {
        switch (happened.Kind)
        {
            case ClientEventKind.Step when happened.Event == dash.Dashed:
                dashes++;
                break;
            case ClientEventKind.Despawned:
                confirmed = happened.Finished;
                break;
            case ClientEventKind.Disconnected:
                if (happened.Text.Length > 0) Console.Error.WriteLine(happened.Text);
                over = true;
                break;
        }
    }
}

ClientInfo info = client.Info;
Console.WriteLine($"{info.MovesMade} moves, {dashes} dashes, {info.Corrections} corrections.");
return confirmed && info.Unexplained == 0 ? 0 : 1;
