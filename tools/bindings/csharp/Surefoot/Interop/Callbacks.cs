using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Surefoot;

/// <summary>Mono's and Unity's ahead-of-time compilers look for an attribute of this name.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
{
    public Type Type { get; } = type;
}

/// <summary>The only functions that native code calls.</summary>
/// <remarks>
/// They are static, so that they can be compiled ahead of time, and their delegates are kept for
/// good. The game's own delegates are found through <c>user</c>.
/// </remarks>
[SuppressMessage("Design", "CA1031", Justification = "No exception may unwind native frames.")]
internal static unsafe class Callbacks
{
    private static readonly List<Delegate> Kept = [];

    public static readonly IntPtr Run = Keep<sf_hook_fn>(OnRun);
    public static readonly IntPtr Enter = Keep<sf_hook_fn>(OnEnter);
    public static readonly IntPtr Exit = Keep<sf_hook_fn>(OnExit);
    public static readonly IntPtr RunEntity = Keep<sf_hook_fn>(OnRunEntity);
    public static readonly IntPtr Observer = Keep<sf_observer_fn>(OnChange);
    public static readonly IntPtr Clock = Keep<sf_clock_fn>(OnClock);
    public static readonly IntPtr Steer = Keep<sf_steer_fn>(OnSteer);
    public static readonly IntPtr Start = Keep<sf_match_fn>(OnStart);
    public static readonly IntPtr Event = Keep<sf_event_fn>(OnEvent);
    public static readonly IntPtr Tick = Keep<sf_match_fn>(OnTick);

    private static IntPtr Keep<T>(T function) where T : Delegate
    {
        Kept.Add(function);
        return Marshal.GetFunctionPointerForDelegate(function);
    }

    private static int Call(Hook? hook, sf_step step, sf_values values)
    {
        try { hook!(new Step(step, values)); }
        catch (Exception thrown) { return Errors.Report(thrown); }
        return SF_OK;
    }

    [MonoPInvokeCallback(typeof(sf_hook_fn))]
    private static int OnRun(sf_step step, sf_values values, void* user) =>
        Call(((HookTarget)CallbackTarget.Find(user)).Run, step, values);

    [MonoPInvokeCallback(typeof(sf_hook_fn))]
    private static int OnEnter(sf_step step, sf_values values, void* user) =>
        Call(((HookTarget)CallbackTarget.Find(user)).Enter, step, values);

    [MonoPInvokeCallback(typeof(sf_hook_fn))]
    private static int OnExit(sf_step step, sf_values values, void* user) =>
        Call(((HookTarget)CallbackTarget.Find(user)).Exit, step, values);

    [MonoPInvokeCallback(typeof(sf_hook_fn))]
    private static int OnRunEntity(sf_step step, sf_values values, void* user)
    {
        try { ((EntityHookTarget)CallbackTarget.Find(user)).Run!(new EntityStep(step, values)); }
        catch (Exception thrown) { return Errors.Report(thrown); }
        return SF_OK;
    }

    [MonoPInvokeCallback(typeof(sf_observer_fn))]
    private static int OnChange(sf_change* change, void* user)
    {
        try { ((ObserverTarget)CallbackTarget.Find(user)).Observer!(new Change(*change)); }
        catch (Exception thrown) { return Errors.Report(thrown); }
        return SF_OK;
    }

    [MonoPInvokeCallback(typeof(sf_clock_fn))]
    private static int OnClock(long* seconds, void* user)
    {
        try { *seconds = ((ObserverTarget)CallbackTarget.Find(user)).Clock!().ToUnixTimeSeconds(); }
        catch (Exception thrown) { return Errors.Report(thrown); }
        return SF_OK;
    }

    [MonoPInvokeCallback(typeof(sf_steer_fn))]
    private static int OnSteer(sf_command* command, void* user)
    {
        var pilot = (PilotTarget)CallbackTarget.Find(user);
        try { pilot.Steer!(new Command(command, pilot.ClientFor(command->client))); }
        catch (Exception thrown) { return Errors.Report(thrown); }
        return SF_OK;
    }

    [MonoPInvokeCallback(typeof(sf_match_fn))]
    private static int OnStart(sf_server server, void* user)
    {
        var game = (GameTarget)CallbackTarget.Find(user);
        try { game.OnStart!(game.ServerFor(server)); }
        catch (Exception thrown) { return Errors.Report(thrown); }
        return SF_OK;
    }

    [MonoPInvokeCallback(typeof(sf_event_fn))]
    private static int OnEvent(sf_server server, sf_server_event* happened, int* handled, void* user)
    {
        var game = (GameTarget)CallbackTarget.Find(user);
        try
        {
            Server lent = game.ServerFor(server);
            *handled = game.OnEvent!(lent, lent.Keep(*happened)) ? 1 : 0;
        }
        catch (Exception thrown) { return Errors.Report(thrown); }
        return SF_OK;
    }

    [MonoPInvokeCallback(typeof(sf_match_fn))]
    private static int OnTick(sf_server server, void* user)
    {
        var game = (GameTarget)CallbackTarget.Find(user);
        try { game.OnTick!(game.ServerFor(server)); }
        catch (Exception thrown) { return Errors.Report(thrown); }
        return SF_OK;
    }
}
