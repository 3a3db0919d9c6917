// Polygons as triangles, through GLU's tessellator where a fan would cover too much.
#include "level_file.hpp"

#include <GL/glu.h>

#include <memory>

namespace sim
{
namespace
{

struct Tessellation {
    FileMesh &mesh;
    bool has_failed;
};

// GLU names a vertex by a pointer, and takes a null one for none.
void *name_of(size_t index)
{
    return reinterpret_cast<void *>(index + 1); // NOLINT(performance-no-int-to-ptr)
}

void take_corner(void *name, Tessellation *to)
{
    to->mesh.indices.push_back(static_cast<uint32_t>(reinterpret_cast<uintptr_t>(name) - 1));
}

void take_crossing(const GLdouble *point, void **, GLfloat *, void **name, Tessellation *to)
{
    *name = name_of(to->mesh.vertices.size());
    to->mesh.vertices.push_back({point[0], point[1], point[2]});
}

void take_error(GLenum, Tessellation *to)
{
    to->has_failed = true;
}

// With this set, GLU gives neither strips nor fans.
void ignore_edge(GLboolean)
{
}

void tessellate(FileMesh &mesh, const std::vector<uint32_t> &corners, lope_vec3 normal)
{
    const std::unique_ptr<GLUtesselator, void (*)(GLUtesselator *)> owner(gluNewTess(), gluDeleteTess);
    GLUtesselator *glu = owner.get();
    if (!glu) {
        throw std::bad_alloc();
    }
    gluTessCallback(glu, GLU_TESS_VERTEX_DATA, reinterpret_cast<_GLUfuncptr>(take_corner));
    gluTessCallback(glu, GLU_TESS_COMBINE_DATA, reinterpret_cast<_GLUfuncptr>(take_crossing));
    gluTessCallback(glu, GLU_TESS_ERROR_DATA, reinterpret_cast<_GLUfuncptr>(take_error));
    gluTessCallback(glu, GLU_TESS_EDGE_FLAG, reinterpret_cast<_GLUfuncptr>(ignore_edge));
    gluTessNormal(glu, normal.x, normal.y, normal.z);
    Tessellation result = {mesh, false};
    gluTessBeginPolygon(glu, &result);
    gluTessBeginContour(glu);
    for (const uint32_t corner : corners) {
        const lope_vec3 vertex = mesh.vertices[corner];
        GLdouble point[] = {vertex.x, vertex.y, vertex.z};
        gluTessVertex(glu, point, name_of(corner));
    }
    gluTessEndContour(glu);
    gluTessEndPolygon(glu);
    require(!result.has_failed, "a face cannot be cut into triangles");
}

} // namespace

void add_polygon(FileMesh &mesh, const std::vector<uint32_t> &corners)
{
    const auto fan_area = [&](size_t i) {
        const lope_vec3 first = mesh.vertices[corners[0]];
        return sim_cross(sim_minus(mesh.vertices[corners[i - 1]], first),
                         sim_minus(mesh.vertices[corners[i]], first));
    };
    lope_vec3 normal = {};
    for (size_t i = 2; i < corners.size(); i++) {
        normal = sim_along(normal, fan_area(i), 1);
    }
    bool fan_fits = true;
    for (size_t i = 2; i < corners.size(); i++) {
        fan_fits = fan_fits && !(sim_dot(fan_area(i), normal) < 0);
    }
    if (!fan_fits) {
        tessellate(mesh, corners, normal);
    }
    for (size_t i = 2; fan_fits && i < corners.size(); i++) {
        mesh.indices.insert(mesh.indices.end(), {corners[0], corners[i - 1], corners[i]});
    }
}

} // namespace sim
