namespace Surefoot.Tests;

internal static class DashTests
{
    private const int Moves = 3600;

    public static void TheCSharpDashTakesNoCorrectionsFromACppServer()
    {
        using Rules rules = new();
        Dash dash = new(rules);
        ulong digest = 0;
        using Client client = OnTheCourse(rules, dash.Request, change =>
        {
            if (change.Kind != ChangeKind.Moved) return;
            digest = PipedServer.Digested(digest, change.Values.Get(Fields.Position));
            digest = PipedServer.Digested(digest, change.Values.Get(Fields.Velocity));
        });
        using PipedServer server = new();
        int dashes = 0, refusals = 0;
        Match match = new(client, server)
        {
            OnEvent = happened =>
            {
                if (happened.Kind == ClientEventKind.Step && happened.Event == dash.Dashed) dashes++;
                if (happened.Kind == ClientEventKind.Outcome && happened.Outcome == Outcome.Refused) refusals++;
            },
        };
        match.Run(70);

        ClientInfo info = client.Info;
        Console.WriteLine($"On a C++ server: {info.MovesMade} moves, {dashes} dashes, " +
            $"{match.Lost} datagrams lost, {info.Corrections} corrections");
        Equal("", match.Ending);
        Equal(Moves, info.MovesMade);
        Equal(0, info.Corrections);
        Equal(server.Digest, digest);
        Equal(server.Dashes, dashes);
        True(dashes >= 20 && refusals >= 20 && match.Lost >= 200);
    }

    public static void ADashThatDiffersIsCorrected()
    {
        using Rules rules = new();
        rules.AddField(Scope.Tuning, "dash_speed", 16f, min: 0, max: 100);
        rules.AddField(Scope.Tuning, "dash_cooldown", 1f, min: 0, max: 600);
        rules.AddField<int>(Scope.State, "dash_wait");
        rules.AddEvent("dashed");
        RequestId idle = rules.AddRequest("dash", _ => { });
        rules.AddHook(Phase.AfterMode, _ => { });
        using Client client = OnTheCourse(rules, idle, null);
        using PipedServer server = new();
        new Match(client, server).Run(5);
        True(client.Info.Unexplained > 0);
    }

    /// <summary>A bot that roams and asks to dash, now and then with its stick at rest.</summary>
    private static Client OnTheCourse(Rules rules, RequestId dash, Action<Change>? observer)
    {
        using LevelBuilder course = LevelBuilder.Course();
        using Level level = new(rules, course);
        Client client = new(rules, level, new() { Observer = observer });
        int moves = 0;
        client.SetPilot(new()
        {
            Roam = true,
            Seed = 3,
            Steer = command =>
            {
                command.Last = ++moves == Moves;
                if (moves % 25 != 0) return;
                command.Request(dash);
                if (moves % 100 != 0) return;
                command.Values.Set(Fields.Forward, 0);
                command.Values.Set(Fields.Right, 0);
            },
        });
        return client;
    }
}
