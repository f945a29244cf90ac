using static Surefoot.Errors;

namespace Surefoot;

/// <summary>What the hooks of characters and of entities can both do.</summary>
internal static unsafe class StepCalls
{
    public static sf_step_info Info(sf_step step)
    {
        sf_step_info info;
        Check(sf_step_get_info(step, &info, sizeof(sf_step_info)));
        return info;
    }

    public static void Emit(sf_step step, EventId id, Payload payload)
    {
        sf_action action = payload.ToAction();
        Check(sf_step_emit(step, (int)id, action.bytes, action.size));
    }

    public static bool Spawn(sf_step step, KindId kind, Vec3 position, Vec3 velocity, out Values fields)
    {
        sf_values lent = default;
        bool spawned = Check(sf_step_spawn(step, (int)kind, position, velocity, &lent));
        fields = new(lent);
        return spawned;
    }

    public static int OthersWithin(sf_step step, Vec3 point, float radius)
    {
        int count;
        Check(sf_step_others_within(step, point, radius, &count));
        return count;
    }

    public static CharacterPose GetOther(sf_step step, int index)
    {
        sf_pose pose;
        return index >= 0 && Check(sf_step_other(step, index, &pose, sizeof(sf_pose)))
            ? new(pose)
            : throw new ArgumentOutOfRangeException(nameof(index));
    }

    public static bool Trace(sf_step step, Vec3 origin, Vec3 delta, float radius, Against against, out Impact impact)
    {
        sf_impact raw = default;
        bool found = Check(sf_step_trace(step, origin, delta, radius, (int)against, &raw, sizeof(sf_impact)));
        impact = Describe(step, raw);
        return found;
    }

    public static void Apply(sf_step step, CharacterId victim, EffectId effect, Payload payload)
    {
        sf_action action = payload.ToAction();
        Check(sf_step_apply(step, (uint)victim, (int)effect, action.bytes, action.size));
    }

    public static Impact Describe(sf_step step, in sf_impact impact)
    {
        sf_pose other = default;
        if (impact.character != 0) Check(sf_step_other(step, SF_OTHER_HIT, &other, sizeof(sf_pose)));
        return new(impact, other);
    }
}
