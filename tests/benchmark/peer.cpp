// One ExtendedUpdate for each character and tick, with Jolt's default tolerances. Nothing else of Jolt runs:
// no physics step, no listener and no inner body, so this is the least that a game would pay.
#include "peer.h"

#include "clock.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace
{

constexpr float gravity = 9.8F;
constexpr unsigned scratch_bytes = 1U << 22;

struct bot {
    bench_walker walker;
    JPH::Ref<JPH::CharacterVirtual> capsule;
    JPH::Vec3 input = JPH::Vec3::sZero();
    JPH::Vec3 ground_velocity = JPH::Vec3::sZero();
    bool wants_jump = false;
};

JPH::Vec3 narrowed(lope_vec3 v)
{
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

JPH::Vec3 no_longer_than(JPH::Vec3 v, float limit)
{
    return v.LengthSq() > limit * limit ? v.Normalized() * limit : v;
}

// Close to lope's rule, so that both crowds cover the same ground.
JPH::Vec3 steered(const bot &b, bool is_grounded, float seconds)
{
    const auto top_speed = static_cast<float>(b.walker.top_speed);
    const auto gain = static_cast<float>(b.walker.acceleration) * seconds;
    const auto grip = std::min(1.0F, static_cast<float>(b.walker.friction) * seconds);
    const JPH::Vec3 velocity = b.ground_velocity;
    if (!is_grounded) {
        return no_longer_than(velocity + b.input * gain * static_cast<float>(b.walker.air_control),
                              top_speed);
    }
    if (b.input.IsNearZero()) {
        return no_longer_than(velocity, std::max(0.0F, velocity.Length() * (1 - 2 * grip) - gain));
    }
    return no_longer_than(velocity + (b.input * velocity.Length() - velocity) * grip + b.input * gain,
                          top_speed);
}

void start_jolt()
{
    JPH::RegisterDefaultAllocator();
    static JPH::Factory factory;
    if (JPH::Factory::sInstance == nullptr) {
        JPH::Factory::sInstance = &factory;
        JPH::RegisterTypes();
    }
}

} // namespace

struct bench_peer {
    JPH::BroadPhaseLayerInterfaceTable broad_layers{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter broad_filter;
    JPH::ObjectLayerPairFilter layer_filter;
    JPH::TempAllocatorImpl scratch{scratch_bytes};
    JPH::Shape::ShapeResult shape;
    JPH::PhysicsSystem physics;
    std::vector<bot> bots;
    double respawn_below = 0;
    double distance = 0;
};

bench_peer *bench_peer_create(const sim_mesh *mesh, double respawn_below, double *build_seconds)
{
    start_jolt();
    auto peer = std::make_unique<bench_peer>();
    peer->respawn_below = respawn_below;
    /* Jolt clears its contact tables four buckets at a time, and overruns smaller ones. */
    peer->physics.Init(1, 0, 4, 4, peer->broad_layers, peer->broad_filter, peer->layer_filter);

    JPH::VertexList points(mesh->vertex_count);
    for (size_t i = 0; i < points.size(); i++) {
        narrowed(mesh->vertices[i]).StoreFloat3(&points[i]);
    }
    JPH::IndexedTriangleList faces(mesh->triangle_count);
    for (size_t i = 0; i < faces.size(); i++) {
        std::copy_n(&mesh->indices[3 * i], 3, faces[i].mIdx);
    }

    const double start = bench_now();
    peer->shape = JPH::MeshShapeSettings(std::move(points), std::move(faces)).Create();
    if (!peer->shape.IsValid()) {
        return nullptr;
    }
    peer->physics.GetBodyInterface().CreateAndAddBody(
        {peer->shape.Get(), JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0},
        JPH::EActivation::DontActivate);
    peer->physics.OptimizeBroadPhase();
    *build_seconds = bench_now() - start;
    return peer.release();
}

void bench_peer_destroy(bench_peer *peer)
{
    delete peer;
}

void bench_peer_add(bench_peer *peer, const bench_walker *walker)
{
    const auto radius = static_cast<float>(walker->radius);
    const auto half_height = static_cast<float>(walker->half_height);
    JPH::CharacterVirtualSettings settings;
    settings.mShape = new JPH::CapsuleShape(half_height - radius, radius);
    settings.mShapeOffset = JPH::Vec3::sAxisY() * half_height;
    settings.mSupportingVolume = {JPH::Vec3::sAxisY(), -radius};
    settings.mMaxSlopeAngle = JPH::DegreesToRadians(static_cast<float>(walker->slope_angle));
    const JPH::RVec3 start(narrowed(walker->start));
    peer->bots.push_back(
        {*walker, new JPH::CharacterVirtual(&settings, start, JPH::Quat::sIdentity(), &peer->physics)});
}

void bench_peer_steer(bench_peer *peer, uint32_t character, lope_vec3 move)
{
    peer->bots[character].input = narrowed(move);
}

void bench_peer_jump(bench_peer *peer, uint32_t character)
{
    peer->bots[character].wants_jump = true;
}

static void step(bench_peer *peer, bot &b, float seconds)
{
    JPH::CharacterVirtual &capsule = *b.capsule;
    const float rise = capsule.GetLinearVelocity().GetY();
    const bool is_grounded =
        capsule.GetGroundState() == JPH::CharacterVirtual::EGroundState::OnGround && rise < 0.1F;
    const bool jumps = is_grounded && b.wants_jump;
    const float lift = jumps ? static_cast<float>(b.walker.jump_speed) : is_grounded ? 0 : rise;
    const JPH::Vec3 wanted = steered(b, is_grounded, seconds);
    b.wants_jump = false;

    JPH::CharacterVirtual::ExtendedUpdateSettings stairs;
    stairs.mWalkStairsStepUp.SetY(is_grounded && !jumps ? static_cast<float>(b.walker.step_height) : 0);
    stairs.mStickToFloorStepDown = -stairs.mWalkStairsStepUp;
    const JPH::RVec3 from = capsule.GetPosition();
    capsule.SetLinearVelocity(wanted + JPH::Vec3(0, lift - gravity * seconds, 0));
    capsule.ExtendedUpdate(seconds, {0, -gravity, 0}, stairs, {}, {}, {}, {}, peer->scratch);

    const JPH::Vec3 moved(capsule.GetPosition() - from);
    b.ground_velocity = no_longer_than(moved * JPH::Vec3(1, 0, 1) / seconds, wanted.Length());
    peer->distance += moved.Length();
}

void bench_peer_tick(bench_peer *peer, double seconds)
{
    for (bot &b : peer->bots) {
        step(peer, b, static_cast<float>(seconds));
        if (b.capsule->GetPosition().GetY() < peer->respawn_below) {
            b.capsule->SetPosition(JPH::RVec3(narrowed(b.walker.start)));
            b.capsule->SetLinearVelocity(JPH::Vec3::sZero());
            b.ground_velocity = JPH::Vec3::sZero();
        }
    }
}

double bench_peer_distance(const bench_peer *peer)
{
    return peer->distance;
}
