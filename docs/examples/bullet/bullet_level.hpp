// A game's own physics engine as the level: Bullet answers every query that movement makes.
#pragma once

#include <surefoot/mesh_level.hpp>

/// The triangles, spawns and kill height of `def`, in Bullet's BVH. `hash` is any number but zero
/// that changes whenever the geometry does, such as the content hash from an asset pipeline.
///
/// Both ends must run the same build of Bullet on the same kind of processor. Otherwise its
/// answers may differ in their last bits, and each difference is a correction.
surefoot::Result<surefoot::Level> bullet_level(const surefoot::LevelDef& def, std::uint64_t hash);
