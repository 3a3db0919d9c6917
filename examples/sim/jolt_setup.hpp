// What a Jolt world needs before it can start.
#ifndef SIM_JOLT_SETUP_HPP
#define SIM_JOLT_SETUP_HPP

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayer.h>
#include <Jolt/RegisterTypes.h>

namespace sim
{

// Jolt's types are registered once for the process.
struct JoltTypes {
    JoltTypes()
    {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }

    ~JoltTypes()
    {
        JPH::UnregisterTypes();
        delete JPH::Factory::sInstance;
    }
};

struct OneLayer final : JPH::BroadPhaseLayerInterface {
    OneLayer()
    {
        static const JoltTypes types;
    }

    JPH::uint GetNumBroadPhaseLayers() const override
    {
        return 1;
    }

    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer) const override
    {
        return JPH::BroadPhaseLayer(0);
    }

#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char *GetBroadPhaseLayerName(JPH::BroadPhaseLayer) const override
    {
        return "all";
    }
#endif
};

} // namespace sim

#endif
