using System;
using System.Runtime.InteropServices;

namespace Lope
{
    /// <summary>What a world collides with. It is freed once it is disposed and no world needs it.</summary>
    public abstract unsafe class Level : SafeHandle
    {
        private protected Level(Space space) : base(IntPtr.Zero, true) => Space = space;

        public Space Space { get; }

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal abstract Collision Collision { get; }
    }

    /// <summary>lope's own collision. A null body stands for the defaults.</summary>
    public sealed unsafe class Scene : Level
    {
        private bool isDisposed;

        public Scene(Space space) : base(space)
        {
            var def = SceneDef.Defaults();
            def.Space = space;
            SceneHandle* made;
            LopeException.Check(Native.SceneCreate(&def, &made));
            SetHandle((IntPtr)made);
        }

        /// <summary>For Native. Keep the scene alive meanwhile.</summary>
        public SceneHandle* Handle => isDisposed ? throw new ObjectDisposedException(nameof(Scene)) : (SceneHandle*)handle;

        internal override Collision Collision => *Native.SceneCollision(Handle);

        public void AddBox(Vec3 min, Vec3 max, BodyDef? body = null)
        {
            var (def, box) = (body ?? BodyDef.Defaults(), new Box { Min = min, Max = max });
            Finish(Native.SceneAddBox(Handle, &def, &box));
        }

        public void AddWater(Vec3 min, Vec3 max, BodyDef? body = null)
        {
            var (def, water) = (body ?? BodyDef.Defaults(), WaterDef.Defaults());
            water.Box = new Box { Min = min, Max = max };
            Finish(Native.SceneAddWater(Handle, &def, &water));
        }

        /// <summary>Three indices make a triangle.</summary>
        public void AddMesh(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices, BodyDef? body = null)
        {
            if (indices.Length % 3 != 0)
            {
                throw new ArgumentException("The indices must come in threes.", nameof(indices));
            }
            var (def, mesh) = (body ?? BodyDef.Defaults(), MeshDef.Defaults());
            (mesh.VertexCount, mesh.TriangleCount) = ((uint)vertices.Length, (uint)indices.Length / 3);
            fixed (Vec3* corners = vertices)
            fixed (int* numbers = indices)
            {
                mesh.DoubleVertices = (double*)corners;
                mesh.Indices = (uint*)numbers;
                Finish(Native.SceneAddMesh(Handle, &def, &mesh));
            }
        }

        /// <summary>The tick is usually the world's TickNumber plus 1.</summary>
        public void MoveBody(ulong id, ulong tick, double seconds, Pose pose) =>
            Finish(Native.SceneMoveBody(Handle, id, tick, seconds, &pose));

        protected override void Dispose(bool disposing)
        {
            isDisposed = true;
            base.Dispose(disposing);
        }

        protected override bool ReleaseHandle()
        {
            Native.SceneDestroy((SceneHandle*)handle);
            return true;
        }

        private void Finish(Result result)
        {
            GC.KeepAlive(this);
            LopeException.Check(result);
        }
    }

    /// <summary>Takes the shapes that a HostLevel hands over, during that call alone.</summary>
    public readonly unsafe ref struct Gatherer
    {
        private readonly GathererHandle* handle;

        internal Gatherer(GathererHandle* handle) => this.handle = handle;

        public void AddBox(Pose pose, Vec3 halfSize, Surface surface = default) =>
            Native.GathererAddBox(handle, &surface, &pose, halfSize);

        /// <summary>Nine floats for each triangle, in the pose's coordinates.</summary>
        public void AddTriangles(Pose pose, ReadOnlySpan<float> corners, Surface surface = default)
        {
            fixed (float* first = corners)
            {
                Native.GathererAddTriangles(handle, &surface, &pose, first, (uint)corners.Length / 9);
            }
        }
    }

    /// <summary>Hands over every shape that touches the box, and perhaps more.</summary>
    public delegate void Gather(Query query, Box box, Gatherer gatherer);

    /// <summary>Still collision that your own code answers for. For moving bodies, fill a Collision yourself.</summary>
    public sealed unsafe class HostLevel : Level
    {
        private static readonly CollisionGatherCallback GatherThunk = OnGather;
        private static readonly CollisionStampCallback StampThunk = OnStamp;
        private readonly Gather gather;
        private ulong stamp = 1;

        public HostLevel(Space space, Gather gather) : base(space)
        {
            this.gather = gather;
            SetHandle(GCHandle.ToIntPtr(GCHandle.Alloc(this, GCHandleType.Weak)));
        }

        internal override Collision Collision
        {
            get
            {
                var collision = Collision.Defaults();
                collision.UnitsPerMetre = Space.UnitsPerMetre;
                collision.User = (void*)handle;
                collision.Gather = Marshal.GetFunctionPointerForDelegate(GatherThunk);
                collision.Stamp = Marshal.GetFunctionPointerForDelegate(StampThunk);
                return collision;
            }
        }

        /// <summary>lope keeps what it has gathered until this is called.</summary>
        public void NoteChange() => stamp++;

        protected override bool ReleaseHandle()
        {
            GCHandle.FromIntPtr(handle).Free();
            return true;
        }

        private static HostLevel Of(void* user) => (HostLevel)GCHandle.FromIntPtr((IntPtr)user).Target;

        [MonoPInvokeCallback(typeof(CollisionStampCallback))]
        private static ulong OnStamp(void* user, ulong tick, Box* box) => Of(user).stamp;

        [MonoPInvokeCallback(typeof(CollisionGatherCallback))]
        private static void OnGather(void* user, Query* query, Box* box, GathererHandle* gatherer)
        {
            try
            {
                Of(user).gather(*query, *box, new Gatherer(gatherer));
            }
            catch (Exception error)
            {
                LopeException.Postpone(error);
                Of(user).NoteChange();
            }
        }
    }
}
