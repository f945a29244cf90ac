#include <httplib.h>

#include "server/src/dedicated/agones.hpp"
#include "surefoot/token.hpp"
#include "tests/programs/process.hpp"

namespace surefoot {
namespace {

using namespace std::chrono_literals;

// Stands in for the Agones sidecar, on a free loopback port.
class Sidecar {
 public:
  Sidecar() {
    http_.Post(".*", [this](const httplib::Request& request, httplib::Response& reply) {
      eventually([this] { return !frozen; });
      const std::lock_guard lock(mutex_);
      reply.status = up ? 200 : 503;
      ++calls_[reply.status == 200 ? request.path : "turned away"];
    });
    http_.Get("/gameserver", [this](const httplib::Request&, httplib::Response& reply) {
      eventually([this] { return !frozen; });
      const std::lock_guard lock(mutex_);
      reply.status = up ? 200 : 503;
      reply.set_content(game_server_, "application/json");
      ++calls_["/gameserver"];
    });
    port = http_.bind_to_any_port("127.0.0.1");
    thread_ = std::thread([this] { http_.listen_after_bind(); });
    eventually([this] { return http_.is_running(); });
  }

  ~Sidecar() {
    frozen = false;
    http_.stop();
    thread_.join();
  }

  int calls(const std::string& path) {
    const std::lock_guard lock(mutex_);
    return calls_[path];
  }

  void describe(const std::string& json) {
    const std::lock_guard lock(mutex_);
    game_server_ = json;
  }

  Words environment() const { return {"AGONES_SDK_HTTP_PORT=" + std::to_string(port)}; }

  int port = 0;
  std::atomic<bool> up{true};
  std::atomic<bool> frozen{false};

