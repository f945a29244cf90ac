// Jolt's CharacterVirtual, with stairs and floor sticking, and otherwise its default settings.
// clang-format off
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "tools/bench/controller.hpp"

namespace surefoot::bench {
namespace {

constexpr unsigned scratch_bytes = 16 << 20;

JPH::Vec3 to_jolt(Vec3 a) { return {a.x, a.y, a.z}; }
Vec3 from_jolt(JPH::Vec3Arg a) { return {a.GetX(), a.GetY(), a.GetZ()}; }

struct Library {
  Library() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
  }
  ~Library() {
    JPH::UnregisterTypes();
    delete JPH::Factory::sInstance;
    JPH::Factory::sInstance = nullptr;
  }
};

struct OneLayer final : JPH::BroadPhaseLayerInterface {
  JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
  JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer /*layer*/) const override {
    return JPH::BroadPhaseLayer(0);
  }
};

class JoltController final : public Controller {
 public:
  explicit JoltController(const Scene& scene) : scene_(scene) {
    system_.Init(16, 0, 16, 16, layers_, broad_filter_, pair_filter_);
    add_level();
    const float radius = scene.get(field::radius);
    const float half_height = scene.get(field::stand_height) / 2;
    JPH::CharacterVirtualSettings settings;
    settings.mShape = new JPH::CapsuleShape(half_height - radius, radius);
    settings.mShapeOffset = JPH::Vec3(0, half_height, 0);
    settings.mMaxSlopeAngle = JPH::DegreesToRadians(scene.get(field::max_slope));
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -radius);
    update_.mStickToFloorStepDown = JPH::Vec3(0, -scene.get(field::step_height), 0);
    update_.mWalkStairsStepUp = JPH::Vec3(0, scene.get(field::step_height), 0);
    for (const Vec3 spawn : scene.spawns) {
      characters_.emplace_back(
          new JPH::CharacterVirtual(&settings, to_jolt(spawn), JPH::Quat::sIdentity(), &system_));
    }
  }

  Footing step(std::size_t index, Tick /*tick*/, const Intent& intent) override {
    JPH::CharacterVirtual& character = *characters_[index];
    const Vec3 before = from_jolt(character.GetLinearVelocity());
    const bool grounded = is_grounded(character) && before.y < 0.1F;
    const float gravity = scene_.get(field::gravity);
    Vec3 velocity = accelerated(scene_, horizontal(before), intent, grounded);
    velocity.y = !grounded ? before.y : intent.jump ? scene_.get(field::jump_speed) : 0;
    velocity.y = std::max(velocity.y - gravity * scene_.dt(), -scene_.get(field::terminal_speed));
    character.SetLinearVelocity(to_jolt(velocity));
    character.ExtendedUpdate(scene_.dt(), JPH::Vec3(0, -gravity, 0), update_, {}, {}, {}, {},
                             scratch_);
    if (character.GetPosition().GetY() < scene_.world.level->kill_height) {
      character.SetPosition(to_jolt(scene_.spawns[index]));
      character.SetLinearVelocity(JPH::Vec3::sZero());
    }
    return {from_jolt(character.GetPosition()), is_grounded(character)};
  }

 private:
  static bool is_grounded(const JPH::CharacterVirtual& character) {
    return character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
  }

  void add_level() {
    const auto corner = [](Vec3 a) { return JPH::Float3(a.x, a.y, a.z); };
    JPH::TriangleList triangles;
    for (const Triangle& t : scene_.triangles()) {
      triangles.push_back(JPH::Triangle(corner(t.a), corner(t.b), corner(t.c)));
    }
    const JPH::BodyCreationSettings body(new JPH::MeshShapeSettings(triangles), JPH::RVec3::sZero(),
                                         JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0);
    system_.GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::DontActivate);
    system_.OptimizeBroadPhase();
  }

  const Scene& scene_;
  Library library_;
  OneLayer layers_;
  JPH::ObjectVsBroadPhaseLayerFilter broad_filter_;
  JPH::ObjectLayerPairFilter pair_filter_;
  JPH::TempAllocatorImpl scratch_{scratch_bytes};
  JPH::PhysicsSystem system_;
  JPH::CharacterVirtual::ExtendedUpdateSettings update_;
  std::vector<JPH::Ref<JPH::CharacterVirtual>> characters_;
};

}  // namespace

std::unique_ptr<Controller> make_jolt(const Scene& scene) {
  return std::make_unique<JoltController>(scene);
}

}  // namespace surefoot::bench
