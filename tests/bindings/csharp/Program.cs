// The tests, and with the argument "busy" the scene of busy.c. There is no test framework without a registry.
using System;
using System.Diagnostics;
using Lope;

internal static unsafe class Program
{
    private const int Count = 1000;
    private const int Ticks = 300;

    private static void Expect(bool holds, string what)
    {
        if (!holds)
        {
            throw new InvalidOperationException(what);
        }
    }

    private static void ExpectThrow<T>(Action action, string words) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            Expect(error.Message.Contains(words, StringComparison.Ordinal), error.Message);
            return;
        }
        Expect(false, $"nothing threw for {words}");
    }

    private static (Scene, World, Character) Start()
    {
        var scene = new Scene(Space.Unity);
        scene.AddBox((-10, -1, -10), (10, 0, 10));
        var world = new World(scene);
        return (scene, world, world.AddCharacter((0, 0, 0)));
    }

    private static void WalksAndRefuses()
    {
        var (_, world, hero) = Start();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        hero.Move((1, 0, 0));
        var saved = world.Save();
        for (var tick = 0; tick < 60; tick++)
        {
            world.Tick(1.0 / 60);
        }
        Expect(Math.Abs(hero.Position.X - 5.17) < 0.01, "a second's walk");
        world.Restore(saved);
        Expect(hero.Position.X == 0 && Native.ModeName(hero.Mode) == "walking", "a restore");
        var settings = hero.Settings;
        settings.Radius = -1;
        ExpectThrow<LopeException>(() => hero.Settings = settings, "radius is -1");
        ExpectThrow<ArgumentException>(() => world.Read(new Vec3[2]), "2 items");
    }

    private static void DisposesInAnyOrder()
    {
        foreach (var order in "012 021 102 120 201 210".Split())
        {
            var (scene, world, hero) = Start();
            foreach (var index in order)
            {
                var item = new IDisposable[] { scene, world, hero }[index - '0'];
                item.Dispose();
                item.Dispose();
                if (!world.IsClosed)
                {
                    world.Tick(0.1);
                }
            }
            ExpectThrow<ObjectDisposedException>(() => hero.Jump(), "World");
            ExpectThrow<ObjectDisposedException>(() => scene.AddBox((0, 0, 0), (1, 1, 1)), "Scene");
        }
        Start();
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    private static void PassesOnWhatACallbackThrows()
    {
        using var level = new HostLevel(Space.Godot, (query, box, gatherer) => throw new FormatException("no level"));
        using var world = new World(level);
        ExpectThrow<FormatException>(() => world.AddCharacter((0, 0, 0)), "no level");
    }

    private static Scene BusyScene()
    {
        var scene = new Scene(Native.SpaceUnreal());
        scene.AddBox((-9000, -9000, -50), (19000, 19000, 0));
        for (var i = 0; i < 8; i++)
        {
            scene.AddBox((1000 + 100 * i, 0, 0), (2000, 9000, 30 + 30 * i));
        }
        scene.AddMesh(new Vec3[] { (3000, 0, 0), (4000, 0, 250), (4000, 9000, 250) }, stackalloc[] { 0, 1, 2 });
        scene.AddWater((5000, 0, 0), (6000, 9000, 200));
        var deck = BodyDef.Defaults();
        (deck.Id, deck.Flags) = (1, (uint)SurfaceFlag.Moving);
        scene.AddBox((7000, 0, 0), (8000, 4000, 40), deck);
        return scene;
    }

    private static void PlayBusyScene()
    {
        using var scene = BusyScene();
        using var world = new World(scene, charactersCollide: true);
        var moves = TraversalDef.Defaults(world.Space);
        moves.Hangs = moves.WallRuns = true;
        for (var i = 0; i < Count; i++)
        {
            var character = world.AddCharacter((i % 32 * 280, i / 32 * 280, 260)).Handle;
            LocomotionHandle* locomotion;
            TraversalHandle* traversal;
            LopeException.Check(i % 10 == 0 ? Native.LocomotionCreate(character, null, &locomotion)
                : i % 10 == 1 ? Native.TraversalCreate(character, &moves, &traversal) : Result.Ok);
        }
        var (inputs, positions, buttons, watch) = (new Vec3[Count], new Vec3[Count], new byte[Count], new Stopwatch());
        for (var tick = 0; tick < Ticks; tick++)
        {
            for (int i = 0, turn = tick / 30; i < Count && tick % 30 == 0; i++)
            {
                inputs[i] = ((i * 7 + turn * 3) % 5 - 2, (i * 3 + turn * 5) % 7 - 3, 0);
                buttons[i] = (byte)((i + turn) % 4 == 0 ? CommandFlag.JumpHeld : 0);
            }
            watch.Start();
            scene.MoveBody(1, (ulong)tick + 1, 1.0 / 60, new Pose((0, 3 * tick, 0)));
            world.HoldInputs(inputs, buttons);
            world.Tick(1.0 / 60);
            world.Read(positions);
            watch.Stop();
        }
        Console.WriteLine($"{world.StateHash:x16} {positions[^1].X:0} {watch.Elapsed.TotalSeconds * 1e9 / Count / Ticks:0}");
    }

    private static void Main(string[] arguments)
    {
        if (arguments.Length > 0)
        {
            PlayBusyScene();
            return;
        }
        WalksAndRefuses();
        DisposesInAnyOrder();
        PassesOnWhatACallbackThrows();
    }
}
