// A level in Jolt. Its bodies are static or kinematic, so Jolt is never stepped.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "backend_physics.hpp"
#include "jolt_setup.hpp"
#include "lope/jolt.h"

namespace sim
{
namespace
{

JPH::Ref<JPH::ShapeSettings> mesh_settings(const sim_mesh &mesh, lope_vec3 anchor)
{
    JPH::VertexList vertices;
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        vertices.push_back(offset_between<JPH::Float3>(anchor, mesh.vertices[i]));
    }
    JPH::IndexedTriangleList triangles;
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        triangles.emplace_back(mesh.indices[3 * i], mesh.indices[3 * i + 1], mesh.indices[3 * i + 2], 0U);
    }
    const JPH::Ref<JPH::MeshShapeSettings> settings =
        new JPH::MeshShapeSettings(std::move(vertices), std::move(triangles));
    // Jolt drops triangles without an area, and refuses a mesh that has none left.
    if (settings->mIndexedTriangles.empty()) {
        return new JPH::EmptyShapeSettings;
    }
    return settings.GetPtr();
}

JPH::Quat rotation_in_jolt(lope_quat q)
{
    return JPH::Quat(JPH::Vec4(offset_between<JPH::Vec3>({}, {q.x, q.y, q.z}), static_cast<float>(q.w)));
}

JPH::Ref<JPH::ShapeSettings> copies_settings(const sim_body &body, lope_vec3 anchor)
{
    std::vector<JPH::Ref<JPH::ShapeSettings>> props;
    props.reserve(body.prop_count);
    for (uint32_t i = 0; i < body.prop_count; i++) {
        props.push_back(mesh_settings(body.props[i], {}));
    }
    const JPH::Ref<JPH::StaticCompoundShapeSettings> all = new JPH::StaticCompoundShapeSettings;
    all->AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), mesh_settings(body.mesh, anchor));
    for (const sim_copy *copy = body.copies; copy < body.copies + body.copy_count; copy++) {
        all->AddShape(
            offset_between<JPH::Vec3>(anchor, copy->pose.position), rotation_in_jolt(copy->pose.rotation),
            new JPH::ScaledShapeSettings(props[copy->prop], offset_between<JPH::Vec3>({}, copy->scale)));
    }
    return all.GetPtr();
}

JPH::Ref<JPH::ShapeSettings> shape_settings(const sim_body &body)
{
    const lope_vec3 anchor = anchor_of(body);
    const auto centre = offset_between<JPH::Vec3>(anchor, middle_of(body.bounds));
    if (body.shape == SIM_SHAPE_BOX) {
        const JPH::Vec3 half = offset_between<JPH::Vec3>(body.bounds.min, body.bounds.max) / 2;
        return new JPH::RotatedTranslatedShapeSettings(centre, JPH::Quat::sIdentity(),
                                                       new JPH::BoxShapeSettings(half, 0));
    }
    if (body.shape == SIM_SHAPE_CAPSULE) {
        const auto axis = offset_between<JPH::Vec3>(body.capsule.a, body.capsule.b);
        return new JPH::RotatedTranslatedShapeSettings(
            centre, JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), axis.NormalizedOr(JPH::Vec3::sAxisY())),
            new JPH::CapsuleShapeSettings(axis.Length() / 2, static_cast<float>(body.capsule.radius)));
    }
    return body.copy_count > 0 ? copies_settings(body, anchor) : mesh_settings(body.mesh, anchor);
}

