using System.Runtime.ConstrainedExecution;
using System.Runtime.InteropServices;

namespace Surefoot;

/// <summary>What a callback's <c>user</c> pointer names.</summary>
/// <remarks>
/// Each object that can cause the call holds the target. The pointer itself is weak, since a strong
/// one would keep a forgotten session alive through a hook that refers to it.
/// </remarks>
internal abstract unsafe class CallbackTarget : CriticalFinalizerObject
{
    private GCHandle handle;

    protected CallbackTarget() => handle = GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection);

    ~CallbackTarget() => handle.Free();

    public void* User => (void*)GCHandle.ToIntPtr(handle);

    public static object Find(void* user) => GCHandle.FromIntPtr((IntPtr)user).Target;
}

internal sealed class HookTarget(Hook? run, Hook? enter = null, Hook? exit = null) : CallbackTarget
{
    public readonly Hook? Run = run;
    public readonly Hook? Enter = enter;
    public readonly Hook? Exit = exit;
}

internal sealed class EntityHookTarget(EntityHook? run) : CallbackTarget
{
    public readonly EntityHook? Run = run;
}

internal sealed class ObserverTarget(Action<Change>? observer, Func<DateTimeOffset>? clock = null) : CallbackTarget
{
    public readonly Action<Change>? Observer = observer;
    public readonly Func<DateTimeOffset>? Clock = clock;

    public IntPtr ObserverFunction => Observer != null ? Callbacks.Observer : default;
}

internal sealed class PilotTarget(Steer? steer, Client? own = null) : CallbackTarget
{
    public readonly Steer? Steer = steer;
    private readonly Dictionary<ulong, Client> bots = [];

    public Client? ClientFor(sf_client handle)
    {
        if (own != null || handle == default) return own;
        lock (bots)
        {
            if (!bots.TryGetValue((ulong)handle, out Client? bot)) bots[(ulong)handle] = bot = new Client(handle);
            return bot;
        }
    }
}

internal sealed class GameTarget(Game game) : CallbackTarget
{
    public readonly Action<Server>? OnStart = game.OnStart;
    public readonly ServerEventCallback? OnEvent = game.OnEvent;
    public readonly Action<Server>? OnTick = game.OnTick;
    private Server? server;

    /// <summary>One run of a program lends the same handle to all of its callbacks.</summary>
    public Server ServerFor(sf_server handle) => server ??= new Server(handle);
}
