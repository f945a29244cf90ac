#include "surefoot/enet.hpp"

#include "shared/src/enet/host.hpp"

namespace surefoot {
namespace {

constexpr int most_peers = 4000;
constexpr int slots_for_newcomers = 64;

Status prepare(int max_peers) {
  if (max_peers < 1 || max_peers > most_peers) {
    return Status::error("max_peers must be 1 to 4000, not " + std::to_string(max_peers));
  }
  return detail::start_sockets();
}

}  // namespace

EnetHost::EnetHost() = default;
EnetHost::EnetHost(EnetHost&& other) noexcept = default;
EnetHost& EnetHost::operator=(EnetHost&& other) noexcept = default;
EnetHost::~EnetHost() = default;

Result<EnetHost> EnetHost::listen(Name address, std::uint16_t port, int max_peers,
                                  const EnetLimits& limits) {
  if (Status status = prepare(max_peers); !status) return status;
  const auto local = detail::resolve(address, port);
  if (!local) return local.status();
  // A player who resumes holds two slots for a while, and after a stall everyone resumes at once.
  auto host = Host::open(&*local, 2 * max_peers + slots_for_newcomers, limits);
  if (host) return host;
  return Status::error("cannot listen on " + std::string(address) + ":" + std::to_string(port) +
                       ": " + host.status().message());
}

Result<EnetHost> EnetHost::client(int max_peers, const EnetLimits& limits) {
  if (Status status = prepare(max_peers); !status) return status;
  auto host = Host::open(nullptr, 2 * max_peers + 2, limits);
  if (host) return host;
  return Status::error("cannot open a socket: " + host.status().message());
}

Result<PeerId> EnetHost::connect(Name address, std::uint16_t port) {
  if (!host_) return Status::error("this host has no socket: make one with EnetHost::client");
  if (port == 0) return Status::error("cannot connect to port 0");
  const auto remote = detail::resolve(address, port);
  if (!remote) return remote.status();
  ENetAddress target = *remote;
  // A server on "0.0.0.0" answers from 127.0.0.1, and ENet would take that for a stranger.
  if (target.host == ENET_HOST_ANY) enet_address_set_host_ip(&target, "127.0.0.1");
  return host_->connect(target);
}

bool EnetHost::poll(Packet& packet) { return host_ && host_->poll(packet); }

void EnetHost::send(const Packet& packet) {
  if (host_) host_->send(packet);
}

void EnetHost::flush() { detail::SharedFlush::run(*this, {}); }

void detail::SharedFlush::run(EnetHost& host, const Threads& threads) {
  if (host.host_) host.host_->flush(threads);
}

bool EnetHost::closing() const { return host_ && host_->closing(); }

std::uint16_t EnetHost::port() const { return host_ ? host_->port() : 0; }

std::string EnetHost::warning() const {
  return host_ ? detail::buffer_warning(host_->receive_buffer()) : std::string();
}

EnetStats EnetHost::stats() const { return host_ ? host_->stats() : EnetStats{}; }

}  // namespace surefoot