template <lope_jolt_depth depth> class JoltEngine
{
public:
    explicit JoltEngine(const sim_level_def &def) : def_(def), origin_(origin_for(def))
    {
        /* Jolt clears its contact tables four buckets at a time, and overruns smaller ones. */
        system_.Init(def.body_count + 1, 0, 4, 4, layers_, any_broad_pair_, any_pair_);
    }

    lope_result build(const lope_collision &volumes, lope_collision &collision)
    {
        for (uint32_t i = 0; i < def_.body_count; i++) {
            if (!def_.bodies[i].is_navigation && add(i) != LOPE_OK) {
                return LOPE_ERROR_UNSUPPORTED;
            }
        }
        add_enabled_bodies();
        lope_jolt_def def;
        lope_jolt_def_init(&def, sizeof def);
        describe_level(def, def_, volumes);
        def.system = &system_;
        def.depth = depth;
        def.user = this;
        def.describe = [](void *user, lope_jolt_body *body) {
            const sim_body &own = static_cast<const JoltEngine *>(user)->def_.bodies[body->user_data];
            body->layers = own.layers;
            body->surface = own.surface;
        };
        lope_jolt *adapter = nullptr;
        const lope_result result = lope_jolt_create(&def, &adapter);
        adapter_.reset(adapter);
        collision = adapter ? *lope_jolt_collision(adapter) : collision;
        return result;
    }

    void enable(uint32_t index, bool is_enabled)
    {
        const JPH::BodyID id(index);
        if (is_enabled && !bodies().IsAdded(id)) {
            bodies().AddBody(id, JPH::EActivation::DontActivate);
            // Only a step or this gives the broad phase its nodes back.
            system_.OptimizeBroadPhase();
        } else if (!is_enabled && bodies().IsAdded(id)) {
            bodies().RemoveBody(id);
        }
    }

    void move(uint32_t index, const lope_body_state &state)
    {

        bodies().SetPositionAndRotation(
            JPH::BodyID(index), JPH::RVec3(offset_between<JPH::Vec3>(origin_, state.pose.position)),
            rotation_in_jolt(state.pose.rotation), JPH::EActivation::DontActivate);
        const JPH::BodyLockWrite lock(system_.GetBodyLockInterfaceNoLock(), JPH::BodyID(index));
        if (lock.Succeeded()) {
            lock.GetBody().SetLinearVelocityClamped(offset_between<JPH::Vec3>({}, state.velocity));
        }
    }

    lope_result update(uint64_t tick, double seconds)
    {
        return lope_jolt_update(adapter_.get(), tick, seconds);
    }

private:
    JPH::BodyInterface &bodies()
    {
        return system_.GetBodyInterfaceNoLock();
    }

    // With its index as its id in Jolt, a body has the id in lope that the scenario gives it.
    lope_result add(uint32_t index)
    {
        const sim_body &body = def_.bodies[index];
        const JPH::ShapeSettings::ShapeResult shape = shape_settings(body)->Create();
        if (shape.HasError()) {
            return lope_host_report(&def_.host, LOPE_ERROR_UNSUPPORTED,
                                    ("Jolt refuses a shape: " + shape.GetError()).c_str());
        }
        JPH::BodyCreationSettings settings(
            shape.Get(), JPH::RVec3(offset_between<JPH::Vec3>(origin_, anchor_of(body))),
            JPH::Quat::sIdentity(), moves(body) ? JPH::EMotionType::Kinematic : JPH::EMotionType::Static, 0);
        settings.mUserData = index;
        settings.mMaxLinearVelocity = static_cast<float>(LOPE_MAX_COORDINATE);
        // A mesh has no mass of its own.
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
        bodies().CreateBodyWithID(JPH::BodyID(index), settings);
        return LOPE_OK;
    }

    void add_enabled_bodies()
    {
        JPH::BodyIDVector ids;
        for (uint32_t i = 0; i < def_.body_count; i++) {
            if (def_.bodies[i].is_enabled && !def_.bodies[i].is_navigation) {
                ids.emplace_back(i);
            }
        }
        if (const auto count = static_cast<int>(ids.size())) {
            bodies().AddBodiesFinalize(ids.data(), count, bodies().AddBodiesPrepare(ids.data(), count),
                                       JPH::EActivation::DontActivate);
        }
    }

    const sim_level_def &def_;
    lope_vec3 origin_;
    OneLayer layers_;
    JPH::ObjectVsBroadPhaseLayerFilter any_broad_pair_;
    JPH::ObjectLayerPairFilter any_pair_;
    JPH::PhysicsSystem system_;
    std::unique_ptr<lope_jolt, void (*)(lope_jolt *)> adapter_{nullptr, lope_jolt_destroy};
};

} // namespace
} // namespace sim

const sim_backend sim_backend_jolt = sim::PhysicsLevel<sim::JoltEngine<LOPE_JOLT_GEOMETRY>>::backend();
const sim_backend sim_backend_jolt_queries = sim::PhysicsLevel<sim::JoltEngine<LOPE_JOLT_QUERIES>>::backend();
