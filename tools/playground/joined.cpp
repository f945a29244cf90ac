// A match on a real server, over ENet.
#include <charconv>
#include <thread>

#include "surefoot/enet.hpp"
#include "tools/playground/play.hpp"
#include "tools/playground/spoiler.hpp"

namespace surefoot::playground {
namespace {

using namespace std::chrono_literals;

constexpr Time goodbye_step = 5ms;
constexpr int max_goodbye_steps = 200;

class Joined : public Play {
 public:
  Joined(const Setup& setup, EnetHost host, PeerId peer)
      : Play(setup),
        level_(setup.level),
        host_(std::move(host)),
        up_(setup.options.seed),
        down_(~setup.options.seed),
        // The server's own states are out of reach, but ours equal them once corrected.
        client_(setup.rules, setup.level,
                {.peer = peer, .token = setup.token, .observer = [this](const Change& change) {
                   take_.observe(change);
                   truth_.observe(change);
                 }}) {}

  ~Joined() override {
    client_.leave();
    for (int i = 0; i < max_goodbye_steps && (ended_.empty() || host_.closing()); ++i) {
      std::this_thread::sleep_for(goodbye_step);
      exchange(goodbye_step, {}, Link{});
    }
  }

  void advance(Time elapsed, std::span<const Input> inputs, const Settings& settings) override {
    looks_.fade(elapsed);
    exchange(elapsed, inputs, link_of(settings.link));
  }

  const Client& client() const override { return client_; }
  bool hosting() const override { return false; }
  Status request(const Request& request) override {
    return client_.request(request.kind, request.payload.bytes());
  }
  Status shove(ShoveBy /*by*/) override {
    return Status::error("only the server can shove: see --shove-every");
  }

 private:
  void exchange(Time elapsed, std::span<const Input> inputs, const Link& link) {
    now_ += elapsed;
    for (Packet packet; host_.poll(packet);) down_.send(now_, link, packet);
    for (Packet packet; down_.poll(now_, packet);) client_.receive(now_, packet);
    for (const Input& input : inputs) client_.input(now_, input);
    client_.advance(now_);
    for (ClientEvent event; client_.poll(event);) {
      handle(event);
      if (event.kind != ClientEvent::Kind::level) continue;
      if (const Status status = client_.set_level(level_); !status) {
        ended_ = status.message() + "; choose the server's level with --level";
        client_.leave();
      }
    }
    for (Packet packet; client_.poll(packet);) up_.send(now_, link, packet);
    for (Packet packet; up_.poll(now_, packet);) host_.send(packet);
    host_.flush();
  }

  Instant server_time() const override {
    const LinkQuality link = client_.link();
    const Instant own = client_.body_time();
    const double ahead = std::chrono::duration<double>(link.round_trip / 2 + link.lead).count();
    const double offset = own.fraction - ahead * client_.world().tick_rate;
    const double whole = std::floor(offset);
    return {own.tick + static_cast<Tick>(whole), static_cast<float>(offset - whole)};
  }

  Level level_;
  EnetHost host_;
  Spoiler up_, down_;
  Client client_;
  Time now_{};
};

}  // namespace

Result<std::unique_ptr<Play>> join_match(const Setup& setup) {
  const Name address = setup.options.connect;
  const std::size_t colon = address.rfind(':');
  const char* const end = address.data() + address.size();
  std::uint16_t port = 0;
  if (colon == Name::npos || std::from_chars(address.data() + colon + 1, end, port).ptr != end ||
      port == 0) {
    return Status::error("--connect takes ADDRESS:PORT, as in 127.0.0.1:7777");
  }
  auto host = EnetHost::client();
  if (!host) return host.status();
  const auto peer = host->connect(address.substr(0, colon), port);
  if (!peer) return peer.status();
  return std::unique_ptr<Play>(std::make_unique<Joined>(setup, std::move(*host), *peer));
}

}  // namespace surefoot::playground
