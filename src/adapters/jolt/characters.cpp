// How characters act on Jolt: their pushes, and the bodies that follow them.
#include "adapter.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>

namespace lope::jolt
{
namespace
{

// A capsule's size is found from its ends, so rounding changes it by less than this share in every tick.
constexpr float same_size_share = 1e-3F;

constexpr float least_mass = 1e-3F;
constexpr float most_speed = 1e12F;

float mass_of(const lope_character *character)
{
    return std::max(static_cast<float>(lope_character_settings(character)->mass), least_mass);
}

// Jolt counts references, so the body that is given this owns it.
const JPH::Shape *follower_shape(const PlacedCapsule &capsule)
{
    return new JPH::CapsuleShape(capsule.half_axis, capsule.radius);
}

void destroy_follower(lope_jolt &jolt, const Follower &follower)
{
    JPH::BodyInterface &bodies = jolt.def.system->GetBodyInterface();
    if (bodies.IsAdded(follower.body)) {
        bodies.RemoveBody(follower.body);
    }
    bodies.DestroyBody(follower.body);
    jolt.followed.erase(id_in_lope(follower.body));
}

// It moves with what carries its character. A shove that it got in Jolt's step stays only as far as the
// character was shoved too, so a body pays for that once. With the character's own velocity it would push
// harder than the character may.
JPH::Vec3 velocity_of(const lope_jolt &jolt, const Follower &follower, const lope_character *character)
{
    const JPH::Vec3 frame = vector_in_jolt(lope_character_frame_velocity(character));
    const JPH::Vec3 shove = jolt.def.system->GetBodyInterface().GetLinearVelocity(follower.body) - frame;
    const lope_vec3 feet = lope_character_position(character);
    const JPH::Vec3 step =
        vector_in_jolt({feet.x - follower.feet.x, feet.y - follower.feet.y, feet.z - follower.feet.z});
    const float whole = shove.LengthSq() * static_cast<float>(jolt.seconds);
    const float followed = (step - frame * static_cast<float>(jolt.seconds)).Dot(shove);
    return whole > 0 ? frame + shove * std::clamp(followed / whole, 0.0F, 1.0F) : frame;
}

void follow(const lope_jolt &jolt, Follower &follower, const lope_character *character)
{
    JPH::BodyInterface &bodies = jolt.def.system->GetBodyInterface();
    const PlacedCapsule capsule = capsule_in_jolt(jolt, lope_character_capsule(character));
    if (std::abs(capsule.radius - follower.radius) + std::abs(capsule.half_axis - follower.half_axis) >
        same_size_share * capsule.radius) {
        bodies.SetShape(follower.body, follower_shape(capsule), false, JPH::EActivation::DontActivate);
        follower = {follower.body, capsule.radius, capsule.half_axis, follower.feet};
    }
    bodies.SetLinearVelocity(follower.body, velocity_of(jolt, follower, character));
    follower.feet = lope_character_position(character);
    bodies.SetPositionAndRotationWhenChanged(follower.body, capsule.centre, capsule.rotation,
                                             JPH::EActivation::Activate);
    const JPH::BodyLockWrite lock(jolt.def.system->GetBodyLockInterface(), follower.body);
    if (lock.Succeeded()) {
        lock.GetBody().GetMotionProperties()->SetInverseMass(1 / mass_of(character));
    }
}

// A body of the character's mass, that only other bodies move.
JPH::BodyCreationSettings follower_settings(const PlacedCapsule &capsule, const lope_character *character,
                                            JPH::ObjectLayer layer)
{
    JPH::BodyCreationSettings settings(follower_shape(capsule), capsule.centre, capsule.rotation,
                                       JPH::EMotionType::Dynamic, layer);
    settings.mUserData = lope_character_id(character);
    settings.mAllowSleeping = false; // A static sensor loses a body that sleeps.
    settings.mAllowedDOFs =
        JPH::EAllowedDOFs::TranslationX | JPH::EAllowedDOFs::TranslationY | JPH::EAllowedDOFs::TranslationZ;
    settings.mGravityFactor = settings.mLinearDamping = settings.mFriction = 0;
    settings.mMaxLinearVelocity = most_speed;
    settings.mLinearVelocity = vector_in_jolt(lope_character_frame_velocity(character));
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = mass_of(character);
    return settings;
}

lope_result keep_follower(lope_jolt &jolt, uint64_t character, const Follower &follower)
{
    const lope_result result = without_throwing([&] {
        jolt.followed[id_in_lope(follower.body)] = character;
        jolt.followers[character] = follower;
        return LOPE_OK;
    });
    if (result != LOPE_OK) {
        destroy_follower(jolt, follower);
    }
    return result;
}

} // namespace

void remove_followers(lope_jolt &jolt)
{
    for (const auto &entry : jolt.followers) {
        destroy_follower(jolt, entry.second);
    }
    jolt.followers.clear();
}

} // namespace lope::jolt

