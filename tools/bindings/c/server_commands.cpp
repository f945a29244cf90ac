// What a game does to a server's clients, characters, entities and world.
#include "tools/bindings/c/ids.hpp"
#include "tools/bindings/c/level.hpp"
#include "tools/bindings/c/server.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

/// The body of a command. `body` gets the server and its rules, and returns a status.
template <class Body>
sf_result command(sf_server server, const Body& body, const char* function = __builtin_FUNCTION()) {
  return on_server(
      server, Use::command,
      [&](Server& it, ServerObject& object) { check(body(it, object.rules())); }, function);
}

When when_of(std::int32_t when) { return enum_of(when, When::now, "one of SF_WHEN_"); }

template <Scope S>
Status schedule_one(Server& server, Tick tick, ValueView& values, const FieldRef& ref) {
  return with_type(ref.type, [&]<class T>(T) {
    const Field<T, S> field{ref.slot};
    return server.schedule(tick, field, values.read<S>().get(field));
  });
}

void require_schedulable(Scope scope) {
  require(scope == Scope::world || scope == Scope::tuning,
          "only world fields and tuning can be scheduled", SF_WRONG_TYPE);
}

}  // namespace

sf_result sf_body_defaults(sf_body_def* def, int32_t size) { return give_defaults(def, size); }

sf_result sf_server_set_name(sf_server server, const char* name) {
  return command(server,
                 [&](Server& it, const RuleSet&) { return it.set_name(text_of(name, "name")); });
}

sf_result sf_server_admit(sf_server server, sf_client_id client) {
  return command(server, [&](Server& it, const RuleSet&) { return it.admit(ClientId{client}); });
}

sf_result sf_server_kick(sf_server server, sf_client_id client, const char* reason) {
  return command(server, [&](Server& it, const RuleSet&) {
    return it.kick(ClientId{client}, text_of(reason, "reason"));
  });
}

sf_result sf_server_shut_down(sf_server server, const char* reason) {
  return on_server(server, Use::command,
                   [&](Server& it, ServerObject&) { it.shut_down(text_of(reason, "reason")); });
}

sf_result sf_server_send(sf_server server, sf_client_id client, const void* bytes, int32_t size) {
  return command(server, [&](Server& it, const RuleSet&) {
    return it.send(ClientId{client}, bytes_at(bytes, size, "bytes"));
  });
}

sf_result sf_server_link(sf_server server, sf_client_id client, sf_link* link, int32_t size) {
  return on_server(server, Use::read, [&](Server& it, ServerObject&) {
    Out(link, size, "link").write(to_c(value_of(it.link(ClientId{client}))));
  });
}

sf_result sf_server_character(sf_server server, sf_client_id client, sf_character_id* character) {
  return on_server(server, Use::read, [&](Server& it, ServerObject&) {
    at(character, "character") = number(it.character(ClientId{client}));
  });
}

sf_result sf_server_owner(sf_server server, sf_character_id character, sf_client_id* client) {
  return on_server(server, Use::read, [&](Server& it, ServerObject&) {
    at(client, "client") = number(it.owner(CharacterId{character}));
  });
}

sf_result sf_server_watch(sf_server server, sf_client_id client, sf_character_id character) {
  return command(server, [&](Server& it, const RuleSet&) {
    return it.watch(ClientId{client}, CharacterId{character});
  });
}

sf_result sf_server_hide(sf_server server, sf_client_id client, sf_character_id character,
                         sf_bool hidden) {
  return command(server, [&](Server& it, const RuleSet&) {
    return it.hide(ClientId{client}, CharacterId{character}, hidden != 0);
  });
}

