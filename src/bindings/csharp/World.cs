using System;
using System.Runtime.InteropServices;

namespace Lope
{
    /// <summary>Characters in a level. Disposing it ends them too.</summary>
    public sealed unsafe class World : SafeHandle
    {
        private readonly Level level;

        static World() => Native.CheckLayouts();

        public World(Level level, bool charactersCollide = false) : base(IntPtr.Zero, true)
        {
            this.level = level;
            var (def, collision) = (WorldDef.Defaults(), level.Collision);
            (def.Space, def.CharactersCollide) = (level.Space, charactersCollide);
            def.Collision = &collision;
            var isHeld = false;
            level.DangerousAddRef(ref isHeld);
            WorldHandle* made = null;
            var result = Native.WorldCreate(&def, &made);
            SetHandle((IntPtr)made);
            if (IsInvalid)
            {
                level.DangerousRelease();
            }
            Finish(result);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>For Native. Keep the world alive meanwhile.</summary>
        public WorldHandle* Handle => IsClosed ? throw new ObjectDisposedException(nameof(World)) : (WorldHandle*)handle;

        public Space Space => level.Space;

        public int Count => (int)Kept(Native.WorldCharacterCount(Handle));

        public ulong TickNumber => Kept(Native.WorldTickNumber(Handle));

        public ulong StateHash => Kept(Native.WorldHash(Handle));

        /// <summary>It stays until it is disposed, or the world is.</summary>
        public Character AddCharacter(Vec3 position, Settings? settings = null)
        {
            var (def, tuning) = (CharacterDef.Defaults(), settings ?? Settings.Defaults(Space, Preset.Default));
            def.Position = position;
            def.Settings = &tuning;
            CharacterHandle* made;
            Finish(Native.CharacterCreate(Handle, &def, &made));
            return new Character(this, Native.CharacterId(made));
        }

        public void Tick(double seconds) => Finish(Native.WorldTick(Handle, seconds));

        /// <summary>For every character in order of id. The buttons are CommandFlag bits. Either may be empty.</summary>
        public void HoldInputs(ReadOnlySpan<Vec3> inputs, ReadOnlySpan<byte> buttons = default)
        {
            var count = CheckedCount(stackalloc[] { inputs.Length, buttons.Length });
            fixed (Vec3* moves = inputs)
            fixed (byte* held = buttons)
            {
                Finish(Native.WorldHoldInputs(Handle, moves, held, count));
            }
        }

        /// <summary>Fills those that are not empty.</summary>
        public void Read(Span<Vec3> positions, Span<Vec3> velocities = default, Span<double> yaws = default,
            Span<byte> modes = default)
        {
            var count = CheckedCount(stackalloc[] { positions.Length, velocities.Length, yaws.Length, modes.Length });
            fixed (Vec3* feet = positions, speeds = velocities)
            fixed (double* angles = yaws)
            fixed (byte* kinds = modes)
            {
                Finish(Native.WorldReadCharacters(Handle, feet, speeds, angles, kinds, count));
            }
        }

        public byte[] Save()
        {
            nuint size;
            Finish(Native.WorldSave(Handle, null, 0, &size));
            var saved = new byte[size];
            fixed (byte* first = saved)
            {
                Finish(Native.WorldSave(Handle, first, size, &size));
            }
            return saved;
        }

        public void Restore(ReadOnlySpan<byte> saved)
        {
            fixed (byte* first = saved)
            {
                Finish(Native.WorldRestore(Handle, first, (nuint)saved.Length, null));
            }
        }

        /// <summary>Keeps the finalizer away until a native call has given its value.</summary>
        internal T Kept<T>(T value)
        {
            GC.KeepAlive(this);
            return value;
        }

        internal void Finish(Result result) => LopeException.Check(Kept(result));

        protected override bool ReleaseHandle()
        {
            Native.WorldDestroy((WorldHandle*)handle);
            level.DangerousRelease();
            return true;
        }

        private uint CheckedCount(ReadOnlySpan<int> lengths)
        {
            foreach (var length in lengths)
            {
                if (length != 0 && length != Count)
                {
                    throw new ArgumentException($"A span has {length} items, but the world has {Count} characters.");
                }
            }
            return (uint)Count;
        }
    }
}
