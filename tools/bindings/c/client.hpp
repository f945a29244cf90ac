// What an `sf_client` names.
#pragma once

#include "surefoot/client.hpp"
#include "tools/bindings/c/lending.hpp"
#include "tools/bindings/c/world.hpp"

namespace surefoot::c {

class ClientObject final : public WorldObject {
 public:
  static constexpr HandleType handle_type = HandleType::client;

  /// A client of the caller's own.
  ClientObject(SharedRules shared, const Level& level, ClientConfig config);
  /// One of a soak's, which only its pilot may use.
  ClientObject(SharedRules shared, Client& client)
      : WorldObject(std::move(shared), Use::none), client_(&client) {}

  std::uint64_t id() const { return handle_.id(); }
  Client& client() { return *client_; }
  World world(std::optional<Tick>) const override { return client_->world(); }

  LentEvent& event() { return event_; }
  LentList<Pose>& drawn() { return drawn_; }
  LentList<Pose>& rewound() { return rewound_; }
  LentList<Entity>& entities() { return entities_; }

 private:
  std::optional<Client> own_;
  Client* client_;
  LentEvent event_{rules()};
  LentList<Pose> drawn_{rules()};
  LentList<Pose> rewound_{rules()};
  LentList<Entity> entities_{rules()};
  Handle handle_{this};
};

/// The body of a function on a client. `body` gets the client and its object.
template <class Body>
sf_result on_client(sf_client client, Use use, const Body& body,
                    const char* function = __builtin_FUNCTION()) {
  return use_object<ClientObject>(
      client.id, use, [&](ClientObject& object) { return body(object.client(), object); },
      function);
}

}  // namespace surefoot::c
