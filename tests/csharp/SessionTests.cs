using System.Linq;

namespace Surefoot.Tests;

internal static class SessionTests
{
    public static void ATokenAdmitsItsPlayerUntilItExpires()
    {
        string key = Tokens.GenerateKey();
        DateTimeOffset expires = DateTimeOffset.FromUnixTimeSeconds(2_000_000_000);
        ClientOptions options = new() { Token = Tokens.Issue(key, "José", expires, "eu-1"), Hello = new byte[] { 4, 2 } };
        using Rules rules = new();

        using Yard early = new(rules, new() { Key = key, Name = "eu-1", Clock = () => expires.AddHours(-1) }, options);
        string hello = "";
        early.Host.OnEvent = happened =>
        {
            if (happened.Kind == ServerEventKind.Hello) hello = $"{happened.Text} {string.Concat(happened.Bytes.ToArray())}";
        };
        early.Join();
        Equal("José 42", hello);

        using Yard late = new(rules, new() { Key = key, Name = "eu-1", Clock = () => expires.AddHours(1) }, options);
        late.Match.Run(10);
        Holds("expired", late.Match.Ending ?? "");
    }

    public static void TheLongestMessageArrivesWhole()
    {
        using Rules rules = new();
        using Yard yard = new(rules);
        yard.Join();
        byte[] sent = new byte[16384], received = [];
        new Random(1).NextBytes(sent);
        yard.Match.OnEvent = happened => received = happened.Kind == ClientEventKind.Message ? happened.Bytes.ToArray() : received;
        True(yard.Server.Send(yard.Client.Info.Id, sent));
        yard.Match.Run(1);
        True(sent.SequenceEqual(received));
    }

    public static void ACommandForSomeoneWhoIsGoneIsFalse()
    {
        using Rules rules = new();
        using Yard yard = new(rules);
        yard.Join();
        ClientId id = yard.Client.Info.Id;
        True(yard.Server.Kick(id, "bye"));
        yard.Match.Run(2);
        Holds("bye", yard.Match.Ending ?? "");
        True(!yard.Server.Send(id, [1]) && !yard.Server.Despawn(yard.Host.Player) && !yard.Client.Request(RequestId.Prone));
        True(Library.LastError.Length > 0);
    }

    public static void ACommandThatIsTheGamesMistakeThrows()
    {
        using Rules rules = new();
        using Yard yard = new(rules);
        yard.Join();
        Server server = yard.Server;
        CharacterId player = yard.Host.Player;
        Fails(ErrorCode.InvalidArgument, () => server.SpawnEntity((KindId)7, default));
        Fails(ErrorCode.InvalidArgument, () => server.Apply(player, (EffectId)99));
        Fails(ErrorCode.InvalidArgument, () => server.Request(player, (RequestId)9));
        Fails(ErrorCode.InvalidArgument, () => yard.Client.Request((RequestId)9));
        Fails(ErrorCode.NotFound, () => server.AddBody(server.Info.Tick + 30, new(default, new(1, 1, 1)), surface: 9));
        Fails(ErrorCode.WrongState, server.Veto);
        Fails(ErrorCode.WrongState, () => server.Admit(yard.Client.Info.Id));
        Fails(ErrorCode.WrongState, () => server.Drive(player, yard.Values));
        Holds("already", Fails(ErrorCode.WrongState, () => yard.Host.Spawn(default, yard.Client.Info.Id)).Message);
    }

    public static void AnEffectOrARequestNeedsNoHook()
    {
        using Rules rules = new();
        EffectId hurt = rules.AddEffect("hurt", null, sizeof(int));
        RequestId wave = rules.AddRequest("wave", null);
        using Yard yard = new(rules);
        yard.Join();
        True(yard.Server.Apply(yard.Host.Player, hurt, Payload.Of(7)) && yard.Client.Request(wave));
        yard.Match.Run(1);
        Equal(1, yard.Server.Info.EffectsRun);
        Equal(1, yard.Server.Info.RequestsRun);
    }

