#include "tools/testing/src/soak/soak_program.hpp"

#include <fmt/format.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "shared/src/files/files.hpp"
#include "shared/src/program/progress.hpp"
#include "shared/src/program/report.hpp"
#include "shared/src/program/shell_word.hpp"
#include "shared/src/tracing/replay.hpp"
#include "tools/testing/src/soak/html.hpp"
#include "tools/testing/src/soak/shooting.hpp"
#include "tools/testing/src/soak/soak_options.hpp"
#include "tools/testing/src/soak/verdict.hpp"

namespace surefoot::cli {
namespace {

using detail::SoakPlan;
using detail::SoakResult;

constexpr int max_saved_failures = 1000;

/// A name in the working folder that overwrites nothing.
std::string failure_file(std::uint64_t seed) {
  std::string name = fmt::format("soak-seed-{}.rec", seed);
  std::error_code ignored;
  for (int i = 2; i < max_saved_failures && std::filesystem::exists(name, ignored); ++i) {
    name = fmt::format("soak-seed-{}-{}.rec", seed, i);
  }
  return name;
}

class SoakProgram {
 public:
  SoakProgram(std::string program, Game game, BotMaker bots)
      : program_(std::move(program)), game_(std::move(game)), bots_(std::move(bots)) {
    options.world.tick_rate = game_.config.tick_rate;
  }

  int run() {
    // A full disk or a closed pipe must stop the recording, not the soak.
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    if (options.shoot) shooting_.emplace(game_.rules);
    if (!options.replay.empty()) return replay_recording();
    auto plan = options.plan(game_, bots_);
    if (!plan) return bad_input(plan.status());
    const auto links = options.links(plan->link);
    if (!links) return bad_input(links.status());
    if (Status status = options.check_outputs(); !status) return bad_input(status);
    plan->shooting = shooting_ ? &*shooting_ : nullptr;

    bool passed = true;
    nlohmann::json reports;
    if (options.sweeping()) fmt::print("{}", detail::sweep_head());
    for (const Link& link : *links) {
      plan->link = link;
      const auto result = run_one(*plan);
      if (!result) return bad_input(result.status());
      passed &= result->passed();
      reports.push_back(detail::report_json(*plan, *result));
    }
    const nlohmann::json report =
        options.sweeping() ? nlohmann::json{{"passed", passed}, {"sweep", reports}} : reports[0];
    if (Status status = write_report(detail::path_from_utf8(options.report), report); !status)
      return bad_input(status);
    if (!html_written_) return bad_input(html_written_);
    return passed ? exit_ok : exit_failed;
  }

  SoakOptions options;

 private:
  int replay_recording() const {
    std::vector<Level> levels;
    if (game_.level) levels.push_back(*game_.level);
    return run_replay({.file = options.replay, .explain = true}, game_.rules, std::move(levels));
  }

  Status write_html(const SoakPlan& plan, const SoakResult& result, detail::SoakLog& log) const {
    std::vector<std::pair<Name, Name>> files = {{"script", options.script},
                                                {"tuning", options.world.tuning},
                                                {"link trace", options.link_trace}};
    for (const std::string& file : options.match.class_files) files.emplace_back("class", file);
    return detail::write_file(detail::path_from_utf8(options.html),
                              detail::html_report(plan, result, log, files));
  }

  Result<SoakResult> run_one(SoakPlan plan) {
    auto recorder = options.record.empty()
                        ? Recorder::open_temporary(plan.game.rules)
                        : Recorder::open(detail::path_from_utf8(options.record), plan.game.rules);
    if (!recorder && !options.record.empty()) return recorder.status();
    if (plan.game.level) recorder->add_level(*plan.game.level);
    Progress progress("soak");
    plan.observer = [&](std::uint32_t source) { return recorder->observer(source); };
    plan.on_progress = [&](double share) { progress.update(share); };
    std::optional<detail::SoakLog> log;
    if (!options.html.empty()) log.emplace(plan);
    auto result = detail::run_soak(plan);
    progress.clear();
    if (!result) return result;
    fmt::print("{}", options.sweeping() ? detail::sweep_row(plan, *result)
                                        : detail::verdict_text(plan, *result));
    keep_recording(recorder, result->passed());
    std::fflush(stdout);
    if (log) html_written_ = write_html(plan, *result, *log);
    return result;
  }

  void keep_recording(Result<Recorder>& recorder, bool passed) const {
    const bool asked = !options.record.empty();
    if (passed && !asked) return;
    const std::string file = asked ? options.record : failure_file(options.seed);
    Status status = recorder.status();
    if (status) status = asked ? recorder->finish() : recorder->save(file);
    if (!status) {
      fmt::print(stderr, "warning: the recording is not whole: {}\n", status.message());
    } else if (!passed) {
      const std::string word = shell_word(file);
      fmt::print("\nThe run is saved. To run it again and explain each correction:\n  {}\n",
                 program_.empty() && !options.shoot
                     ? "surefoot replay --explain " + word
                     : fmt::format("{}{} --replay {}",
                                   program_.empty() ? "surefoot soak" : shell_word(program_),
                                   options.shoot ? " --shoot" : "", word));
    }
  }

  std::string program_;
  Game game_;
  BotMaker bots_;
  std::optional<detail::Shooting> shooting_;
  Status html_written_;  // reported last, so that a failure costs no other output
};

}  // namespace

void make_soak_command(Command& command, const std::string& program, Game game, BotMaker bots) {
  const auto soak = std::make_shared<SoakProgram>(program, std::move(game), std::move(bots));
  soak->options.add(command);
  command.action([soak] { return soak->run(); });
}

}  // namespace surefoot::cli

namespace surefoot {

int soak_main(int argc, const char* const* argv, Game game, BotMaker bots) {
  cli::Command command(game.name, cli::soak_description);
  const std::string program = argc > 0 ? argv[0] : game.name;
  cli::make_soak_command(command, program, std::move(game), std::move(bots));
  return command.run(argc, argv);
}

}  // namespace surefoot
