// Bullet's kinematic character controller, on a ghost object over a quantised BVH mesh.
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <deque>

#include "tools/bench/controller.hpp"

namespace surefoot::bench {
namespace {

// A quantised tree has 21 bits for a triangle's index.
constexpr std::size_t max_quantised_triangles = 1 << 21;

btVector3 to_bullet(Vec3 a) { return {a.x, a.y, a.z}; }

class BulletController final : public Controller {
 public:
  explicit BulletController(const Scene& scene)
      : scene_(scene),
        to_centre_{0, scene.get(field::stand_height) / 2, 0},
        capsule_(scene.get(field::radius), 2 * (to_centre_.y - scene.get(field::radius))) {
    broadphase_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
    for (const Triangle& t : scene.triangles()) {
      mesh_.addTriangle(to_bullet(t.a), to_bullet(t.b), to_bullet(t.c));
    }
    shape_ = std::make_unique<btBvhTriangleMeshShape>(
        &mesh_, scene.triangles().size() < max_quantised_triangles);
    level_.setCollisionShape(shape_.get());
    world_.addCollisionObject(&level_, btBroadphaseProxy::StaticFilter,
                              btBroadphaseProxy::CharacterFilter);
    for (const Vec3 spawn : scene.spawns) add_character(spawn);
    world_.performDiscreteCollisionDetection();
  }

  Footing step(std::size_t index, Tick /*tick*/, const Intent& intent) override {
    Character& character = characters_[index];
    btKinematicCharacterController& controller = *character.controller;
    character.velocity = accelerated(scene_, character.velocity, intent, controller.onGround());
    controller.setWalkDirection(to_bullet(character.velocity * scene_.dt()));
    if (intent.jump && controller.canJump()) controller.jump({0, scene_.get(field::jump_speed), 0});
    controller.updateAction(&world_, scene_.dt());

    const btVector3& centre = character.ghost.getWorldTransform().getOrigin();
    const Vec3 feet = Vec3{centre.x(), centre.y(), centre.z()} - to_centre_;
    if (feet.y < scene_.world.level->kill_height) {
      controller.reset(&world_);
      controller.warp(to_bullet(scene_.spawns[index] + to_centre_));
      world_.updateSingleAabb(&character.ghost);
    }
    return {feet, controller.onGround()};
  }

 private:
  struct Character {
    btPairCachingGhostObject ghost;
    std::unique_ptr<btKinematicCharacterController> controller;
    Vec3 velocity;
  };

  void add_character(Vec3 spawn) {
    Character& character = characters_.emplace_back();
    character.ghost.setCollisionShape(&capsule_);
    character.ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    character.controller = std::make_unique<btKinematicCharacterController>(
        &character.ghost, &capsule_, scene_.get(field::step_height), btVector3(0, 1, 0));
    btKinematicCharacterController& controller = *character.controller;
    controller.setGravity({0, -scene_.get(field::gravity), 0});
    controller.setMaxSlope(btRadians(scene_.get(field::max_slope)));
    controller.setFallSpeed(scene_.get(field::terminal_speed));
    // Also undoes the turn that choosing an up axis gave the capsule.
    controller.warp(to_bullet(spawn + to_centre_));
    world_.addCollisionObject(&character.ghost, btBroadphaseProxy::CharacterFilter,
                              btBroadphaseProxy::StaticFilter);
  }

  const Scene& scene_;
  Vec3 to_centre_;
  btCapsuleShape capsule_;
  btTriangleMesh mesh_;
  std::unique_ptr<btBvhTriangleMeshShape> shape_;
  btCollisionObject level_;
  std::deque<Character> characters_;
  btGhostPairCallback ghost_pairs_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};

}  // namespace

std::unique_ptr<Controller> make_bullet(const Scene& scene) {
  return std::make_unique<BulletController>(scene);
}

}  // namespace surefoot::bench
