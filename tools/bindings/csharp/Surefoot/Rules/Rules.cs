namespace Surefoot;

/// <summary>Code that runs inside a character's move, on both ends and again in replays.</summary>
/// <remarks>
/// It must read nothing that changes but its step. If it throws in a request or an effect, that is
/// refused; elsewhere, what it has done stands. The call that ran it then finishes, and throws.
/// </remarks>
public delegate void Hook(Step step);

/// <summary>Code that runs an entity for one tick, under the same terms as a <see cref="Hook"/>.</summary>
public delegate void EntityHook(EntityStep step);

/// <summary>When a hook runs, once a move. They are listed in the order of running.</summary>
public enum Phase
{
    /// <summary>Before the built-in buttons act: the place to ignore one.</summary>
    BeforeButtons = SF_PHASE_BEFORE_BUTTONS,
    /// <summary>After them, and after the base has carried the character.</summary>
    BeforeRequests = SF_PHASE_BEFORE_REQUESTS,
    /// <summary>Before the stance follows the mode.</summary>
    AfterRequests = SF_PHASE_AFTER_REQUESTS,
    /// <summary>Before any motion.</summary>
    BeforeMode = SF_PHASE_BEFORE_MODE,
    /// <summary>After all motion.</summary>
    AfterMode = SF_PHASE_AFTER_MODE,
}

/// <summary>What both ends run: fields, modes, requests, effects, entities and their hooks.</summary>
/// <remarks>
/// Both ends must add the same things in the same order. Once anything has been made from the rules
/// they cannot change, and any number of threads may read them. Whatever runs the hooks keeps them alive.
/// </remarks>
public sealed unsafe class Rules : NativeObject
{
    private readonly List<CallbackTarget> targets = [];

    /// <summary>Makes the built-in rules.</summary>
    public Rules()
    {
        sf_rules made;
        Check(sf_rules_create(&made));
        Own((ulong)made);
    }

    private sf_rules Handle => (sf_rules)Id;

    /// <summary>Adds a field. Input is clamped to the range.</summary>
    /// <remarks>
    /// Any other field outside it is refused when a session is given it, as by <see cref="Server.Set"/>.
    /// <c>Values.Set</c> does not check it, and a hook is never held to it.
    /// </remarks>
    public Field<T> AddField<T>(Scope scope, string name, T initial = default, double? min = null,
        double? max = null, FieldTraits traits = FieldTraits.None) where T : unmanaged
    {
        RequireNoEntity(scope);
        return AddField(scope, null, name, initial, min, max, traits);
    }

    /// <summary>Adds a field to a kind of entity.</summary>
    public Field<T> AddField<T>(KindId kind, string name, T initial = default,
        FieldTraits traits = FieldTraits.None) where T : unmanaged =>
        AddField(Scope.Entity, kind, name, initial, null, null, traits);

    /// <summary>Adds a button.</summary>
    public Buttons AddFlag(string name)
    {
        using var scratch = new Scratch();
        int id;
        Check(sf_rules_add_flag(Handle, scratch.Text(name), &id));
        return (Buttons)id;
    }

    /// <summary>Adds an event for hooks to emit.</summary>
    public EventId AddEvent(string name)
    {
        using var scratch = new Scratch();
        int id;
        Check(sf_rules_add_event(Handle, scratch.Text(name), &id));
        return (EventId)id;
    }

    /// <summary>Adds a movement mode.</summary>
    /// <param name="name">Unique among modes.</param>
    /// <param name="run">Runs once a substep while the mode lasts.</param>
    /// <param name="enter">Runs after the old mode's exit.</param>
    /// <param name="exit">Runs on leaving. It cannot choose a mode.</param>
    /// <param name="grounded">The character is on a floor, and so rides its base.</param>
    public ModeId AddMode(string name, Hook? run, Hook? enter = null, Hook? exit = null, bool grounded = false)
    {
        using var scratch = new Scratch();
        sf_mode_def def = ModeDef(run, enter, exit);
        def.name = scratch.Text(name);
        def.grounded = grounded ? 1 : 0;
        int id;
        Check(sf_rules_add_mode(Handle, &def, &id));
        return (ModeId)id;
    }

