// What the adapters for physics engines need to keep lope's conventions in C++: the host's memory, results in
// place of exceptions, and definitions that start with their size.
#ifndef LOPE_ADAPTERS_HOSTED_HPP
#define LOPE_ADAPTERS_HOSTED_HPP

#include "lope/core.h"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <memory>
#include <new>
#include <unordered_map>
#include <vector>

namespace lope
{

template <typename T> struct HostAllocator {
    using value_type = T;
    static_assert(alignof(T) <= alignof(std::max_align_t), "A host's memory is aligned as malloc's");

    const lope_host *host;

    explicit HostAllocator(const lope_host *from) : host(from)
    {
    }

    template <typename Other> HostAllocator(const HostAllocator<Other> &other) : host(other.host)
    {
    }

    T *allocate(size_t count)
    {
        void *memory = lope_host_allocate(host, count, sizeof(std::array<T, 1>));
        if (!memory) {
            throw std::bad_alloc();
        }
        return static_cast<T *>(memory);
    }

    void deallocate(T *memory, size_t)
    {
        lope_host_release(host, static_cast<void *>(memory));
    }

    bool operator==(const HostAllocator &other) const
    {
        return host == other.host;
    }

    bool operator!=(const HostAllocator &other) const
    {
        return host != other.host;
    }
};

template <typename T> using HostVector = std::vector<T, HostAllocator<T>>;
template <typename Key, typename Value>
using HostMap = std::unordered_map<Key, Value, std::hash<Key>, std::equal_to<Key>,
                                   HostAllocator<std::pair<const Key, Value>>>;

// Keeps a failed allocation, which the host has been told of, from unwinding into C.
template <typename Work> lope_result without_throwing(Work work)
{
    try {
        return work();
    } catch (const std::bad_alloc &) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
}

template <typename Map, typename IsStale> void erase_where(Map &map, IsStale is_stale)
{
    for (auto entry = map.begin(); entry != map.end();) {
        entry = is_stale(*entry) ? map.erase(entry) : std::next(entry);
    }
}

inline lope_result refuse(const lope_host *host, const char *message)
{
    return lope_host_report(host, LOPE_ERROR_ARGUMENT, message);
}

// The body of an init function.
template <typename Def> lope_result write_def(Def *theirs, size_t size, Def defaults)
{
    if (!theirs || size != sizeof(Def)) {
        return refuse(nullptr, "def is NULL, or its size is not this library's: rebuild against its headers");
    }
    defaults.size = static_cast<uint32_t>(size);
    *theirs = defaults;
    return LOPE_OK;
}

// Copies a caller's definition, and checks the fields that both adapters have.
template <typename Def> lope_result read_def(const Def *theirs, Def &ours)
{
    if (!theirs || theirs->size != sizeof(Def)) {
        return refuse(nullptr, "def is NULL, or def.size is wrong: call its init function");
    }
    ours = *theirs;
    if (!ours.host.allocate != !ours.host.release) {
        return refuse(&ours.host, "host: set both allocate and release, or neither");
    }
    for (const double part : {ours.origin.x, ours.origin.y, ours.origin.z}) {
        if (!(std::fabs(part) <= LOPE_MAX_COORDINATE)) {
            return refuse(&ours.host, "origin has a part that is NaN or beyond LOPE_MAX_COORDINATE");
        }
    }
    return LOPE_OK;
}

template <typename Adapter> void destroy_adapter(Adapter *adapter)
{
    if (adapter) {
        const lope_host host = adapter->def.host;
        adapter->~Adapter();
        lope_host_release(&host, adapter);
    }
}

// Makes an adapter in the host's memory, and keeps it if `start` succeeds.
template <typename Adapter, typename Def, typename Start>
lope_result create_adapter(const Def &def, Start start, Adapter **made)
{
    if (!made) {
        return refuse(&def.host, "the pointer that takes the adapter is NULL");
    }
    void *memory = lope_host_allocate(&def.host, 1, sizeof(Adapter));
    if (!memory) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    auto *adapter = new (memory) Adapter(def);
    const lope_result result = start(*adapter);
    if (result == LOPE_OK) {
        *made = adapter;
    } else {
        destroy_adapter(adapter);
    }
    return result;
}

} // namespace lope

#endif
