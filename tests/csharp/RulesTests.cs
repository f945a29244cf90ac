using System.Linq;

namespace Surefoot.Tests;

internal static class RulesTests
{
    public static void AFieldOfEachTypeKeepsItsValue()
    {
        RoundTrip(true, false);
        RoundTrip(-7, int.MaxValue);
        RoundTrip(long.MaxValue - 1, -3L);
        RoundTrip(0.1f, -2.5f);
        RoundTrip(new Vec3(1, 2, 3), new Vec3(-4, 5, -6));
        RoundTrip(Stance.Prone, Stance.Crouch);
    }

    public static void MistakesAreNamed()
    {
        using Rules rules = new();
        Holds("walk_speed", Fails(ErrorCode.WrongType, () => rules.FindField<int>(Scope.Tuning, "walk_speed")).Message);
        Holds("wlak", Fails(ErrorCode.NotFound, () => rules.FindField<float>(Scope.Tuning, "wlak")).Message);
        Holds("Double", Fails(ErrorCode.WrongType, () => rules.AddField(Scope.State, "wide", 1.0)).Message);
        Throws<ArgumentException>(() => rules.AddEvent("cut\0short"));
        Throws<ArgumentNullException>(() => rules.AddHook(Phase.AfterMode, null!));
        Throws<ArgumentException>(() => _ = new Payload(new byte[Payload.MaxLength + 1]));
        Throws<InvalidOperationException>(() => Payload.Of(1f).Read<Vec3>());

        using ValueStore values = new(rules);
        Fails(ErrorCode.WrongState, () => rules.AddEvent("late"));
        Holds("Field<Int32>", Fails(ErrorCode.InvalidHandle, () => values.Get(default(Field<int>))).Message);
    }

    public static void AHitWithTheWrongPayloadThrows()
    {
        using Rules rules = new();
        rules.AddHook(Phase.AfterMode, step => step.Apply((CharacterId)1, EffectId.Launch, Payload.Of(9f)));
        using Walker walker = new(rules);
        Holds("effect launch takes 12", Fails(ErrorCode.CallbackFailed, () => walker.Step()).Message);
    }

    public static void WhatWasAddedIsFoundByName()
    {
        using Rules rules = new();
        Dash dash = new(rules);
        Buttons glide = rules.AddFlag("glide");
        Equal(dash.Request, rules.Find<RequestId>("dash"));
        Equal(glide, rules.Find<Buttons>("glide"));
        Equal("dashed", rules.NameOf(dash.Dashed));
        FieldDescription speed = rules.ListFields(Scope.Tuning).Single(field => field.Name == "dash_speed");
        Equal(typeof(float), speed.Type);
        Equal(100, speed.Max);
    }

    public static void AModeEntersRunsAndExits()
    {
        using Rules rules = new();
        Buttons rise = rules.AddFlag("rise");
        List<string> calls = [];
        ModeId rising = rules.AddMode("rising",
            enter: step => calls.Add($"enter from {step.PreviousMode}"),
            run: step => step.MoveBy(new Vec3(0, 6, 0) * step.DeltaTime, out _),
            exit: _ => calls.Add("exit"));
        rules.AddHook(Phase.BeforeMode, step =>
        {
            if (step.Pressed(rise)) step.SetMode(rising);
            if (step.Mode == rising && !step.Held(rise)) step.SetMode(ModeId.Falling);
        });
        using Walker walker = new(rules);
        Vec3 start = walker.Values.Get(Fields.Position);

        walker.Values.Set(Fields.Buttons, rise);
        Equal(EventId.ModeChanged, walker.Step().GetEvent(0).Id);
        for (int move = 1; move < 10; move++) walker.Step();
        Near(start + new Vec3(0, 1, 0), walker.Values.Get(Fields.Position));

        walker.Values.Set(Fields.Buttons, Buttons.None);
        walker.Step();
        Equal(ModeId.Falling, walker.Values.Get(Fields.Mode));
        Equal("enter from Walking, exit", string.Join(", ", calls));
    }

    public static void ARequestGetsItsPayloadAndMayBeRefused()
    {
        using Rules rules = new();
        RequestId blink = rules.AddRequest("blink", step =>
        {
            Vec3 delta = step.Payload.Read<Vec3>();
            if (step.Sweep(step.Capsule, delta, out _)) step.Refuse();
            else step.Teleport(new(step.Capsule.Feet + delta));
        }, payloadSize: 12);
        using Walker walker = new(rules);
        MoveResult result = walker.Step(new(blink, Payload.Of(new Vec3(0, -2, 0))), new(blink, Payload.Of(new Vec3(5, 1, 0))));
        True(!result.Granted(0) && result.Granted(1));
        Equal(5, result.Capsule.Feet.X);
    }

    private static void RoundTrip<T>(T initial, T other) where T : unmanaged
    {
        using Rules rules = new();
        Field<T> field = rules.AddField(Scope.State, "thing", initial);
        using ValueStore values = new(rules);
        Equal(initial, values.Get(field));
        values.Set(field, other);
        Equal(other, values.Get(rules.FindField<T>(Scope.State, "thing")));
    }
}
