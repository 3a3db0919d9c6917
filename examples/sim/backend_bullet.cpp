// A level in Bullet. Its bodies are static or kinematic, so Bullet is never stepped.
#include "backend_physics.hpp"
#include "lope/bullet.h"

#include <btBulletDynamicsCommon.h>

#include <deque>

namespace sim
{
namespace
{

// Bullet owns nothing, so this holds all that one body is made of.
struct BulletBody {
    std::deque<btTriangleMesh> triangles;
    std::vector<std::unique_ptr<btCollisionShape>> leaves;
    btCompoundShape shape;
    btRigidBody body{0, nullptr, &shape};
    bool is_enabled = true;
};

std::unique_ptr<btCollisionShape> mesh_shape(const sim_mesh &mesh, lope_vec3 centre,
                                             btTriangleMesh &triangles)
{
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        triangles.findOrAddVertex(offset_between<btVector3>(centre, mesh.vertices[i]), false);
    }
    for (const uint32_t *corners = mesh.indices; corners < mesh.indices + size_t{3} * mesh.triangle_count;
         corners += 3) {
        triangles.addTriangleIndices(static_cast<int>(corners[0]), static_cast<int>(corners[1]),
                                     static_cast<int>(corners[2]));
    }
    // Bullet's compact tree numbers triangles in 21 bits.
    return std::make_unique<btBvhTriangleMeshShape>(&triangles, mesh.triangle_count < 1U << 21);
}

btTransform transform_from(lope_vec3 origin, const lope_pose &pose)
{
    const lope_quat q = pose.rotation;
    const auto axis = offset_between<btVector3>({}, {q.x, q.y, q.z});
    return btTransform(btQuaternion(axis.x(), axis.y(), axis.z(), static_cast<btScalar>(q.w)),
                       offset_between<btVector3>(origin, pose.position));
}

// The props come first among the leaves.
void add_copies(const sim_body &body, BulletBody &made)
{
    for (uint32_t i = 0; i < body.prop_count; i++) {
        made.leaves.push_back(mesh_shape(body.props[i], {}, made.triangles.emplace_back()));
    }
    for (const sim_copy *copy = body.copies; copy < body.copies + body.copy_count; copy++) {
        made.leaves.push_back(std::make_unique<btScaledBvhTriangleMeshShape>(
            static_cast<btBvhTriangleMeshShape *>(made.leaves[copy->prop].get()),
            offset_between<btVector3>({}, copy->scale)));
        made.shape.addChildShape(transform_from(anchor_of(body), copy->pose), made.leaves.back().get());
    }
}

void shape_body(const sim_body &body, BulletBody &made)
{
    const lope_vec3 centre = middle_of(body.bounds);
    btTransform placement(btQuaternion::getIdentity(), offset_between<btVector3>(anchor_of(body), centre));
    add_copies(body, made);
    std::unique_ptr<btCollisionShape> &leaf = made.leaves.emplace_back();
    if (body.is_navigation || (body.shape == SIM_SHAPE_MESH && body.mesh.triangle_count == 0)) {
        leaf = std::make_unique<btEmptyShape>();
    } else if (body.shape == SIM_SHAPE_BOX) {
        leaf = std::make_unique<btBoxShape>(offset_between<btVector3>(centre, body.bounds.max));
    } else if (body.shape == SIM_SHAPE_CAPSULE) {
        auto axis = offset_between<btVector3>(body.capsule.a, body.capsule.b);
        leaf = std::make_unique<btCapsuleShapeX>(static_cast<btScalar>(body.capsule.radius), axis.length());
        placement.setRotation(shortestArcQuat({1, 0, 0}, axis.safeNormalize()).normalized());
    } else {
        leaf = mesh_shape(body.mesh, centre, made.triangles.emplace_back());
    }
    made.shape.addChildShape(placement, leaf.get());
}

class BulletEngine
{
public:
    explicit BulletEngine(const sim_level_def &def) : def_(def), origin_(origin_for(def))
    {
    }

    lope_result build(const lope_collision &volumes, lope_collision &collision)
    {
        for (uint32_t i = 0; i < def_.body_count; i++) {
            add(i);
        }
        lope_bullet_def def;
        lope_bullet_def_init(&def, sizeof def);
        describe_level(def, def_, volumes);
        def.world = &world_;
        def.user = this;
        def.describe = [](void *user, lope_bullet_body *body) {
            const auto &self = *static_cast<const BulletEngine *>(user);
            const auto index = static_cast<size_t>(body->object->getUserIndex());
            body->layers = self.bodies_[index]->is_enabled ? self.def_.bodies[index].layers : 0;
            body->surface = self.def_.bodies[index].surface;
        };
        lope_bullet *adapter = nullptr;
        const lope_result result = lope_bullet_create(&def, &adapter);
        adapter_.reset(adapter);
        collision = adapter ? *lope_bullet_collision(adapter) : collision;
        return result;
    }

    // The body stays in Bullet's world, and so keeps the id that the scenario gives it.
    void enable(uint32_t index, bool is_enabled)
    {
        bodies_[index]->is_enabled = is_enabled;
    }

    void move(uint32_t index, const lope_body_state &state)
    {
        btRigidBody &body = bodies_[index]->body;
        body.setWorldTransform(transform_from(origin_, state.pose));
        body.setLinearVelocity(offset_between<btVector3>({}, state.velocity));
    }

    lope_result update(uint64_t tick, double seconds)
    {
        return lope_bullet_update(adapter_.get(), tick, seconds);
    }

private:
    void add(uint32_t index)
    {
        const sim_body &body = def_.bodies[index];
        BulletBody &made = *bodies_.emplace_back(std::make_unique<BulletBody>());
        shape_body(body, made);
        made.is_enabled = body.is_enabled;
        made.body.setUserIndex(static_cast<int>(index));
        made.body.setCollisionFlags(moves(body) ? btCollisionObject::CF_KINEMATIC_OBJECT
                                                : btCollisionObject::CF_STATIC_OBJECT);
        made.body.getWorldTransform().setOrigin(offset_between<btVector3>(origin_, anchor_of(body)));
        // With a mask of 0, Bullet keeps no pairs.
        world_.addCollisionObject(&made.body, btBroadphaseProxy::StaticFilter, 0);
    }

    const sim_level_def &def_;
    lope_vec3 origin_;
    std::vector<std::unique_ptr<BulletBody>> bodies_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broad_phase_;
    btCollisionWorld world_{&dispatcher_, &broad_phase_, &configuration_};
    std::unique_ptr<lope_bullet, void (*)(lope_bullet *)> adapter_{nullptr, lope_bullet_destroy};
};

} // namespace
} // namespace sim

const sim_backend sim_backend_bullet = sim::PhysicsLevel<sim::BulletEngine>::backend();
