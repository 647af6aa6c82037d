// mottle.native.filters: the neighbourhood filters by name, for `core.filter`.
#include "ops/filters/filters.h"
#include "lua/bindings.h"

int mottle_open_filters(lua_State *L) {
    static const Filter *const filters[] = {&blur_filter,  &directional_blur_filter, &dilate_filter,
                                            &erode_filter, &distance_filter,         &lift_filter};
    lua_newtable(L);
    for (size_t i = 0; i < sizeof filters / sizeof filters[0]; i++) {
        push_filter(L, filters[i]);
        lua_setfield(L, -2, filters[i]->name);
    }
    return 1;
}
