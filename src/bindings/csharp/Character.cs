using System;

namespace Lope
{
    /// <summary>One of a world's, by its id, so that one which has gone throws.</summary>
    public sealed unsafe class Character : IDisposable
    {
        internal Character(World world, ulong id) => (World, Id) = (world, id);

        public World World { get; }

        public ulong Id { get; }

        /// <summary>For Native.</summary>
        public CharacterHandle* Handle
        {
            get
            {
                var found = Native.WorldFindCharacter(World.Handle, Id);
                return found != null ? found : throw new ObjectDisposedException(nameof(Character));
            }
        }

        public Vec3 Position => World.Kept(Native.CharacterPosition(Handle));

        public Vec3 Velocity => World.Kept(Native.CharacterVelocity(Handle));

        public double Yaw => World.Kept(Native.CharacterYaw(Handle));

        public Mode Mode => World.Kept(Native.CharacterMode(Handle));

        public Settings Settings
        {
            get => World.Kept(*Native.CharacterSettings(Handle));
            set => World.Finish(Native.CharacterSetSettings(Handle, &value));
        }

        /// <summary>The last tick's.</summary>
        public Event[] GetEvents()
        {
            uint count;
            var first = Native.CharacterEvents(Handle, &count);
            return World.Kept(new ReadOnlySpan<Event>(first, (int)count).ToArray());
        }

        /// <summary>Holds this input until the next call.</summary>
        public void Move(Vec3 direction) => World.Finish(Native.PawnHoldInput(Native.CharacterPawn(Handle), direction));

        public void Jump(bool isHeld = true) => World.Finish(Native.PawnSetJump(Native.CharacterPawn(Handle), isHeld));

        public void Crouch(bool isHeld = true) => World.Finish(Native.PawnSetCrouch(Native.CharacterPawn(Handle), isHeld));

        public void Teleport(Vec3 position) => World.Finish(Native.CharacterTeleport(Handle, position));

        public void Launch(Vec3 velocity) => World.Finish(Native.CharacterLaunch(Handle, velocity, 0));

        public void Dispose()
        {
            if (!World.IsClosed)
            {
                Native.CharacterDestroy(Native.WorldFindCharacter(World.Handle, Id));
                GC.KeepAlive(World);
            }
        }
    }
}
