namespace Surefoot;

/// <summary>Buttons, a bit each. <see cref="Rules.AddFlag"/> makes more.</summary>
[Flags]
public enum Buttons
{
    /// <summary>No button.</summary>
    None = 0,
    /// <summary>Jumps.</summary>
    Jump = SF_FLAG_JUMP,
    /// <summary>Crouches or slides.</summary>
    Crouch = SF_FLAG_CROUCH,
    /// <summary>Sprints.</summary>
    Sprint = SF_FLAG_SPRINT,
}

/// <summary>A movement mode. <see cref="Rules.AddMode"/> makes more.</summary>
public enum ModeId
{
    /// <summary>On a floor.</summary>
    Walking = SF_MODE_WALKING,
    /// <summary>In the air.</summary>
    Falling = SF_MODE_FALLING,
    /// <summary>Sliding along a floor.</summary>
    Slide = SF_MODE_SLIDE,
    /// <summary>Lying on a floor.</summary>
    Prone = SF_MODE_PRONE,
    /// <summary>In water.</summary>
    Swimming = SF_MODE_SWIMMING,
    /// <summary>Climbing.</summary>
    Ladder = SF_MODE_LADDER,
}

/// <summary>A one-shot request. <see cref="Rules.AddRequest"/> makes more.</summary>
public enum RequestId
{
    /// <summary>Goes prone. It has no payload.</summary>
    Prone = SF_REQUEST_PRONE,
}

/// <summary>Something that the server does to a character. <see cref="Rules.AddEffect"/> makes more.</summary>
public enum EffectId
{
    /// <summary>Starts a fall. The payload is a <see cref="Vec3"/>: the new velocity.</summary>
    Launch = SF_EFFECT_LAUNCH,
    /// <summary>Marks the move from which a character has a new class.</summary>
    Retune = SF_EFFECT_RETUNE,
}

/// <summary>Something that happens in a move. <see cref="Rules.AddEvent"/> makes more.</summary>
public enum EventId
{
    /// <summary>It has no payload.</summary>
    Jumped = SF_EVENT_JUMPED,
    /// <summary>The payload is a float: the speed of the fall.</summary>
    Landed = SF_EVENT_LANDED,
    /// <summary>The payload is two <see cref="ModeId"/>s: the old and the new.</summary>
    ModeChanged = SF_EVENT_MODE_CHANGED,
    /// <summary>The payload is a float: the yaw to give the camera.</summary>
    Teleported = SF_EVENT_TELEPORTED,
    /// <summary>It has no payload.</summary>
    OutOfWorld = SF_EVENT_OUT_OF_WORLD,
    /// <summary>The payload is an int: the volume.</summary>
    EnteredVolume = SF_EVENT_ENTERED_VOLUME,
    /// <summary>The payload is an int: the volume.</summary>
    LeftVolume = SF_EVENT_LEFT_VOLUME,
}

/// <summary>A kind of entity, from <see cref="Rules.AddKind"/>.</summary>
public enum KindId { }

/// <summary>A client of a match. Ids are never reused.</summary>
public enum ClientId : uint
{
    /// <summary>No client.</summary>
    None,
}

/// <summary>A character of a match. Ids are never reused.</summary>
public enum CharacterId : uint
{
    /// <summary>No character.</summary>
    None,
}

/// <summary>An entity. Its id is the same at every end.</summary>
public enum EntityId : ulong
{
    /// <summary>No entity.</summary>
    None,
}

/// <summary>A transport's connection. A transport of your own may use any number.</summary>
public enum PeerId : ulong
{
    /// <summary>Within one process.</summary>
    Local,
}

/// <summary>How tall the capsule is.</summary>
public enum Stance
{
    /// <summary>Upright.</summary>
    Stand = SF_STANCE_STAND,
    /// <summary>Crouching or sliding.</summary>
    Crouch = SF_STANCE_CROUCH,
    /// <summary>Lying.</summary>
    Prone = SF_STANCE_PRONE,
}