    /// <summary>Adds a kind of entity. Without a hook, one stays as it is.</summary>
    public KindId AddKind(string name, EntityHook? run = null)
    {
        using var scratch = new Scratch();
        sf_kind_def def;
        Check(sf_kind_defaults(&def, sizeof(sf_kind_def)));
        def.name = scratch.Text(name);
        def.run = run != null ? Callbacks.RunEntity : default;
        def.user = Keep(new EntityHookTarget(run));
        int id;
        Check(sf_rules_add_kind(Handle, &def, &id));
        return (KindId)id;
    }

    /// <summary>Adds a one-shot request. The hook grants it by acting, or refuses it.</summary>
    public RequestId AddRequest(string name, Hook? hook, int payloadSize = 0)
    {
        using var scratch = new Scratch();
        int id;
        Check(sf_rules_add_request(Handle, scratch.Text(name), payloadSize, hook != null ? Callbacks.Run : default,
            Keep(new HookTarget(hook)), &id));
        return (RequestId)id;
    }

    /// <summary>Adds something that the server does to a character. Any hook runs as a move starts.</summary>
    public EffectId AddEffect(string name, Hook? hook, int payloadSize = 0)
    {
        using var scratch = new Scratch();
        int id;
        Check(sf_rules_add_effect(Handle, scratch.Text(name), payloadSize, hook != null ? Callbacks.Run : default,
            Keep(new HookTarget(hook)), &id));
        return (EffectId)id;
    }

    /// <summary>Adds a hook that runs on every move.</summary>
    public void AddHook(Phase phase, Hook hook) => Check(sf_rules_add_hook(Handle, (int)phase, Callbacks.Run, Keep(hook)));

    /// <summary>Holding the button for so many seconds, a tuning field, makes a request with no payload.</summary>
    public void RequestOnHold(Buttons button, Field<float> seconds, RequestId request) =>
        Check(sf_rules_request_on_hold(Handle, (int)button, seconds.Id, (int)request));

    /// <summary>Other players who see a character get this event of its too.</summary>
    public void Show(EventId id) => Check(sf_rules_show(Handle, (int)id));

    /// <summary>Gives a built-in mode those hooks that are not null. See <see cref="Step.RunBuiltin"/>.</summary>
    public void Replace(ModeId mode, Hook? run, Hook? enter = null, Hook? exit = null)
    {
        sf_mode_def def = ModeDef(run, enter, exit);
        Check(sf_rules_replace_mode(Handle, (int)mode, &def));
    }

    /// <summary>Gives a built-in request another hook.</summary>
    public void Replace(RequestId request, Hook hook) =>
        Check(sf_rules_replace_request(Handle, (int)request, Callbacks.Run, Keep(hook)));

    /// <summary>Turns a built-in mode off.</summary>
    public void Disable(ModeId mode) => Check(sf_rules_disable(Handle, SF_SORT_MODE, (int)mode));

    /// <summary>Turns a built-in request off.</summary>
    public void Disable(RequestId request) => Check(sf_rules_disable(Handle, SF_SORT_REQUEST, (int)request));

    /// <summary>Finds a field by its name, such as the tuning's "walk_speed", or throws.</summary>
    public Field<T> FindField<T>(Scope scope, string name) where T : unmanaged
    {
        RequireNoEntity(scope);
        using var scratch = new Scratch();
        sf_field_info info;
        Check(sf_rules_find_field(Handle, (int)scope, scratch.Text(name), &info, sizeof(sf_field_info)));
        return Typed<T>(info);
    }

    /// <summary>Finds a field of a kind of entity, or throws.</summary>
    public Field<T> FindField<T>(KindId kind, string name) where T : unmanaged
    {
        using var scratch = new Scratch();
        sf_field_info info;
        Check(sf_rules_find_entity_field(Handle, (int)kind, scratch.Text(name), &info, sizeof(sf_field_info)));
        return Typed<T>(info);
    }

    /// <summary>Lists a scope's fields.</summary>
    public IReadOnlyList<FieldDescription> ListFields(Scope scope)
    {
        RequireNoEntity(scope);
        List<FieldDescription> all = [];
        sf_field_info info;
        while (Check(sf_rules_field_at(Handle, (int)scope, all.Count, &info, sizeof(sf_field_info)))) all.Add(new(info));
        return all;
    }

    /// <summary>Lists the fields of a kind of entity.</summary>
    public IReadOnlyList<FieldDescription> ListFields(KindId kind)
    {
        List<FieldDescription> all = [];
        sf_field_info info;
        while (Check(sf_rules_entity_field_at(Handle, (int)kind, all.Count, &info, sizeof(sf_field_info))))
        {
            all.Add(new(info));
        }
        return all;
    }