 private:
  httplib::Server http_;
  std::mutex mutex_;
  std::map<std::string, int> calls_;
  std::string game_server_ = R"({"object_meta":{"name":"north"},"status":{"state":"Ready"}})";
  std::thread thread_;
};

class NamedTokens : public testing::Test {
 protected:
  Words holding_token_for(const ServerProcess& server, const std::string& name) {
    const std::string token = to_text(*issue_token(key_, "7", 5'000'000'000, name));
    return server.connect({"--duration", "0.1", "--token", files_.write(name, token)});
  }
  std::string key_file() { return files_.write("key", to_text(key_)); }

  Sidecar sidecar;

 private:
  Scratch files_;
  ServerKey key_ = generate_key();
};

TEST_F(NamedTokens, AServerThatIsReadyHasItsNameFromTheSidecar) {
  sidecar.up = false;
  ServerProcess server({"--key", key_file()}, sidecar.environment());
  EXPECT_TRUE(ends_with(1, "has no name", "surefoot-client", holding_token_for(server, "north")));
  sidecar.up = true;
  ASSERT_TRUE(server.logs("the server is ready"));
  EXPECT_TRUE(ends_with(0, "", "surefoot-client", holding_token_for(server, "north")));
  EXPECT_TRUE(ends_with(1, R"(is "north")", "surefoot-client", holding_token_for(server, "south")));
}

TEST_F(NamedTokens, ANameOnTheCommandLineWinsOverTheSidecars) {
  ServerProcess server({"--key", key_file(), "--name", "south"}, sidecar.environment());
  ASSERT_TRUE(server.logs("the server is ready"));
  EXPECT_TRUE(ends_with(1, R"(is "south")", "surefoot-client", holding_token_for(server, "north")));
  EXPECT_TRUE(ends_with(0, "", "surefoot-client", holding_token_for(server, "south")));
}

TEST(Agones, AnAllocatedServerThatNobodyJoinsShutsDown) {
  Sidecar sidecar;
  ServerProcess server({"--exit-when-empty", "0.1"}, sidecar.environment());
  ASSERT_TRUE(eventually([&] { return sidecar.calls("/health") >= 1; }));
  sidecar.describe(R"({"object_meta":{"name":"north"},"status":{"state":"Allocated"}})");
  EXPECT_EQ(server.wait(), 0);
  EXPECT_TRUE(server.logs("allocated, but nobody came"));
  EXPECT_EQ(sidecar.calls("/shutdown"), 1);
}

TEST(Agones, AnswersThatMakeNoSenseAreAskedAgain) {
  Sidecar sidecar;
  sidecar.describe("");
  cli::Agones agones(sidecar.port, 1ms);
  for (const char* json : {"<html>", "[]", R"({"object_meta":7,"status":null})",
                           R"({"object_meta":{"name":7},"status":{"state":[]}})"}) {
    sidecar.describe(json);
    const int asked = sidecar.calls("/gameserver");
    ASSERT_TRUE(
        eventually([&] { return agones.beat(), sidecar.calls("/gameserver") > asked + 1; }));
    EXPECT_EQ(agones.take_name(), std::nullopt) << json;
    EXPECT_FALSE(agones.allocated()) << json;
  }
  sidecar.describe(R"({"object_meta":{"name":"east"},"status":{"state":"Allocated"}})");
  ASSERT_TRUE(eventually([&] { return agones.beat(), agones.allocated(); }));
  EXPECT_EQ(agones.take_name(), "east");
}

TEST(Agones, ASidecarThatStartsLateHearsReadyOnceThenHealthThenShutdown) {
  Sidecar sidecar;
  sidecar.up = false;
  ServerProcess server({}, sidecar.environment());
  ASSERT_TRUE(eventually([&] { return sidecar.calls("turned away") >= 2; }));
  sidecar.up = true;
  ASSERT_TRUE(eventually([&] { return sidecar.calls("/health") >= 1; }));
  EXPECT_EQ(sidecar.calls("/shutdown"), 0);
  EXPECT_EQ(server.stop(), 0);
  EXPECT_EQ(sidecar.calls("/ready"), 1);
  EXPECT_EQ(sidecar.calls("/shutdown"), 1);
}

TEST(Agones, ASidecarThatHangsHoldsUpNoPlayer) {
  Sidecar sidecar;
  sidecar.frozen = true;
  ServerProcess server({}, sidecar.environment());
  EXPECT_TRUE(ends_with(0, "", "surefoot-client", server.connect({"--duration", "0.2"})));
}

TEST(Agones, HealthStopsWhenTheTicksDo) {
  Sidecar sidecar;
  cli::Agones agones(sidecar.port, 5ms);
  ASSERT_TRUE(eventually([&] { return sidecar.calls("/health") == 1; }));
  std::this_thread::sleep_for(100ms);
  EXPECT_EQ(sidecar.calls("/health"), 1);
  agones.beat();
  EXPECT_TRUE(eventually([&] { return sidecar.calls("/health") == 2; }));
}

TEST(Agones, APortThatIsNoNumberIsRefused) {
  EXPECT_TRUE(ends_with(2, "AGONES_SDK_HTTP_PORT", "surefoot-server", {"--port", "0"},
                        {"AGONES_SDK_HTTP_PORT=http"}));
}

TEST(Metrics, CountTheMovesThatWerePlayed) {
  ServerProcess server({"--metrics-port", "0"});
  const std::uint16_t port = server.port_after("metrics on http://127.0.0.1:");
  ASSERT_TRUE(ends_with(0, "", "surefoot-client", server.connect({"--duration", "0.2"})));
  std::string page;
  EXPECT_TRUE(eventually([&] {
    if (const auto reply = httplib::Client("127.0.0.1", port).Get("/metrics")) page = reply->body;
    return mentions(page, "\nsurefoot_moves_simulated_total 12\n");
  })) << page;
  EXPECT_TRUE(mentions(page, "surefoot_mode_ticks_total{mode=\"walking\"}"));
  EXPECT_TRUE(mentions(page, "surefoot_tick_seconds_bucket{le=\"+Inf\"}"));
  EXPECT_TRUE(ends_with(2, "--metrics-port", "surefoot-server",
                        {"--port", "0", "--metrics-port", std::to_string(port)}));
}

TEST(Metrics, AndTheReportCountTheArenasPickups) {
  const Scratch folder;
  ServerProcess server({"--metrics-port", "0", "--report", folder.path("report.json")}, {},
                       "arena-server");
  const std::uint16_t port = server.port_after("metrics on http://127.0.0.1:");
  std::string page;
  EXPECT_TRUE(eventually([&] {
    if (const auto reply = httplib::Client("127.0.0.1", port).Get("/metrics")) page = reply->body;
    return mentions(page, "\nsurefoot_entities 4\n");
  })) << page;
  EXPECT_TRUE(mentions(page, "\nsurefoot_entities_spawned_total 4\n"));
  EXPECT_EQ(server.stop(), 0);
  EXPECT_EQ(figure(folder.read("report.json"), "entities_spawned"), 4);
}

}  // namespace
}  // namespace surefoot
