// What an `sf_server` names.
#pragma once

#include "surefoot/server.hpp"
#include "tools/bindings/c/lending.hpp"
#include "tools/bindings/c/world.hpp"

namespace surefoot::c {

/// The settings that a definition gives. It may be null.
ServerConfig server_config(const SharedRules& rules, const sf_server_def* def);

class ServerObject final : public WorldObject {
 public:
  static constexpr HandleType handle_type = HandleType::server;

  /// A server of the caller's own.
  ServerObject(SharedRules shared, const Level& level, ServerConfig config);
  /// One that stands for whichever server it is told to lend.
  explicit ServerObject(SharedRules shared) : WorldObject(std::move(shared), Use::none) {}

  std::uint64_t id() const { return handle_.id(); }
  Server& server() { return *server_; }
  World world(std::optional<Tick> tick) const override {
    return tick ? server_->world(*tick) : server_->world();
  }

  /// Runs one of a game's callbacks, which may command `server` through this object's handle.
  template <class Call>
  bool lend(Server& server, Name what, const Call& call) {
    server_ = &server;
    const Permit::Change commanding(permit(), Use::command);
    const bool ok = call_back(what, rules().unwatched(), call);
    event_.recall();
    return ok;
  }

  /// The event in C. It ends the loan of the one before.
  sf_server_event lend(const ServerEvent& event);
  void recall_event() { event_.recall(); }
  LentList<Pose>& rewound() { return rewound_; }
  LentList<Entity>& one_entity() { return one_entity_; }
  LentList<Entity>& entities() { return entities_; }

 private:
  std::optional<Server> own_;
  Server* server_ = nullptr;
  LentEvent event_{rules()};
  LentList<Pose> rewound_{rules()};
  LentList<Entity> one_entity_{rules(), true};
  LentList<Entity> entities_{rules(), true};
  Handle handle_{this};
};

/// The body of a function on a server. `body` gets the server and its object.
template <class Body>
sf_result on_server(sf_server server, Use use, const Body& body,
                    const char* function = __builtin_FUNCTION()) {
  return use_object<ServerObject>(
      server.id, use, [&](ServerObject& object) { return body(object.server(), object); },
      function);
}

}  // namespace surefoot::c
