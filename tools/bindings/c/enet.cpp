#include "surefoot/enet.hpp"

#include "tools/bindings/c/convert.hpp"
#include "tools/bindings/c/features.hpp"
#include "tools/bindings/c/handles.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

class EnetObject {
 public:
  static constexpr HandleType handle_type = HandleType::enet;
  explicit EnetObject(EnetHost host) : host_(std::move(host)) {}
  std::uint64_t id() const { return handle_.id(); }
  EnetHost& host() { return host_; }

 private:
  EnetHost host_;
  Handle handle_{this};
};

constexpr sf_enet_def default_enet{
    .connect_time = EnetLimits().connect_time.count(),
    .first_packet_time = EnetLimits().first_packet_time.count(),
    .close_time = EnetLimits().close_time.count(),
    .max_peers = 1,
    .max_unacknowledged = static_cast<std::int32_t>(EnetLimits().max_unacknowledged)};

template <class Body>
sf_result on_host(sf_enet enet, const Body& body, const char* function = __builtin_FUNCTION()) {
  return guarded_with<SF_FEATURE_ENET>([&] { return body(find<EnetObject>(enet.id).host()); },
                                       function);
}

[[maybe_unused]] std::uint16_t port_of(std::int32_t port) {
  require(port >= 0 && port <= 65535, "a port is from 0 to 65535");
  return static_cast<std::uint16_t>(port);
}

}  // namespace

sf_result sf_enet_defaults(sf_enet_def* def, int32_t size) {
  return give_defaults(def, size, default_enet);
}

sf_result sf_enet_create(const sf_enet_def* def, sf_enet* enet) {
  if (enet != nullptr) *enet = {};
  return guarded_with<SF_FEATURE_ENET>([&] {
    sf_enet& out = cleared(enet);
    const sf_enet_def given = read_optional_def(def, default_enet);
    require(given.max_unacknowledged >= 0, "max_unacknowledged is negative");
    require(given.address != nullptr || given.port == 0, "to listen on a port, give an address");
    const EnetLimits limits{Time(given.connect_time), Time(given.first_packet_time),
                            Time(given.close_time),
                            static_cast<std::size_t>(given.max_unacknowledged)};
    out.id = create<EnetObject>(
        value_of(given.address != nullptr
                     ? EnetHost::listen(given.address, port_of(given.port), given.max_peers, limits)
                     : EnetHost::client(given.max_peers, limits)));
  });
}

sf_result sf_enet_destroy(sf_enet enet) {
  return guarded_with<SF_FEATURE_ENET>([&] { delete &find<EnetObject>(enet.id); });
}

sf_result sf_enet_connect(sf_enet enet, const char* address, int32_t port, sf_peer_id* peer) {
  return on_host(enet, [&](EnetHost& host) {
    sf_peer_id& out = at(peer, "peer");
    out = number(value_of(host.connect(text_of(address, "address"), port_of(port))));
  });
}

sf_result sf_enet_poll(sf_enet enet, sf_packet* packet) {
  return on_host(enet, [&](EnetHost& host) { return poll_packet(host, packet); });
}

sf_result sf_enet_send(sf_enet enet, const sf_packet* packet) {
  return on_host(enet, [&](EnetHost& host) { host.send(from_c(at(packet, "packet"))); });
}

sf_result sf_enet_flush(sf_enet enet) {
  return on_host(enet, [](EnetHost& host) { host.flush(); });
}

sf_result sf_enet_get_info(sf_enet enet, sf_enet_info* info, int32_t size) {
  return on_host(enet, [&](EnetHost& host) {
    const EnetStats stats = host.stats();
    Out(info, size, "info")
        .write({.datagrams_sent = stats.datagrams_sent,
                .datagrams_received = stats.datagrams_received,
                .bytes_sent = stats.bytes_sent,
                .bytes_received = stats.bytes_received,
                .socket_errors = stats.socket_errors,
                .packets_refused = stats.packets_refused,
                .peers_dropped = stats.peers_dropped,
                .port = host.port(),
                .closing = host.closing()});
  });
}
