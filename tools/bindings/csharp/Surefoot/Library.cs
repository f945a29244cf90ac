[assembly: CLSCompliant(false)]

namespace Surefoot;

/// <summary>The parts that a build of the native library may lack.</summary>
[Flags]
public enum Features
{
    /// <summary><see cref="EnetHost"/>.</summary>
    Enet = SF_FEATURE_ENET,
    /// <summary>Loading and saving levels, tuning and abilities.</summary>
    Assets = SF_FEATURE_ASSETS,
    /// <summary>Mesh files.</summary>
    Import = SF_FEATURE_IMPORT,
    /// <summary><see cref="Recorder"/>.</summary>
    Recording = SF_FEATURE_RECORDING,
    /// <summary><see cref="Game.RunDedicated"/>.</summary>
    Dedicated = SF_FEATURE_DEDICATED,
    /// <summary><see cref="Game.RunSoak"/>.</summary>
    Soak = SF_FEATURE_SOAK,
}

/// <summary>The native library, libsurefoot.</summary>
public static unsafe class Library
{
    /// <summary>Its release, such as "0.1.0".</summary>
    public static string Version => Utf8.Read(sf_version());
    /// <summary>What it was built with.</summary>
    public static Features Features => (Features)sf_features();
    /// <summary>Why this thread's latest command returned false or <c>None</c>.</summary>
    public static string LastError => Utf8.Read(sf_last_error());
    /// <summary>A steady clock. Sessions take their time from you, and any steady clock will do.</summary>
    public static TimeSpan Now => Nanoseconds.ToTimeSpan(sf_now());
}