    /// <summary>Finds something by its exact name, or throws.</summary>
    /// <typeparam name="TId">Buttons, ModeId, RequestId, EventId, EffectId or KindId.</typeparam>
    public TId Find<TId>(string name) where TId : unmanaged, Enum
    {
        using var scratch = new Scratch();
        int id;
        Check(sf_rules_find(Handle, SortOf(typeof(TId)), scratch.Text(name), &id));
        return *(TId*)&id;
    }

    /// <summary>The reverse of <see cref="Find"/>.</summary>
    public string NameOf<TId>(TId id) where TId : unmanaged, Enum
    {
        byte* name;
        int result = sf_rules_name(Handle, SortOf(typeof(TId)), *(int*)&id, &name);
        string text = result == SF_OK ? Utf8.ReadName(name) : "";
        Check(result);
        return text;
    }

    internal static sf_rules HandleOf(Rules rules) => Errors.NotNull(rules, nameof(rules)).Handle;

    private protected override int Destroy(ulong handle) => sf_rules_destroy((sf_rules)handle);

    private static int SortOf(Type id) =>
        id == typeof(Buttons) ? SF_SORT_FLAG
        : id == typeof(ModeId) ? SF_SORT_MODE
        : id == typeof(RequestId) ? SF_SORT_REQUEST
        : id == typeof(EventId) ? SF_SORT_EVENT
        : id == typeof(EffectId) ? SF_SORT_EFFECT
        : id == typeof(KindId) ? SF_SORT_KIND
        : throw new SurefootException(ErrorCode.WrongType, $"Rules do not declare a {id.Name}.");

    private static void RequireNoEntity(Scope scope)
    {
        if (scope == Scope.Entity) throw new ArgumentException("Give the kind of entity in its place.", nameof(scope));
    }

    private static Field<T> Typed<T>(in sf_field_info info) where T : unmanaged
    {
        Field<T> field = new(info.field);
        return field.Type == info.type ? field : throw new SurefootException(ErrorCode.WrongType,
            $"The field {Utf8.Read(info.name)} is a {FieldTypes.All[info.type].Name}, not a {typeof(T).Name}.");
    }

    private Field<T> AddField<T>(Scope scope, KindId? kind, string name, T initial, double? min, double? max,
        FieldTraits traits) where T : unmanaged
    {
        using var scratch = new Scratch();
        sf_field_def def;
        Check(sf_field_defaults(&def, sizeof(sf_field_def)));
        def.scope = (int)scope;
        def.kind = (int?)kind ?? def.kind;
        def.name = scratch.Text(name);
        def.min = min ?? def.min;
        def.max = max ?? def.max;
        def.shown = (int)(traits & FieldTraits.Shown);
        def.blended = (int)(traits & FieldTraits.Blended);
        def.release_when_filled = (int)(traits & FieldTraits.ReleaseWhenFilled);
        def.type = FieldTypes.Of(typeof(T));
        switch (def.type)
        {
            case SF_TYPE_BOOL: def.initial = *(bool*)&initial ? 1 : 0; break;
            case SF_TYPE_INT32: def.initial = *(int*)&initial; break;
            case SF_TYPE_INT64: def.initial_int64 = *(long*)&initial; break;
            case SF_TYPE_FLOAT: def.initial = *(float*)&initial; break;
            default: def.initial_vec3 = *(Vec3*)&initial; break;
        }
        int id;
        Check(sf_rules_add_field(Handle, &def, &id));
        return new(id);
    }

    private sf_mode_def ModeDef(Hook? run, Hook? enter, Hook? exit)
    {
        sf_mode_def def;
        Check(sf_mode_defaults(&def, sizeof(sf_mode_def)));
        def.run = run != null ? Callbacks.Run : default;
        def.enter = enter != null ? Callbacks.Enter : default;
        def.exit = exit != null ? Callbacks.Exit : default;
        def.user = Keep(new HookTarget(run, enter, exit));
        return def;
    }

    private void* Keep(Hook hook) => Keep(new HookTarget(Errors.NotNull(hook, nameof(hook))));

    private void* Keep(CallbackTarget target)
    {
        targets.Add(target);
        return target.User;
    }
}
