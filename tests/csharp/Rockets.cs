namespace Surefoot.Tests;

/// <summary>Rockets that fly where the player looks, and launch whom they hit.</summary>
internal sealed class Rockets
{
    public Rockets(Rules rules)
    {
        Kind = rules.AddKind("rocket", Fly);
        Lift = rules.AddField<float>(Kind, "lift", traits: FieldTraits.Shown);
        Burst = rules.AddEvent("burst");
        Fire = rules.AddRequest("fire", Launch, sizeof(float));
    }

    public KindId Kind { get; }
    public Field<float> Lift { get; }
    public EventId Burst { get; }
    /// <summary>Its payload is the rocket's lift.</summary>
    public RequestId Fire { get; }

    private void Launch(Step step)
    {
        Vec3 velocity = Vec3.LookDirection(step.Values.Get(Fields.Yaw)) * 20;
        if (step.Spawn(Kind, step.Capsule.Feet + new Vec3(0, 1, 0), velocity, out Values fields))
        {
            fields.Set(Lift, step.Payload.Read<float>());
        }
    }

    private void Fly(EntityStep step)
    {
        if (!step.Move(out Impact impact, radius: 0.1f) && step.Entity.Age < 60) return;
        if (impact.Other is { } victim)
        {
            step.Apply(victim.Character, EffectId.Launch, Payload.Of(new Vec3(0, step.Values.Get(Lift), 0)));
        }
        step.Emit(Burst);
        step.Remove();
    }
}
