namespace Surefoot;

/// <summary>The bytes that go with a request, an effect or an event. The default is empty.</summary>
public readonly unsafe struct Payload
{
    /// <summary>The most bytes that it holds.</summary>
    public const int MaxLength = SF_MAX_PAYLOAD;

    private readonly sf_action raw;

    /// <summary>Copies the bytes.</summary>
    public Payload(ReadOnlySpan<byte> bytes)
    {
        if (bytes.Length > MaxLength)
        {
            throw new ArgumentException($"A payload has at most {MaxLength} bytes, not {bytes.Length}.", nameof(bytes));
        }
        sf_action made = new() { size = bytes.Length };
        bytes.CopyTo(new Span<byte>(made.bytes, MaxLength));
        raw = made;
    }

    internal Payload(in sf_action action) => raw = action;

    /// <summary>How many bytes there are.</summary>
    public int Length => raw.size;

    /// <summary>Copies a value's bytes. It must have no padding, which could differ between the ends.</summary>
    public static Payload Of<T>(T value) where T : unmanaged => new(new ReadOnlySpan<byte>(&value, sizeof(T)));

    /// <summary>The value that these bytes are. It throws if that has another size.</summary>
    public T Read<T>() where T : unmanaged
    {
        if (sizeof(T) != Length)
        {
            throw new InvalidOperationException($"The payload has {Length} bytes, and a {typeof(T).Name} has {sizeof(T)}.");
        }
        T value = default;
        CopyTo(new Span<byte>(&value, sizeof(T)));
        return value;
    }

    /// <summary>Copies the bytes to the start of a span.</summary>
    public void CopyTo(Span<byte> destination)
    {
        sf_action copy = raw;
        new ReadOnlySpan<byte>(copy.bytes, Length).CopyTo(destination);
    }

    internal sf_action ToAction(int id = 0) => raw with { id = id };
}

/// <summary>A request, with its payload.</summary>
public readonly struct Request(RequestId id, Payload payload = default)
{
    private readonly sf_action raw = payload.ToAction((int)id);

    /// <summary>Which request it is.</summary>
    public RequestId Id => (RequestId)raw.id;
    /// <summary>Its bytes.</summary>
    public Payload Payload => new(raw);
}

/// <summary>An effect, with its payload.</summary>
public readonly struct Effect(EffectId id, Payload payload = default)
{
    private readonly sf_action raw = payload.ToAction((int)id);

    /// <summary>Which effect it is.</summary>
    public EffectId Id => (EffectId)raw.id;
    /// <summary>Its bytes.</summary>
    public Payload Payload => new(raw);
}

/// <summary>An event that a move emitted, with its payload.</summary>
public readonly struct StepEvent
{
    private readonly sf_action raw;

    internal StepEvent(in sf_action raw) => this.raw = raw;

    /// <summary>Which event it is.</summary>
    public EventId Id => (EventId)raw.id;
    /// <summary>Its bytes.</summary>
    public Payload Payload => new(raw);
}
