#include "server/src/session/session.hpp"

#include <utility>

#include "server/src/session/config.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t queries_worth_a_sort = 16;

}  // namespace

ServerSession::ServerSession(const Rules& rules, const Level& level, ServerConfig config)
    : status_(check_server(rules, level, config)),
      config_(status_ ? std::move(config) : ServerConfig{}),
      world_(rules, level, config_),
      simulation_(config_, clock_, world_.history(), characters_, replicator_, last_poses_,
                  [this](Character& character, const RanMove& ran) {
                    reporter_.report_move(character, ran);
                    replicator_.record_events(character, ran);
                    entity_runner_.report(character, ran);
                  }) {}

void ServerSession::receive(Time now, const Packet& packet) {
  if (!status_) return;
  clock_.set_time(now);
  intake_.receive(packet);
}

void ServerSession::receive_all(Time now, std::span<const Packet> packets) {
  if (!status_) return;
  clock_.set_time(now);
  intake_.receive_all(packets);
}

bool ServerSession::tick(Time now, const std::function<void()>& send_early) {
  if (!status_) return false;
  entity_commands_.grant();
  clock_.set_time(now);
  if (!clock_.advance()) return false;
  ++stats_.ticks;
  world_.forget_before(clock_.tick() - clock_.timeline().history_ticks(), clients_);
  roster_.watch_clients();
  roster_.await_first_moves();
  entities_.begin_tick(clock_.tick());
  last_poses_.begin_tick(pose_queries_ >= queries_worth_a_sort);
  pose_queries_ = simulation_.run(stats_);
  roster_.despawn_finished();
  pose_queries_ += entity_runner_.run(stats_);
  replicator_.record_poses();
  replicator_.record_entities(entities_);
  replicator_.send_snapshots(send_early);
  return true;
}

bool ServerSession::poll(ServerEvent& event) {
  entity_commands_.grant();
  if (!events_.poll(event)) return false;
  if (event.kind == ServerEvent::Kind::hit) entity_commands_.offer(event);
  return true;
}

bool ServerSession::poll(Packet& packet) {
  if (!outbox_.poll(packet)) return false;
  if (packet.kind != PacketKind::close) ++stats_.packets_sent;
  stats_.bytes_sent += packet.bytes.size();
  return true;
}

Status ServerSession::set_name(Name name) {
  if (!status_) return status_;
  Status status = check_server_name(name);
  if (status) config_.name = name;
  return status;
}

}  // namespace surefoot::detail
