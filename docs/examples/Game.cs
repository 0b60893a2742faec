// The engine plays a whole game against itself, through the C library. Usage: Game [yote|yut] [SEED]
// For Unity or Godot, copy the class YoteEngine.

using System;
using System.Runtime.InteropServices;
using System.Text;

public sealed class YoteEngine : IDisposable
{
#if UNITY_IOS && !UNITY_EDITOR
    const string Library = "__Internal";
#else
    const string Library = "yote_engine";
#endif
    const CallingConvention C = CallingConvention.Cdecl;
    [DllImport(Library, CallingConvention = C)] static extern IntPtr yote_engine_new();
    [DllImport(Library, CallingConvention = C)] static extern int yote_engine_send(IntPtr engine, byte[] lines);
    // Not declared as a string, which the runtime would free.
    [DllImport(Library, CallingConvention = C)] static extern IntPtr yote_engine_read(IntPtr engine, int timeoutMs);
    [DllImport(Library, CallingConvention = C)] static extern void yote_engine_free(IntPtr engine);

    IntPtr engine = yote_engine_new();

    public void Send(string lines)
    {
        int status = yote_engine_send(engine, Encoding.UTF8.GetBytes(lines + "\0"));
        if (status != 0) throw new InvalidOperationException($"yote_engine_send gave {status}");
    }

    /// The next line, or null. With no timeout it never waits, so it can be called in each frame.
    public string Read(int timeoutMs = 0) => Marshal.PtrToStringUTF8(yote_engine_read(engine, timeoutMs));

    public void Dispose()
    {
        yote_engine_free(engine);
        engine = IntPtr.Zero;
    }
}

static class Game
{
    /// Sends a command, and gives the words that follow `reply` in its answer.
    static string[] Ask(YoteEngine engine, string command, string reply = "response ")
    {
        engine.Send(command);
        while (true)
        {
            string line = engine.Read(-1);
            if (line == null || line.StartsWith("info string error")) throw new InvalidOperationException(line);
            if (line.StartsWith(reply)) return line.Substring(reply.Length).Split(' ');
        }
    }

    /// The odds read "do 96 gae 216 ...", in 625.
    static string ThrowSticks(string[] odds, Random random)
    {
        int left = random.Next(625), at = 0;
        while ((left -= int.Parse(odds[at + 1])) >= 0) at += 2;
        return odds[at];
    }

    static void Main(string[] args)
    {
        string game = args.Length > 0 ? args[0] : "yote";
        int seed = args.Length > 1 ? int.Parse(args[1]) : 1;
        var random = new Random(seed);
        using (var engine = new YoteEngine())
        {
            engine.Send($"setoption name Game value {game}\nsetoption name Seed value {seed}");
            engine.Send("setoption name Level value 4");
            while (Ask(engine, "query gameover")[0] == "false")
            {
                string move = Array.IndexOf(Ask(engine, "query turn"), "throw") >= 0
                    ? ThrowSticks(Ask(engine, "query odds"), random)
                    : Ask(engine, "go nodes 1000", "bestmove ")[0];
                Console.Write(move + " ");
                engine.Send("moves " + move);
            }
            Console.WriteLine("\n" + Ask(engine, "query result")[0]);
        }
    }
}
