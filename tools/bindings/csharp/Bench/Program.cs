using System.Runtime.InteropServices;

namespace Surefoot.Bench;

/// <summary>Times a step with and without the dash, in C++ and in C#, taking turns in one process.</summary>
internal static unsafe class Program
{
    private const int Moves = 6000;
    private const int WarmUpRounds = 30;
    private const int Rounds = 31;

    private static int Main()
    {
        using Runner plain = new(withDash: false), dashing = new(withDash: true);
        Func<Vec3>[] runs = [() => InCpp(0), () => InCpp(1), () => plain.Run(Moves), () => dashing.Run(Moves)];
        Vec3[] ends = Array.ConvertAll(runs, run => run());
        if (ends[0] != ends[2] || ends[1] != ends[3] || ends[0] == ends[1])
        {
            Console.Error.WriteLine($"The languages did not make the same moves: {string.Join(" ", ends)}");
            return 1;
        }

        double[] median = MedianNanoseconds(runs);
        Console.WriteLine($"ns a step, the median of {Rounds} rounds of {Moves} moves\n" +
            $"{"",4}{"no hook",10}{"dash",10}{"the hooks",12}");
        Print("C++", median[0], median[1]);
        Print("C#", median[2], median[3]);
        return 0;
    }

    private static double[] MedianNanoseconds(Func<Vec3>[] runs)
    {
        double[][] times = Array.ConvertAll(runs, _ => new double[Rounds]);
        for (int round = -WarmUpRounds; round < Rounds; round++)
        {
            for (int i = 0; i < runs.Length; i++)
            {
                TimeSpan start = Library.Now;
                runs[i]();
                if (round >= 0) times[i][round] = (Library.Now - start).TotalMilliseconds * 1e6 / Moves;
            }
        }
        Array.ForEach(times, Array.Sort);
        return Array.ConvertAll(times, sorted => sorted[Rounds / 2]);
    }

    private static void Print(string language, double plain, double dashing) =>
        Console.WriteLine($"{language,-4}{plain,10:F0}{dashing,10:F0}{dashing - plain,12:F0}");

    private static Vec3 InCpp(int withDash)
    {
        Vec3 end;
        dash_steps(withDash, Moves, &end);
        return end;
    }

    [DllImport("libdash_steps")]
    private static extern void dash_steps(int withDash, int moves, Vec3* end);
}