sf_result sf_server_spawn(sf_server server, sf_values values, sf_client_id owner,
                          sf_values overrides, sf_character_id* character) {
  return command(server, [&](Server& it, const RuleSet& rules) {
    sf_character_id& out = at(character, "character");
    ValueView& view = values_for(rules, values);
    // Copied here and below, because an observer may destroy the values during the call.
    const State state = view.read<Scope::state>();
    SpawnOptions options{.overrides = overrides_for(rules, overrides)};
    if (view.holds(Scope::server)) options.values = view.read<Scope::server>();
    const Result<CharacterId> spawned = it.spawn(state, ClientId{owner}, options);
    out = number(*spawned);
    return spawned.status();
  });
}

sf_result sf_server_despawn(sf_server server, sf_character_id character) {
  return command(server,
                 [&](Server& it, const RuleSet&) { return it.despawn(CharacterId{character}); });
}

sf_result sf_server_read(sf_server server, sf_character_id character, sf_values values) {
  return on_server(server, Use::read, [&](Server& it, ServerObject& object) {
    const CharacterId id{character};
    ValueView& view = values_for(object.rules(), values);
    require(it.values(id, view.write<Scope::server>()), "there is no such character", SF_NOT_FOUND);
    it.state(id, view.write<Scope::state>());
    it.tuning(id, view.write<Scope::tuning>());
  });
}

sf_result sf_server_last_move(sf_server server, sf_character_id character, sf_tick* tick) {
  return on_server(server, Use::read, [&](Server& it, ServerObject&) {
    sf_tick& out = at(tick, "tick");
    const std::optional<Tick> last = it.last_move(CharacterId{character});
    if (last) out = *last;
    return ok_or_none(last.has_value());
  });
}

sf_result sf_server_edit(sf_server server, sf_character_id character, sf_values values) {
  return command(server, [&](Server& it, const RuleSet& rules) {
    const State state = values_for(rules, values).read<Scope::state>();
    return it.edit(CharacterId{character}, state);
  });
}

sf_result sf_server_set(sf_server server, sf_character_id character, sf_values values) {
  return command(server, [&](Server& it, const RuleSet& rules) {
    return it.set(CharacterId{character}, values_for(rules, values).read<Scope::server>());
  });
}

sf_result sf_server_drive(sf_server server, sf_character_id character, sf_values values) {
  return command(server, [&](Server& it, const RuleSet& rules) {
    return it.drive(CharacterId{character}, values_for(rules, values).read<Scope::input>());
  });
}

sf_result sf_server_request(sf_server server, sf_character_id character, int32_t request,
                            const void* payload, int32_t size) {
  return command(server, [&](Server& it, const RuleSet& rules) {
    const Bytes bytes = payload_at(payload, size);
    return it.request(CharacterId{character}, known_request(rules.rules(), request, bytes), bytes);
  });
}

sf_result sf_server_apply(sf_server server, sf_character_id character, int32_t effect,
                          const void* payload, int32_t size, int32_t when) {
  return command(server, [&](Server& it, const RuleSet& rules) {
    const Bytes bytes = payload_at(payload, size);
    return it.apply(CharacterId{character}, known_effect(rules.rules(), effect, bytes), bytes,
                    when_of(when));
  });
}

sf_result sf_server_retune(sf_server server, sf_character_id character, sf_values overrides,
                           int32_t when) {
  return command(server, [&](Server& it, const RuleSet& rules) {
    return it.retune(CharacterId{character}, overrides_for(rules, overrides), when_of(when));
  });
}

sf_result sf_server_rewind(sf_server server, const sf_view* view, sf_pose* poses, int32_t size,
                           int32_t capacity, int32_t* count) {
  return on_server(server, Use::read, [&](Server& it, ServerObject& object) {
    const View seen = view != nullptr ? from_c(*view) : View();
    object.rewound().give(OutArray<sf_pose>{poses, size, capacity, count},
                          [&](std::span<Pose> room) { return it.rewind(seen, room); });
  });
}

sf_result sf_server_spawn_entity(sf_server server, int32_t kind, sf_vec3 position, sf_vec3 velocity,
                                 sf_entity_id* entity) {
  return command(server, [&](Server& it, const RuleSet& rules) {
    sf_entity_id& out = at(entity, "entity");
    const Result<EntityId> spawned =
        it.spawn_entity(known_kind(rules.rules(), kind), from_c(position), from_c(velocity));
    out = number(*spawned);
    return spawned.status();
  });
}

