#include "tools/playground/looks.hpp"

#include <array>

namespace surefoot::playground {
namespace {

constexpr float flash_seconds = 0.4F;
constexpr std::size_t max_flashes = 512;
/// A client lists its own entities first, so these are never the ones that are left out.
constexpr std::size_t max_drawn_entities = 1024;

Vec3 colour_of_kind(KindId kind) {
  constexpr std::array<Vec3, 4> colours = {
      {{1, 0.45F, 0.1F}, {0.1F, 0.9F, 0.3F}, {0.1F, 0.8F, 1}, {0.9F, 0.2F, 0.8F}}};
  return colours[static_cast<std::size_t>(kind) % colours.size()];
}

}  // namespace

void Looks::handle(const ClientEvent& event) {
  using Kind = ClientEvent::Kind;
  if (event.kind != Kind::step && event.kind != Kind::shown && event.kind != Kind::entity) return;
  std::optional<Look> look;
  if (config_.event_look) {
    look = config_.event_look(event);
  } else if (event.kind == Kind::entity) {
    look = Look{event.position, 1, colour_of_kind(event.entity_kind)};
  }
  if (look) flashes_.push_back({*look});
  if (flashes_.size() > max_flashes) flashes_.pop_front();
}

void Looks::fade(Time elapsed) {
  for (Flash& flash : flashes_)
    flash.faded += std::chrono::duration<float>(elapsed).count() / flash_seconds;
  while (!flashes_.empty() && flashes_.front().faded >= 1) flashes_.pop_front();
}

std::vector<Look> Looks::entities(const Client& client) const {
  std::vector<Entity> entities(max_drawn_entities);
  entities.resize(client.entities(entities));
  std::vector<Look> looks;
  for (const Entity& entity : entities) {
    const std::optional<Look> look =
        config_.entity_look
            ? config_.entity_look(entity)
            : Look{.position = entity.position, .colour = colour_of_kind(entity.kind)};
    if (look) looks.push_back(*look);
  }
  return looks;
}

}  // namespace surefoot::playground
