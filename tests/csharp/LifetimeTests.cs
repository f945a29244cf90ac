using System.Threading;

namespace Surefoot.Tests;

internal static class LifetimeTests
{
    public static void CallbacksSurviveCollectionWhenOnlyTheSessionsRemain()
    {
        int hooks = 0, changes = 0, steers = 0;
        Yard? yard = null;
        OnAnotherThread(() =>
        {
            // Each delegate captures this, so that none is cached in anything that the test holds.
            int one = int.Parse("1", System.Globalization.CultureInfo.InvariantCulture);
            using Rules rules = new();
            rules.AddHook(Phase.AfterMode, _ => hooks += one);
            yard = new(rules, new() { Observer = _ => changes += one });
            yard.Client.SetPilot(new() { Steer = _ => steers += one });
        });
        for (int round = 0; round < 4; round++)
        {
            Collect();
            yard!.Match.Run(1);
        }
        True(hooks > 200 && changes > 100 && steers > 100);
    }

    public static void AHookMayCollect()
    {
        using Rules rules = new();
        Field<int> count = rules.AddField<int>(Scope.State, "count");
        rules.AddHook(Phase.AfterMode, step =>
        {
            Collect();
            step.Values.Set(count, step.Values.Get(count) + 1);
        });
        using Walker walker = new(rules);
        walker.Step();
        walker.Step();
        Equal(2, walker.Values.Get(count));
    }

    public static void AForgottenSessionIsCollectedThoughItsHookRefersToIt()
    {
        WeakReference? forgotten = null;
        OnAnotherThread(() =>
        {
            Rules rules = new();
            Server? server = null;
            rules.AddHook(Phase.AfterMode, _ => GC.KeepAlive(server));
            server = new(rules, Yard.Ground(rules));
            forgotten = new(server, trackResurrection: true);
        });
        Collect();
        True(!forgotten!.IsAlive);
    }

    public static void ADisposedObjectThrowsAndMayBeDisposedOfAgain()
    {
        using Rules rules = new();
        Yard yard = new(rules);
        World lent = yard.Server.World;
        yard.Dispose();
        yard.Dispose();
        Throws<ObjectDisposedException>(() => yard.Server.Tick(TimeSpan.Zero));
        Throws<ObjectDisposedException>(() => yard.Client.Advance(TimeSpan.Zero));
        Fails(ErrorCode.InvalidHandle, () => lent.GetBodies(0));
    }

    public static void ValuesThatAHookKeptThrow()
    {
        using Rules rules = new();
        Values kept = default;
        rules.AddHook(Phase.AfterMode, step => kept = step.Values);
        using Walker walker = new(rules);
        walker.Step();
        Fails(ErrorCode.InvalidHandle, () => kept.Get(Fields.Position));
    }

    public static void ACallbackCannotDisposeOfItsSession()
    {
        using Rules rules = new();
        Action? once = null;
        using Yard yard = new(rules, new() { Observer = _ => Interlocked.Exchange(ref once, null)?.Invoke() });
        once = yard.Server.Dispose;
        Exception refusal = Fails(ErrorCode.CallbackFailed, yard.Join).InnerException;
        Equal(ErrorCode.NotAllowed, ((SurefootException)refusal).Code);
        Equal(1, yard.Server.Info.Clients);
    }

    /// <summary>Mono takes any stale word on a stack for a reference, so this leaves none on ours.</summary>
    private static void OnAnotherThread(ThreadStart work)
    {
        Thread thread = new(work);
        thread.Start();
        thread.Join();
    }

    private static void Collect()
    {
        for (int pass = 0; pass < 3; pass++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }
}