sf_result sf_server_entity(sf_server server, sf_entity_id id, sf_entity* entity, int32_t size) {
  return on_server(server, Use::read, [&](Server& it, ServerObject& object) {
    std::int32_t count = 0;
    object.one_entity().give(
        OutArray<sf_entity>{entity, size, 1, &count}, [&](std::span<Entity> room) {
          return std::size_t{!room.empty() && it.entity(EntityId{id}, room[0])};
        });
    return ok_or_none(count == 1);
  });
}

sf_result sf_server_edit_entity(sf_server server, const sf_entity* entity, int32_t size) {
  return command(server, [&](Server& it, const RuleSet& rules) {
    const sf_entity given = read_struct(entity, size, "entity");
    Entity edited;
    require(it.entity(EntityId{given.id}, edited), "there is no such entity", SF_NOT_FOUND);
    ValueView& fields = values_for(rules, given.values);
    fields.require_kind(edited.kind);
    edited.fields = fields.read<Scope::entity>();
    edited.maker = CharacterId{given.maker};
    edited.position = from_c(given.position);
    edited.velocity = from_c(given.velocity);
    return it.edit_entity(edited);
  });
}

sf_result sf_server_remove_entity(sf_server server, sf_entity_id entity) {
  return command(server,
                 [&](Server& it, const RuleSet&) { return it.remove_entity(EntityId{entity}); });
}

sf_result sf_server_entities(sf_server server, sf_entity* entities, int32_t size, int32_t capacity,
                             int32_t* count) {
  return on_server(server, Use::read, [&](Server& it, ServerObject& object) {
    object.entities().give(OutArray<sf_entity>{entities, size, capacity, count},
                           [&](std::span<Entity> room) { return it.entities(room); });
  });
}

sf_result sf_server_veto(sf_server server) {
  return command(server, [](Server& it, const RuleSet&) { return it.veto(); });
}

sf_result sf_server_schedule(sf_server server, sf_tick tick, sf_values values, sf_field field) {
  return command(server, [&](Server& it, const RuleSet& rules) {
    ValueView& view = values_for(rules, values);
    const FieldRef ref = rules.fields().find(field);
    require_schedulable(ref.scope);
    return ref.scope == Scope::world ? schedule_one<Scope::world>(it, tick, view, ref)
                                     : schedule_one<Scope::tuning>(it, tick, view, ref);
  });
}

sf_result sf_server_schedule_all(sf_server server, sf_tick tick, sf_values values, int32_t scope) {
  return command(server, [&](Server& it, const RuleSet& rules) {
    ValueView& view = values_for(rules, values);
    require_schedulable(scope_of(scope));
    return scope == SF_SCOPE_WORLD ? it.schedule(tick, view.read<Scope::world>())
                                   : it.schedule(tick, view.read<Scope::tuning>());
  });
}

sf_result sf_server_add_body(sf_server server, sf_tick tick, const sf_body_def* def,
                             int32_t* body) {
  return command(server, [&](Server& it, const RuleSet&) {
    const sf_body_def given = read_def(def);
    std::int32_t& out = at(body, "body");
    const Result<BodyId> added =
        it.add_body(tick, {from_c(given.box.center), from_c(given.box.extent), given.yaw,
                           SurfaceId{given.surface}, given.tag});
    out = number(*added);
    return added.status();
  });
}

sf_result sf_server_remove_body(sf_server server, sf_tick tick, int32_t body) {
  return command(server,
                 [&](Server& it, const RuleSet&) { return it.remove_body(tick, BodyId{body}); });
}

sf_result sf_server_set_level(sf_server server, sf_level level) {
  return command(server,
                 [&](Server& it, const RuleSet&) { return it.set_level(Level(level_of(level))); });
}
