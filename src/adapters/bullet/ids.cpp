// Bullet's objects have no ids, so they get them here. An update costs little for those that stay in place.
#include "adapter.hpp"

#include <algorithm>

namespace lope::bullet
{
namespace
{

using Known = lope_bullet::Known;

bool is_same(const Known &known, const btCollisionObject *object)
{
    return known.object == object && known.mark == object->internalGetExtensionPointer();
}

bool precedes(const Known &a, const Known &b)
{
    return std::less<const btCollisionObject *>()(a.object, b.object);
}

// Bullet starts that pointer as null, and never uses it. No other adapter makes the same mark.
Known introduce(lope_bullet &bullet, btCollisionObject &object)
{
    const uint64_t id = ++bullet.last_id;
    bullet.objects[id] = &object;
    if (!object.internalGetExtensionPointer()) {
        const auto mark =
            static_cast<uintptr_t>(Digest().add(reinterpret_cast<uintptr_t>(&bullet), id).value() | 1);
        object.internalSetExtensionPointer(
            reinterpret_cast<void *>(mark)); // NOLINT(performance-no-int-to-ptr)
    }
    return {&object, object.internalGetExtensionPointer(), id};
}

// This allocates nothing, so no pointer is left dangling if memory then runs out. Returns whether all is as
// it was.
bool set_aside_displaced(lope_bullet &bullet, const btCollisionObjectArray &objects)
{
    bool is_whole = bullet.known.size() == static_cast<size_t>(objects.size());
    for (size_t i = 0; i < bullet.known.size(); i++) {
        Known &known = bullet.known[i];
        if (i < static_cast<size_t>(objects.size()) && is_same(known, objects[static_cast<int>(i)])) {
            continue;
        }
        if (known.object) {
            bullet.earlier.push_back(known);
            bullet.objects[known.id] = nullptr;
        }
        known = {};
        is_whole = false;
    }
    return is_whole;
}

} // namespace

void identify_objects(lope_bullet &bullet)
{
    const btCollisionObjectArray &objects = bullet.def.world->getCollisionObjectArray();
    HostVector<Known> &earlier = bullet.earlier;
    earlier.clear();
    if (set_aside_displaced(bullet, objects)) {
        return;
    }
    std::sort(earlier.begin(), earlier.end(), precedes);
    const auto count = static_cast<size_t>(objects.size());
    earlier.reserve(count > earlier.capacity() ? 2 * count : 0);
    bullet.known.resize(count);
    for (int i = 0; i < objects.size(); i++) {
        Known &known = bullet.known[static_cast<size_t>(i)];
        if (!known.object) {
            const auto found =
                std::lower_bound(earlier.begin(), earlier.end(), Known{objects[i], nullptr, 0}, precedes);
            known = found != earlier.end() && is_same(*found, objects[i]) ? *found
                                                                          : introduce(bullet, *objects[i]);
            bullet.objects[known.id] = objects[i];
        }
    }
    for (const Known &gone : earlier) {
        if (!bullet.objects[gone.id]) {
            bullet.objects.erase(gone.id);
        }
    }
}

} // namespace lope::bullet

uint64_t lope_bullet_id(const lope_bullet *bullet, const btCollisionObject *object)
{
    if (!bullet || !object) {
        return 0;
    }
    const auto index = static_cast<size_t>(object->getWorldArrayIndex());
    const auto is_its = [&](const lope_bullet::Known &known) { return lope::bullet::is_same(known, object); };
    if (index < bullet->known.size() && is_its(bullet->known[index])) {
        return bullet->known[index].id;
    }
    // Removing an object moves another into its place.
    const auto found = std::find_if(bullet->known.rbegin(), bullet->known.rend(), is_its);
    return found != bullet->known.rend() ? found->id : 0;
}

btCollisionObject *lope_bullet_object(const lope_bullet *bullet, uint64_t id)
{
    if (!bullet) {
        return nullptr;
    }
    const auto object = bullet->objects.find(id);
    return object != bullet->objects.end() ? object->second : nullptr;
}
