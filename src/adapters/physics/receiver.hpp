// Where an engine's shapes go: into a gatherer, or into a stamp.
#ifndef LOPE_ADAPTERS_PHYSICS_RECEIVER_HPP
#define LOPE_ADAPTERS_PHYSICS_RECEIVER_HPP

#include "lope/collision.h"

#include <array>
#include <cstring>

namespace lope
{

// A hash of values that have no padding.
class Digest
{
public:
    void add_bytes(const void *bytes, size_t size)
    {
        const auto *at = static_cast<const unsigned char *>(bytes);
        for (; size >= sizeof value_; size -= sizeof value_, at += sizeof value_) {
            mix(at, sizeof value_);
        }
        if (size > 0) {
            mix(at, size);
        }
    }

    // Four hashes side by side keep the processor busy.
    void add_many_bytes(const unsigned char *bytes, size_t size)
    {
        std::array<Digest, 4> lanes;
        for (; size >= sizeof lanes; size -= sizeof lanes) {
            for (Digest &lane : lanes) {
                lane.mix(bytes, sizeof value_);
                bytes += sizeof value_;
            }
        }
        add(lanes).add_bytes(bytes, size);
    }

    template <typename... Values> Digest &add(const Values &...values)
    {
        (add_bytes(static_cast<const void *>(&values), sizeof(Values)), ...);
        return *this;
    }

    uint64_t value() const
    {
        return (value_ ^ value_ >> 29) * odd;
    }

private:
    static constexpr uint64_t odd = 0x9E3779B97F4A7C15;

    void mix(const unsigned char *bytes, size_t size)
    {
        uint64_t word = 0;
        std::memcpy(&word, bytes, size);
        value_ = (value_ ^ word) * odd;
        value_ ^= value_ >> 32;
    }

    uint64_t value_ = 1;
};

// Without a gatherer it sums up all that it is given, in any order. That makes a stamp that cannot miss a
// change, for shapes that a host may edit without a word.
class Receiver
{
public:
    explicit Receiver(lope_gatherer *gatherer) : gatherer_(gatherer)
    {
    }

    void add_triangles(const lope_surface &surface, const lope_pose &pose, const float *corners,
                       uint32_t count)
    {
        if (gatherer_) {
            lope_gatherer_add_triangles(gatherer_, &surface, &pose, corners, count);
        } else {
            Digest digest;
            digest.add(surface, pose).add_bytes(corners, sizeof(float) * 9 * count);
            note(digest);
        }
    }

    // `name` changes whenever the hull does.
    void add_hull(const lope_surface &surface, const lope_pose &pose, const lope_hull &hull, uint64_t name)
    {
        if (gatherer_) {
            lope_gatherer_add_hull(gatherer_, &surface, &pose, {1, 1, 1}, &hull);
        } else {
            note(Digest().add(surface, pose, name));
        }
    }

    void add_box(const lope_surface &surface, const lope_pose &pose, lope_vec3 half_size)
    {
        if (gatherer_) {
            lope_gatherer_add_box(gatherer_, &surface, &pose, half_size);
        } else {
            note(Digest().add(surface, pose, half_size));
        }
    }

    void add_capsule(const lope_surface &surface, const lope_capsule &capsule)
    {
        if (gatherer_) {
            lope_gatherer_add_capsule(gatherer_, &surface, &capsule);
        } else {
            note(Digest().add(surface, capsule));
        }
    }

    bool is_stamping() const
    {
        return gatherer_ == nullptr;
    }

    void note(const Digest &digest)
    {
        sum_ += digest.value();
    }

    uint64_t sum() const
    {
        return sum_;
    }

private:
    lope_gatherer *gatherer_;
    uint64_t sum_ = 0;
};

// Collects one shape's triangles, and has handed them all over when it ends. A mirror would turn one-sided
// triangles inside out, so those of a mirrored shape are turned back.
class TriangleBuffer
{
public:
    TriangleBuffer(Receiver &receiver, const lope_surface &surface, const lope_pose &pose, bool is_mirrored)
        : receiver_(receiver), surface_(surface), pose_(pose), is_mirrored_(is_mirrored)
    {
    }
    TriangleBuffer(const TriangleBuffer &) = delete;
    TriangleBuffer &operator=(const TriangleBuffer &) = delete;
    ~TriangleBuffer()
    {
        flush();
    }

    template <typename Vector> void add(const Vector &a, const Vector &b, const Vector &c)
    {
        float *next = &numbers_[count_];
        for (const Vector *corner : {&a, is_mirrored_ ? &c : &b, is_mirrored_ ? &b : &c}) {
            for (uint8_t axis = 0; axis < 3; axis++) {
                *next++ = static_cast<float>((*corner)[axis]);
            }
        }
        count_ += numbers_in_triangle;
        if (count_ == numbers_.size()) {
            flush();
        }
    }

private:
    static constexpr size_t numbers_in_triangle = 9;

    void flush()
    {
        if (count_ > 0) {
            receiver_.add_triangles(surface_, pose_, numbers_.data(),
                                    static_cast<uint32_t>(count_ / numbers_in_triangle));
        }
        count_ = 0;
    }

    Receiver &receiver_;
    lope_surface surface_;
    lope_pose pose_;
    bool is_mirrored_;
    size_t count_ = 0;
    std::array<float, 64 * numbers_in_triangle> numbers_;
};

} // namespace lope

#endif
