// Stands in for Box2D 3.1, which Debian does not have: the fields of its two filters.
#include <stdint.h>

typedef struct b2Filter { uint64_t categoryBits, maskBits; int groupIndex; } b2Filter;
typedef struct b2QueryFilter { uint64_t categoryBits, maskBits; } b2QueryFilter;
