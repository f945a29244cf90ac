using System.Diagnostics.CodeAnalysis;
using System.Linq;
using System.Reflection;

namespace Surefoot.Tests;

/// <summary>Runs each public method of each class named ...Tests, or those whose names hold the argument.</summary>
internal static class Runner
{
    [SuppressMessage("Design", "CA1031", Justification = "Any exception is a test's failure.")]
    private static int Main(string[] args)
    {
        var tests = typeof(Runner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Where(test => args.Length == 0 || NameOf(test).Contains(args[0], StringComparison.Ordinal))
            .ToList();
        int failed = 0;
        foreach (MethodInfo test in tests)
        {
            try { test.Invoke(null, null); }
            catch (Exception thrown)
            {
                Console.WriteLine($"FAILED {NameOf(test)}: {thrown.InnerException ?? thrown}");
                failed++;
            }
        }
        Console.WriteLine($"{tests.Count - failed} of {tests.Count} tests passed");
        return failed == 0 && tests.Count > 0 ? 0 : 1;
    }

    private static string NameOf(MethodInfo test) => $"{test.DeclaringType.Name}.{test.Name}";
}