    public static void AnEffectCostsNoCorrectionAndAnEditOne()
    {
        using Rules rules = new();
        Field<int> coins = rules.AddField<int>(Scope.State, "coins");
        EffectId pay = rules.AddEffect("pay", step => step.Values.Set(coins, step.Payload.Read<int>()), sizeof(int));
        using Yard yard = new(rules);
        yard.Join();

        True(yard.Server.Apply(yard.Host.Player, pay, Payload.Of(7)));
        yard.Match.Run(1);
        True(yard.Client.Read(yard.Values));
        Equal(7, yard.Values.Get(coins));
        Equal(0, yard.Client.Info.Corrections);

        Causes causes = Causes.None;
        yard.Match.OnEvent = happened => causes |= happened.Kind == ClientEventKind.Corrected ? happened.Causes : 0;
        yard.Values.Values.Teleport(new(new(30, 0, 0)));
        using ValueStore before = new(rules);
        True(yard.Client.Read(before));
        Holds("position", before.Values.Differences(yard.Values));
        Equal(30, yard.Values.Values.GetCapsule().Feet.X);
        True(yard.Server.Edit(yard.Host.Player, yard.Values));
        yard.Match.Run(1);
        Equal(Causes.Edit, causes);
        Equal(1, yard.Client.Info.Corrections);
        Equal(30, yard.Client.GetPoses()[0].Capsule.Feet.X);
    }

    public static void ARocketIsPredictedAndHitsWhomThePlayerSaw()
    {
        using Rules rules = new();
        Rockets rockets = new(rules);
        using Yard yard = new(rules);
        CharacterId target = yard.Host.Spawn(new(0, 0, -10)), victim = default;
        yard.Join();
        Vec3 lift = default;
        yard.Host.OnEvent = happened =>
        {
            if (happened.Kind == ServerEventKind.Hit) (victim, lift) = (happened.Victim, happened.Payload.Read<Vec3>());
        };

        True(yard.Client.Request(rockets.Fire, Payload.Of(9f)));
        yard.Match.Run(0.05);
        Equal(9, yard.Client.GetEntities()[0].Values.Get(rockets.Lift));
        Equal(0, yard.Server.GetEntities().Length);
        yard.Match.Run(2);
        Equal(target, victim);
        Equal(new Vec3(0, 9, 0), lift);
        Equal(0, yard.Client.Info.Corrections);
    }

    public static void ListsGrowToHoldACrowd()
    {
        using Rules rules = new();
        using Yard yard = new(rules);
        CharacterId nearest = yard.Host.Spawn(new(0, 0, -3));
        for (int i = 1; i < 40; i++) yard.Host.Spawn(new(0, 0, -3 - i));
        yard.Join();
        yard.Match.Run(1);
        Equal(41, yard.Client.GetPoses().Length);
        Equal(41, yard.Server.Rewind().Length);
        True(yard.Server.World.Raycast(0, new(0, 1, 0), Vec3.LookDirection(0), 100, yard.Server.Rewind(), out RayHit hit,
            ignore: yard.Host.Player));
        Equal(nearest, hit.Character);
    }

    public static void ARecordingReplaysThroughTheHooks()
    {
        using Rules rules = new();
        Dash dash = new(rules);
        using TemporaryFile file = new(".rec");
        using Recorder recorder = new(rules, file.Path);
        using (Yard yard = new(rules, new() { Recorder = recorder }))
        {
            yard.Client.SetPilot(new() { Script = "0.5 request dash\n2 end" });
            yard.Match.Run(6);
        }
        recorder.Finish();

        int longestWait = 0;
        ReplayReport report = Recorder.Replay(rules, file.Path,
            change => longestWait = Math.Max(longestWait, change.Values.Get(dash.Wait)));
        Equal(120, report.Moves);
        Equal(0, report.Mismatches + report.Unchecked);
        Equal(59, longestWait);
    }

    public static void ASoakPlaysTheGameWithItsBots()
    {
        using Rules rules = new();
        Dash dash = new(rules);
        int starts = 0, ticks = 0, dashes = 0;
        Game game = new("dash")
        {
            Rules = rules,
            OnStart = _ => starts++,
            OnTick = _ => ticks++,
            OnEvent = (_, happened) =>
            {
                if (happened.Kind == ServerEventKind.Step && happened.Event == dash.Dashed) dashes++;
                return false;
            },
        };
        Pilot bots = new() { Roam = true, Steer = command => _ = command.Tick % 45 == 0 && command.Request(dash.Request) };
        Equal(0, game.RunSoak(["--clients", "2", "--duration", "5", "--rtt", "150", "--loss", "10", "--strict"], bots));
        True(starts == 1 && ticks > 300 && dashes > 0);
    }
}
