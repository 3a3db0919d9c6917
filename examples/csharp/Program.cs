// A character walks up a step, on collision that C# answers for.
using System;
using System.Numerics;
using Lope;

var boxes = new (Vector3 Centre, Vector3 HalfSize)[]
{
    (new Vector3(0, -0.5f, 0), new Vector3(20, 0.5f, 20)),
    (new Vector3(0, 0.15f, 10), new Vector3(2, 0.15f, 7)),
};

// An engine would ask its broad phase for what touches the box.
using var level = new HostLevel(Space.Unity, (query, box, gatherer) =>
{
    foreach (var (centre, halfSize) in boxes)
    {
        gatherer.AddBox(new Pose(centre), halfSize);
    }
});
using var world = new World(level);
var hero = world.AddCharacter(Vector3.Zero);

hero.Move(Vector3.UnitZ);
for (var tick = 0; tick < 60; tick++)
{
    world.Tick(1.0 / 60);
}
Console.WriteLine($"{hero.Mode} at {hero.Position}");
