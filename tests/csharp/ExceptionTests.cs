using System.Diagnostics.CodeAnalysis;

namespace Surefoot.Tests;

internal static class ExceptionTests
{
    public static void AHooksExceptionReachesTheCallerAndTheMatchGoesOn()
    {
        using Rules rules = new();
        InvalidOperationException bug = new("no stamina");
        bool broken = false;
        rules.AddHook(Phase.AfterMode, _ =>
        {
            if (broken) throw bug;
        });
        using Yard yard = new(rules);
        yard.Join();

        broken = true;
        SurefootException reported = Fails(ErrorCode.CallbackFailed, () => yard.Match.Run(1));
        Holds("InvalidOperationException: no stamina", reported.Message);
        Equal(bug, reported.InnerException);

        broken = false;
        long moves = yard.Server.Info.MovesSimulated;
        yard.Match.Run(2);
        True(yard.Server.Info.MovesSimulated > moves + 100);
        Equal(0, yard.Client.Info.Corrections);
    }

    public static void ARequestWhoseHookThrowsIsUndone()
    {
        using Rules rules = new();
        Field<int> coins = rules.AddField(Scope.State, "coins", 3);
        RequestId buy = rules.AddRequest("buy", step =>
        {
            step.Values.Set(coins, 0);
            throw new FormatException("first");
        });
        rules.AddHook(Phase.AfterMode, _ => throw new FormatException("second"));
        using Walker walker = new(rules);
        Equal("first", Fails(ErrorCode.CallbackFailed, () => walker.Step(new Request(buy))).InnerException.Message);
        Equal(3, walker.Values.Get(coins));
        Equal("second", Fails(ErrorCode.CallbackFailed, () => walker.Step()).InnerException.Message);
    }

    public static void AnyMessageIsCarried()
    {
        Exception[] awkward = [new FormatException("a\0b \ud800 " + new string('技', 5000)), new SpeechlessException()];
        foreach (Exception bug in awkward)
        {
            using Rules rules = new();
            rules.AddHook(Phase.AfterMode, _ => throw bug);
            using Walker walker = new(rules);
            SurefootException reported = Fails(ErrorCode.CallbackFailed, () => walker.Step());
            Holds(bug.GetType().Name, reported.Message);
            True(ReferenceEquals(bug, reported.InnerException));
        }
    }

    public static void APilotsExceptionIsReported()
    {
        using Rules rules = new();
        using Yard yard = new(rules);
        yard.Client.SetPilot(new() { Steer = _ => throw new FormatException("lost") });
        Equal("lost", Fails(ErrorCode.CallbackFailed, yard.Join).InnerException.Message);
    }

    public static void AnExceptionInMatchLogicEndsTheDedicatedServer()
    {
        Game game = new("broken") { OnTick = _ => throw new FormatException("no score") };
        SurefootException reported = Fails(ErrorCode.CallbackFailed,
            () => game.RunDedicated(["--bind", "127.0.0.1", "--port", "0", "--duration", "60"]));
        Equal("no score", reported.InnerException.Message);
    }

    [SuppressMessage("Design", "CA1032", Justification = "One test makes it.")]
    [SuppressMessage("Design", "CA1064", Justification = "One test makes it.")]
    [SuppressMessage("Design", "CA1065", Justification = "That is the case under test.")]
    private sealed class SpeechlessException : Exception
    {
        public override string Message => throw new FormatException();
    }
}
