#include "tests/random_matches/match.hpp"

#include <algorithm>
#include <utility>

#include "tests/random_matches/actions.hpp"

namespace surefoot::random_match {
namespace {

constexpr std::size_t max_guests = 6;

const TestGame& game_with(int axes, bool armed) {
  static std::map<std::pair<int, bool>, TestGame> games;
  return games.try_emplace({axes, armed}, axes, armed).first->second;
}

}  // namespace

Match::Match(std::uint64_t seed, Tampering tampering, Variation variation)
    : dice_(seed, 0xd1ce),
      tampering_(std::move(tampering)),
      variation_(std::move(variation)),
      setup_(choose_match(dice_)),
      game_(game_with(setup_.axes, setup_.armed)),
      story_(text("  ", describe(setup_), '\n')),
      ledgers_(all_ledgers(*this)),
      last_tick_(setup_.config.first_tick),
      rig_(game_for_rig(), {}, seed) {}

Game Match::game_for_rig() {
  Game game{.rules = game_.rules, .level = game_.levels[level_], .config = setup_.config};
  game.config.jobs = variation_.jobs.value_or(game.config.jobs);
  game.config.observer = [this](const Change& change) { observe_server(change); };
  game.on_event = [this](Server&, const ServerEvent& event) {
    handle(event);
    return true;
  };
  game.on_tick = [this](Server& ticked) {
    last_tick_ = ticked.tick();
    for (const auto& ledger : ledgers_) ledger->server_ticked();
  };
  return game;
}

Report Match::play() {
  if (const Status status = server().status(); !status) add_breach("it starts", status.message());
  for (int guests = 2 + dice_.below(2); guests > 0; --guests) join();
  while (rig_.now() < setup_.duration) {
    // Actions come in clusters, since the awkward moments are those at which two meet.
    run_until(rig_.now() + dice_.time(0ms, dice_.chance(0.4) ? 40ms : 600ms));
    act(*this);
  }
  end();
  // A server that is still frozen has yet to report how the match ended.
  rig_.freeze_server(0ms);
  rig_.run(5ms);
  for (const Guest& guest : guests_) {
    for (const auto& ledger : ledgers_) ledger->finish(guest);
  }
  return std::move(report_);
}

void Match::run_until(Time end) {
  while (!due_.empty() && due_.begin()->first <= end) {
    auto next = due_.extract(due_.begin());
    rig_.run(next.key() - rig_.now());
    next.mapped()();
  }
  rig_.run(end - rig_.now());
}

void Match::end() {
  if (dice_.chance(0.25)) {
    note("the server shuts down");
    count("shut down");
    server().shut_down(shut_down_reason);
  } else {
    note("everyone leaves");
    for (Guest& guest : guests_) guest.client().leave();
  }
  const auto gone = [](const Guest& guest) { return guest.disconnect_reason().has_value(); };
  rig_.run_until([&] { return std::ranges::all_of(guests_, gone); }, 30s);
  // A request that its client gave up on must not run now.
  rig_.run_until([&] { return server().stats().characters == 0; }, 1500ms);
}

void Match::join() {
  if (guests_.size() == max_guests) return;
  const std::size_t index = guests_.size();
  const GuestSetup chosen = choose_guest(dice_, setup_.config);
  note("guest ", index, " joins: ", describe(chosen));
  Guest& guest = guests_.emplace_back(index, chosen, game_, Dice(dice_.next()),
                                      [this, index](std::size_t kind, std::uint32_t number) {
                                        for (const auto& ledger : ledgers_)
                                          ledger->shot_made(guests_[index], kind, number);
                                      });
  Player& player =
      rig_.join({.hello = {static_cast<std::byte>(index)},
                 .timeout = setup_.client_timeout,
                 .self_check = setup_.config.self_check,
                 .observer = [this, &guest](const Change& change) {
                   if (variation_.observer)
                     variation_.observer(static_cast<std::uint32_t>(guest.index() + 1), change);
                   for (const auto& ledger : ledgers_) ledger->client_change(guest, change);
                 }});
  player.on_event([this, &guest](const ClientEvent& event) {
    handle(guest, event);
    return false;
  });
  player.on_frame([this, &guest](Time now) {
    for (const auto& ledger : ledgers_) ledger->frame(guest);
    guest.play_frame(now);
  });
  guest.start(player);
}

void Match::handle(Guest& guest, const ClientEvent& event) {
  if (event.kind == ClientEvent::Kind::disconnected)
    note("guest ", guest.index(), " is disconnected: \"", event.text, '"');
  guest.handle(event);
  ClientEvent told = event;
  for (int times = tampering_.client_event ? tampering_.client_event(told) : 1; times > 0;
       --times) {
    for (const auto& ledger : ledgers_) ledger->client_event(guest, told);
  }
}

void Match::handle(const ServerEvent& event) {
  if (event.kind == ServerEvent::Kind::hello) greet(event);
  Guest* guest = guest_with(event.client);
  if (guest != nullptr && event.kind == ServerEvent::Kind::left)
    note("the server lets guest ", guest->index(), " go: \"", event.text, '"');
  ServerEvent told = event;
  for (int times = tampering_.server_event ? tampering_.server_event(told) : 1; times > 0;
       --times) {
    for (const auto& ledger : ledgers_) {
      if (guest != nullptr) ledger->server_event(*guest, told);
      ledger->match_event(told);
    }
  }
  if (guest != nullptr && event.kind == ServerEvent::Kind::ready) spawn(*guest);
  if (event.kind == ServerEvent::Kind::hit) judge(event);
}

// As a game would: it spares some victims, and kills or respawns a few.
void Match::judge(const ServerEvent& hit) {
  const int roll = dice_.below(40);
  if (roll < 8) {
    count("a hit was vetoed");
    if (const Status status = server().veto(); !status)
      fail_match("a hit can be vetoed", status.message());
    return;
  }
  Guest* const victim = guest_with(server().owner(hit.victim));
  if (roll == 8 && victim != nullptr && server().despawn(hit.victim)) {
    note("guest ", victim->index(), " dies of a hit");
    after(dice_.time(0ms, 300ms), [this, victim] { spawn(*victim); });
  }
  if (roll == 9 && victim != nullptr && !setup_.quiet &&
      effects_.teleport(server(), hit.victim, {{0, 1, 0}, 90})) {
    note("guest ", victim->index(), " is teleported by a hit");
  }
  const bool granted = effects_.let_pass(server(), hit);
  count(granted ? "a hit became an effect" : "a hit was lost");
  if (!granted || victim == nullptr) return;
  for (const auto& ledger : ledgers_) ledger->affected(*victim, hit.victim, When::predicted);
}

void Match::greet(const ServerEvent& hello) {
  Guest& guest = guests_.at(from_bytes<std::uint8_t>(hello.bytes));
  guest.set_id(hello.client);
  if (!server().admit(hello.client)) return;
  for (const Guest& other : guests_) {
    if (dice_.chance(0.2)) hide(guest, server().character(other.id()), true, true);
  }
}

void Match::observe_server(const Change& change) {
  if (variation_.observer) variation_.observer(0, change);
  const Guest* guest = guest_with(change.owner);
  if (guest == nullptr) return;
  const auto tell = [&](const Change& told) {
    for (const auto& ledger : ledgers_) ledger->server_change(*guest, told);
  };
  if (!tampering_.server_move || change.kind != Change::Kind::moved) return tell(change);
  State state = *change.state;
  Move move = *change.move;
  StepResult result = *change.result;
  tampering_.server_move(game_, state, move, result);
  Change forged = change;
  forged.state = &state;
  forged.move = &move;
  forged.result = &result;
  tell(forged);
}

void Match::spawn(Guest& guest) {
  const World world = server().world();
  Spawn at{{dice_.between(-2, 2), 0.3F, dice_.between(-1, 3)}, dice_.between(-180, 180)};
  const Name place = dice_.one_of<Name>({"the ground", "the ground", "the deck", "the air"});
  if (place == "the air") at.position.y = 8;
  if (Placement deck; place == "the deck" &&
                      world.level->collision.place(world.level->collision.user,
                                                   {server().tick(), world.tick_rate, world.state},
                                                   TestGame::deck, deck)) {
    at.position = {deck.origin.x + 1, 0.3F, deck.origin.z};
  }
  State state = spawn_state(world, at, server().tick());
  state.set(game_.tall, dice_.chance(0.3));
  if (game_.arsenal) state.set(game_.arsenal->watchful, dice_.chance(0.5));
  if (guest.id() == ClientId{}) return;
  const auto character = effects_.spawn(server(), state, guest.id(), any_class());
  if (!character) return;
  note("guest ", guest.index(), " gets character ", *character, ", at ", place);
  for (const Guest& other : guests_) {
    if (&other != &guest && dice_.chance(0.15)) hide(other, *character, true, true);
  }
}

const Overrides& Match::any_class() {
  return game_
      .classes[static_cast<std::size_t>(dice_.below(static_cast<int>(game_.classes.size())))];
}

void Match::affect(const Guest& guest, const Effect& effect, When when) {
  const CharacterId character = server().character(guest.id());
  const Status status = effect.kind == effect::retune
                            ? effects_.retune(server(), character, any_class(), when)
                            : effects_.apply(server(), character, effect, when);
  if (status.code() == StatusCode::limit) count("too many effects");
  if (!status) return;
  for (const auto& ledger : ledgers_) ledger->affected(guest, character, when);
}

void Match::hide(const Guest& from, CharacterId character, bool hidden, bool unseen) {
  if (!server().hide(from.id(), character, hidden)) return;
  note("character ", character, hidden ? " is hidden from" : " is shown to", " guest ",
       from.index());
  for (const auto& ledger : ledgers_) ledger->hid(from, character, hidden, unseen);
}

std::span<const Entity> Match::entities() {
  // With room to spare, in case the count is wrong.
  entities_.resize(std::min<std::size_t>(server().stats().entities, max_server_entities) + 8);
  return std::span(entities_).first(server().entities(entities_));
}

std::span<const Entity> Match::drawn_by(const Guest& guest) {
  const std::size_t count = guest.client().entities(drawn_);
  return std::span(drawn_).first(tampering_.drawn ? tampering_.drawn(guest, drawn_, count) : count);
}

bool Match::remove_entity(EntityId id) {
  for (const auto& ledger : ledgers_) ledger->removed(id);
  return server().remove_entity(id).ok();
}

void Match::change_level() {
  level_ = 1 - level_;
  note("the level changes");
  for (const auto& ledger : ledgers_) ledger->removed({});
  if (const Status status = server().set_level(game_.levels[level_]); !status)
    add_breach("the level can be changed", status.message());
}

void Match::freeze_server(Time duration) {
  note("the server freezes for ", duration);
  server_frozen_ += duration;
  rig_.freeze_server(duration);
}

void Match::after(Time delay, std::function<void()> call) {
  due_.emplace(rig_.now() + delay, std::move(call));
}

Guest* Match::any_guest() {
  std::vector<Guest*> present;
  for (Guest& guest : guests_) {
    if (!guest.disconnect_reason()) present.push_back(&guest);
  }
  if (present.empty()) return nullptr;
  return present[static_cast<std::size_t>(dice_.below(static_cast<int>(present.size())))];
}

Guest* Match::guest_with(ClientId id) {
  const auto found = std::ranges::find(guests_, id, &Guest::id);
  return id == ClientId{} || found == guests_.end() ? nullptr : &*found;
}

bool Match::broken(Name rule) const {
  return std::ranges::find(report_.breaches, rule, &Report::Breach::rule) != report_.breaches.end();
}

void Match::add_breach(Name rule, const std::string& details) {
  report_.breaches.push_back(
      {std::string(rule), text(details, "\nAt ", rig_.now(), ", after:\n", story_)});
}

}  // namespace surefoot::random_match