using namespace lope;
using namespace lope::jolt;

lope_result lope_jolt_apply(lope_jolt *jolt, const lope_world *world)
{
    if (!jolt || !world) {
        return jolt ? refuse(&jolt->def.host, "world is NULL") : refuse(nullptr, "jolt is NULL");
    }
    for_each_push(world, [&](const lope_event &push) {
        if (jolt->movers.knows(push.surface.body)) {
            jolt->def.system->GetBodyInterface().AddImpulse(
                id_in_jolt(push.surface.body), vector_in_jolt(push.vector), point_in_jolt(*jolt, push.point));
        }
    });
    erase_where(jolt->followers, [&](auto &entry) {
        const lope_character *character = lope_world_find_character(world, entry.first);
        if (character) {
            follow(*jolt, entry.second, character);
        } else {
            destroy_follower(*jolt, entry.second);
        }
        return character == nullptr;
    });
    return LOPE_OK;
}

lope_result lope_jolt_add_follower(lope_jolt *jolt, const lope_character *character, uint32_t object_layer,
                                   uint64_t *body)
{
    if (!jolt || !character) {
        return jolt ? refuse(&jolt->def.host, "character is NULL") : refuse(nullptr, "jolt is NULL");
    }
    const lope_host *host = &jolt->def.host;
    if (object_layer >= JPH::cObjectLayerInvalid) {
        return refuse(host, "object_layer is beyond Jolt's last");
    }
    const uint64_t id = lope_character_id(character);
    if (jolt->followers.count(id) > 0) {
        return lope_host_report(host, LOPE_ERROR_EXISTS, "the character has a follower already");
    }
    const PlacedCapsule capsule = capsule_in_jolt(*jolt, lope_character_capsule(character));
    const JPH::BodyID made = jolt->def.system->GetBodyInterface().CreateAndAddBody(
        follower_settings(capsule, character, static_cast<JPH::ObjectLayer>(object_layer)),
        JPH::EActivation::Activate);
    if (made.IsInvalid()) {
        return lope_host_report(host, LOPE_ERROR_FULL,
                                "Jolt has no room for a follower: raise its most bodies");
    }
    const lope_result result = keep_follower(
        *jolt, id, {made, capsule.radius, capsule.half_axis, lope_character_position(character)});
    if (result == LOPE_OK && body) {
        *body = id_in_lope(made);
    }
    return result;
}

lope_result lope_jolt_remove_follower(lope_jolt *jolt, uint64_t character)
{
    if (!jolt) {
        return refuse(nullptr, "jolt is NULL");
    }
    const auto entry = jolt->followers.find(character);
    if (entry == jolt->followers.end()) {
        return lope_host_report(&jolt->def.host, LOPE_ERROR_NOT_FOUND, "the character has no follower");
    }
    destroy_follower(*jolt, entry->second);
    jolt->followers.erase(entry);
    return LOPE_OK;
}
