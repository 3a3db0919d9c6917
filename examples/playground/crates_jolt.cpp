// Jolt has the crates, and a copy of the course for them to rest on. The character sees only the crates.
#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "crates.h"
#include "lope/jolt.h"
#include "sim/jolt_setup.hpp"

#include <array>
#include <memory>
#include <new>
#include <vector>

namespace
{

constexpr JPH::uint MOST_CONTACTS = 1024;
constexpr float CRATE_KILOGRAMS = 30;
constexpr float CRATE_FRICTION = 0.6F;
constexpr float BUOYANCY = 1.6F; // The water's density over a crate's.
constexpr float WATER_DRAG = 0.6F;

JPH::Vec3 to_jolt(lope_vec3 v)
{
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

JPH::Quat to_jolt(lope_quat q)
{
    return JPH::Quat(JPH::Vec4(to_jolt(lope_vec3{q.x, q.y, q.z}), static_cast<float>(q.w)));
}

// Every body of the course is convex. A round one has a point for each of 26 directions.
JPH::Array<JPH::Vec3> outline_of(const sim_body &body)
{
    JPH::Array<JPH::Vec3> points;
    const JPH::AABox box(to_jolt(body.bounds.min), to_jolt(body.bounds.max));
    for (uint32_t i = 0; i < body.mesh.vertex_count; i++) {
        points.push_back(to_jolt(body.mesh.vertices[i]));
    }
    for (uint32_t i = 0; i < 27 && body.mesh.vertex_count == 0; i++) {
        const JPH::Vec3 way = JPH::Vec3(JPH::UVec4(i % 3, i / 3 % 3, i / 9, 0).ToFloat()) - JPH::Vec3::sOne();
        const JPH::Vec3 spoke = way.NormalizedOr(way) * static_cast<float>(body.capsule.radius);
        if (body.shape == SIM_SHAPE_BOX) {
            points.push_back(box.GetSupport(way));
        } else {
            points.push_back(to_jolt(body.capsule.a) + spoke);
            points.push_back(to_jolt(body.capsule.b) + spoke);
        }
    }
    for (JPH::Vec3 &point : points) {
        point -= to_jolt(body.pivot);
    }
    return points;
}

class Crates
{
public:
    explicit Crates(const sim_level_def &def) : def_(def)
    {
        system_.Init(def.body_count + COURSE_CRATE_COUNT, 0, MOST_CONTACTS, MOST_CONTACTS, layers_,
                     any_broad_pair_, any_pair_);
    }

    lope_result build(lope_collision &collision)
    {
        sim_level *scene = nullptr;
        lope_result result = sim_backend_builtin.create(&def_, &scene, &course_);
        scene_.reset(scene);
        for (uint32_t i = 0; i < def_.body_count && result == LOPE_OK; i++) {
            result = copy_body(def_.bodies[i]);
        }
        add_crates();
        collision = both();
        return result == LOPE_OK ? create_adapter() : result;
    }

    sim_level *scene() const
    {
        return scene_.get();
    }

    void aim_body(uint32_t index, const lope_body_state &state)
    {
        bodies().SetPositionAndRotation(copies_[index], JPH::RVec3(to_jolt(state.pose.position)),
                                        to_jolt(state.pose.rotation), JPH::EActivation::DontActivate);
        bodies().SetLinearAndAngularVelocity(copies_[index], to_jolt(state.velocity),
                                             to_jolt(state.angular_velocity));
    }

    lope_result step(uint64_t tick, double seconds)
    {
        for (const JPH::BodyID crate : crates_) {
            float_in_water(crate, tick, static_cast<float>(seconds));
        }
        if (system_.Update(static_cast<float>(seconds), 1, &scratch_, &jobs_) !=
            JPH::EPhysicsUpdateError::None) {
            return lope_host_report(&def_.host, LOPE_ERROR_FULL, "Jolt has no room for the crates' contacts");
        }
        return lope_jolt_update(adapter_.get(), tick, seconds);
    }

    lope_result push(const lope_world *world)
    {
        return lope_jolt_apply(adapter_.get(), world);
    }

    lope_pose pose(uint32_t crate)
    {
        const JPH::RVec3 p = bodies().GetPosition(crates_[crate]);
        const JPH::Quat q = bodies().GetRotation(crates_[crate]);
        return {{p.GetX(), p.GetY(), p.GetZ()}, {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}};
    }

private:
    JPH::BodyInterface &bodies()
    {
        return system_.GetBodyInterfaceNoLock();
    }

    lope_result copy_body(const sim_body &body)
    {
        const auto &shape = shapes_.emplace_back(JPH::ConvexHullShapeSettings(outline_of(body), 0).Create());
        if (shape.HasError()) {
            return lope_host_report(&def_.host, LOPE_ERROR_UNSUPPORTED,
                                    ("Jolt refuses a shape: " + shape.GetError()).c_str());
        }
        const bool moves = (body.surface.flags & LOPE_SURFACE_MOVING) != 0;
        const JPH::BodyCreationSettings settings(
            shape.Get(), JPH::RVec3(to_jolt(body.pivot)), JPH::Quat::sIdentity(),
            moves ? JPH::EMotionType::Kinematic : JPH::EMotionType::Static, 0);
        copies_.push_back(bodies().CreateAndAddBody(settings, JPH::EActivation::DontActivate));
        return LOPE_OK;
    }

    void add_crates()
    {
        const JPH::Vec3 half_size = JPH::Vec3::sReplicate(static_cast<float>(COURSE_CRATE_HALF_SIZE));
        const auto &shape = shapes_.emplace_back(JPH::BoxShapeSettings(half_size).Create());
        JPH::BodyCreationSettings settings(shape.Get(), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                           JPH::EMotionType::Dynamic, 0);
        settings.mFriction = CRATE_FRICTION;
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = CRATE_KILOGRAMS;
        for (size_t i = 0; i < crates_.size(); i++) {
            settings.mPosition = JPH::RVec3(to_jolt(course_crates[i]));
            crates_[i] = bodies().CreateAndAddBody(settings, JPH::EActivation::Activate);
        }
    }

    lope_result create_adapter()
    {
        lope_jolt_def def;
        lope_jolt_def_init(&def, sizeof def);
        def.host = def_.host;
        def.system = &system_;
        def.describe = [](void *, lope_jolt_body *body) {
            body->layers = (body->surface.flags & LOPE_SURFACE_DYNAMIC) != 0 ? SIM_LAYER_SOLID : 0;
        };
        lope_jolt *adapter = nullptr;
        const lope_result result = lope_jolt_create(&def, &adapter);
        adapter_.reset(adapter);
        return result;
    }

    // Two hosts at the geometry depth make one: both gather, and each describes its own bodies. Jolt's ids
    // hold a sequence number in their high bits, so they lie above the course's.
    lope_collision both()
    {
        lope_collision both;
        lope_collision_init(&both, sizeof both);
        both.units_per_metre = course_.units_per_metre;
        both.user = this;
        both.gather = [](void *user, const lope_query *query, const lope_box *box, lope_gatherer *gatherer) {
            const Crates &self = *static_cast<const Crates *>(user);
            for (const lope_collision *host : {&self.course_, lope_jolt_collision(self.adapter_.get())}) {
                host->gather(host->user, query, box, gatherer);
            }
        };
        both.body = [](void *user, uint64_t tick, uint64_t body, lope_body_state *state) {
            const Crates &self = *static_cast<const Crates *>(user);
            const lope_collision *host =
                body <= self.def_.body_count ? &self.course_ : lope_jolt_collision(self.adapter_.get());
            return host->body(host->user, tick, body, state);
        };
        both.water = [](void *user, uint64_t tick, lope_vec3 point, lope_vec3 up, lope_water *water) {
            const lope_collision &course = static_cast<const Crates *>(user)->course_;
            return course.water(course.user, tick, point, up, water);
        };
        return both;
    }

    void float_in_water(JPH::BodyID crate, uint64_t tick, float seconds)
    {
        const JPH::RVec3 centre = bodies().GetPosition(crate);
        const lope_vec3 bottom = {centre.GetX(), centre.GetY() - COURSE_CRATE_HALF_SIZE, centre.GetZ()};
        lope_water water = {};
        if (course_.water(course_.user, tick, bottom, def_.space.up, &water)) {
            const JPH::RVec3 surface(to_jolt(lope_vec3{bottom.x, bottom.y + water.depth, bottom.z}));
            bodies().ApplyBuoyancyImpulse(crate, surface, JPH::Vec3::sAxisY(), BUOYANCY, WATER_DRAG,
                                          WATER_DRAG, JPH::Vec3::sZero(), system_.GetGravity(), seconds);
        }
    }

    const sim_level_def &def_;
    std::unique_ptr<sim_level, void (*)(sim_level *)> scene_{nullptr, sim_backend_builtin.destroy};
    lope_collision course_ = {};

    sim::OneLayer layers_; // It sets Jolt up, so it comes before the rest of Jolt.
    JPH::ObjectVsBroadPhaseLayerFilter any_broad_pair_;
    JPH::ObjectLayerPairFilter any_pair_;
    JPH::TempAllocatorMalloc scratch_;
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system_;
    std::vector<JPH::ShapeSettings::ShapeResult> shapes_;
    std::vector<JPH::BodyID> copies_;
    std::array<JPH::BodyID, COURSE_CRATE_COUNT> crates_;
    std::unique_ptr<lope_jolt, void (*)(lope_jolt *)> adapter_{nullptr, lope_jolt_destroy};
};

Crates &crates_of(sim_level *level)
{
    return *reinterpret_cast<Crates *>(level);
}

Crates &crates_of(const lope_world *world)
{
    return *static_cast<Crates *>(lope_world_collision(world)->user);
}

lope_result create(const sim_level_def *def, sim_level **level, lope_collision *collision)
{
    try {
        auto crates = std::make_unique<Crates>(*def);
        const lope_result result = crates->build(*collision);
        *level = result == LOPE_OK ? reinterpret_cast<sim_level *>(crates.release()) : nullptr;
        return result;
    } catch (const std::bad_alloc &) {
        return lope_host_report(&def->host, LOPE_ERROR_OUT_OF_MEMORY, "out of memory for the crates");
    }
}

void destroy(sim_level *level)
{
    delete &crates_of(level);
}

lope_result begin_tick(sim_level *level, uint64_t tick, double seconds)
{
    return sim_backend_builtin.begin_tick(crates_of(level).scene(), tick, seconds);
}

lope_result enable_body(sim_level *level, uint64_t tick, uint32_t body, bool is_enabled)
{
    return sim_backend_builtin.enable_body(crates_of(level).scene(), tick, body, is_enabled);
}

lope_result move_body(sim_level *level, uint64_t tick, uint32_t body, const lope_body_state *state)
{
    crates_of(level).aim_body(body, *state);
    return sim_backend_builtin.move_body(crates_of(level).scene(), tick, body, state);
}

lope_result end_tick(sim_level *level, uint64_t tick, double seconds)
{
    return crates_of(level).step(tick, seconds);
}

} // namespace

const sim_backend *crates_backend(void)
{
    static const sim_backend backend = {create, destroy, begin_tick, enable_body, move_body, end_tick};
    return &backend;
}

lope_result crates_push(const lope_world *world)
{
    return crates_of(world).push(world);
}

lope_pose crates_pose(const lope_world *world, uint32_t crate)
{
    return crates_of(world).pose(crate);
}
