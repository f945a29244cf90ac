using Surefoot;

namespace Starter
{
    // A burst of speed on request, then a cooldown. It gives the same bits as abilities/dash.hpp, so
    // either end may run either.
    internal sealed class Dash
    {
        public Dash(Rules rules)
        {
            Speed = rules.AddField(Scope.Tuning, "dash_speed", 16f, min: 0, max: 100);
            Cooldown = rules.AddField(Scope.Tuning, "dash_cooldown", 1f, min: 0, max: 600);
            Wait = rules.AddField<int>(Scope.State, "dash_wait");
            Dashed = rules.AddEvent("dashed");
            Request = rules.AddRequest("dash", Start);
            rules.AddHook(Phase.AfterMode, Cool);
        }

        public Field<float> Speed { get; }    // in m/s
        public Field<float> Cooldown { get; } // in seconds
        public Field<int> Wait { get; }       // ticks until the next dash
        public EventId Dashed { get; }        // for the sound and the streaks
        public RequestId Request { get; }     // pass it to Client.Request

        private void Start(Step step)
        {
            Values values = step.Values;
            bool able = step.Mode is ModeId.Walking or ModeId.Falling;
            if (!able || values.Get(Wait) > 0)
            {
                step.Refuse();
                return;
            }

            Vec3 way = step.Stick.Normalized();
            if (way == default) way = Vec3.LookDirection(values.Get(Fields.Yaw));
            values.Set(Fields.Velocity, way * values.Get(Speed));
            values.Set(Wait, ExactMath.RoundToInt((float)(values.Get(Cooldown) * step.TickRate)));
            step.Emit(Dashed);
        }

        private void Cool(Step step)
        {
            int wait = step.Values.Get(Wait);
            if (wait > 0) step.Values.Set(Wait, wait - 1);
        }
    }
}
