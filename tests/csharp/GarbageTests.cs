namespace Surefoot.Tests;

internal static class GarbageTests
{
    public static void AFrameAtEitherEndMakesNoGarbage() => Equal(0, BytesInTenSeconds(_ => { }));

    public static void AHookThatAllocatesWouldBeSeen() => True(BytesInTenSeconds(_ => GC.KeepAlive(new object())) > 0);

    /// <summary>With input, requests, effects, messages, entities, an observer, rewinding and drawing.</summary>
    private static long BytesInTenSeconds(Hook hook)
    {
        using Rules rules = new();
        Dash dash = new(rules);
        Rockets rockets = new(rules);
        rules.AddHook(Phase.BeforeMode, hook);
        int changes = 0, rewound = 0, messages = 0, drawn = 0, hits = 0, frames = 0;
        using Yard yard = new(rules, clientOptions: new() { Observer = _ => changes++ });
        yard.Join();
        for (int yaw = 0; yaw < 360; yaw += 12) yard.Host.Spawn(Vec3.LookDirection(yaw) * 6);

        (Client client, Server server, ValueStore values) = (yard.Client, yard.Server, yard.Values);
        byte[] message = [1, 2, 3];
        yard.Host.OnEvent = happened =>
        {
            if (happened.Kind == ServerEventKind.Step) rewound += server.Rewind(happened.View).Length;
            if (happened.Kind == ServerEventKind.Hit) hits++;
            if (happened.Kind != ServerEventKind.Message) return;
            True(server.Send(happened.Client, happened.Bytes));
            True(server.Apply(yard.Host.Player, EffectId.Launch, Payload.Of(new Vec3(0, 2, 0))));
        };
        yard.Match.OnEvent = happened => messages += happened.Kind == ClientEventKind.Message ? 1 : 0;
        yard.Match.OnFrame = () =>
        {
            values.Set(Fields.Forward, 1);
            values.Set(Fields.Yaw, 7 * ++frames);
            values.Set(Fields.Buttons, Buttons.Sprint);
            client.Input(yard.Match.Now, values);
            if (frames % 50 == 0)
            {
                True(client.Request(dash.Request) && client.Request(rockets.Fire, Payload.Of(5f)) && client.Send(message));
            }
            True(client.Read(values) && client.TryGetEye(out _) && client.Link.RoundTrip > TimeSpan.Zero);
            foreach (CharacterPose pose in client.GetPoses()) True(pose.Capsule.Height > 0);
            foreach (Entity entity in client.GetEntities()) drawn += entity.Values.Get(rockets.Lift) == 5 ? 1 : 0;
        };
        // Arrays grow at first, and .NET allocates when it first makes each native call.
        yard.Match.Run(5);

        changes = rewound = messages = drawn = hits = 0;
        long before = GC.GetAllocatedBytesForCurrentThread();
        yard.Match.Run(10);
        long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
        True(changes > 500 && rewound > 0 && messages > 0 && drawn > 0 && hits > 0);
        return bytes;
    }
}
