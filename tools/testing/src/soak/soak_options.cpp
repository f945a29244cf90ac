#include "tools/testing/src/soak/soak_options.hpp"

#include <fmt/format.h>

#include "shared/src/files/files.hpp"
#include "shared/src/files/numbers.hpp"
#include "shared/src/loading/load_script.hpp"
#include "shared/src/program/report.hpp"
#include "tools/testing/src/link/trace.hpp"

namespace surefoot::cli {
namespace {

constexpr double max_rtt = 3000;
constexpr std::size_t max_sweep_values = 32;

Time from_milliseconds(double milliseconds) { return from_seconds(milliseconds / 1000); }

Result<std::vector<double>> number_list(const char* option, Name text, double max,
                                        double otherwise) {
  if (text.empty()) return std::vector{otherwise};
  std::vector<double> values;
  for (std::size_t start = 0; start <= text.size();) {
    Name word = text.substr(start, text.find(',', start) - start);
    start += word.size() + 1;
    word.remove_prefix(std::min(word.find_first_not_of(' '), word.size()));
    double value = 0;
    if (!detail::read_number(word, value) || value < 0 || value > max ||
        values.size() == max_sweep_values) {
      return Status::error(fmt::format(
          "{}: cannot use \"{}\": give up to {} numbers from 0 to {}, with commas between", option,
          detail::printable(word), max_sweep_values, max));
    }
    values.push_back(value);
  }
  return values;
}

Result<std::shared_ptr<const LinkTrace>> load_link_trace(const std::string& path) {
  if (path.empty()) return std::shared_ptr<const LinkTrace>();
  const auto text = detail::read_file(detail::path_from_utf8(path), detail::max_link_trace_size);
  if (!text) return text.status();
  return parse_link_trace(*text, path);
}

}  // namespace

Status SoakOptions::check_outputs() const {
  if (sweeping() && (!html.empty() || !record.empty())) {
    return Status::error(
        fmt::format("{} takes one soak, not a sweep: give --rtt and --loss instead",
                    html.empty() ? "--record" : "--html"));
  }
  const Status status = check_report_path(detail::path_from_utf8(report));
  return status ? check_report_path(detail::path_from_utf8(html)) : status;
}

void SoakOptions::add(Command& command) {
  world.add_level_options(command);
  world.add_tuning_options(command);
  command.option("--clients", clients, 1, 3900, "How many clients play");
  command.option("--duration", duration, 0.1, 1e7, "Seconds of play");
  command.option("--seed", seed, "Chooses the bots' play and the link's luck");
  command.option("--script", script, "Every client plays this script instead of a bot");
  command.option("--send-rate", send_rate, min_tick_rate, max_tick_rate,
                 "Move packets a second; one each tick by default");
  command.flag("--enet", enet, "Run in real time over ENet on loopback, not on virtual time");
  command.option("--rtt", rtt, 0, max_rtt, "The round trip, in ms");
  command.option("--jitter", jitter, 0, 1000, "Each way, delay varies by up to this many ms");
  command.option("--loss", loss, 0, 100, "The percentage of datagrams lost each way");
  command.option("--burst", burst, 1, 1000, "The mean length of a run of losses");
  command.option("--duplicate", duplicate, 0, 100, "The percentage of datagrams delivered twice");
  command.option("--link-trace", link_trace, "A recorded link: CSV, ping output or Mahimahi");
  command.option("--sweep-rtt", sweep_rtt, "Round trips to tabulate, such as 0,150,300");
  command.option("--sweep-loss", sweep_loss, "Losses to tabulate, such as 0,10,20");
  match.add(command);
  command.option("--churn", churn, 0, 1e6, "Replace a client this often, in seconds; 0 for never");
  command.flag("--shoot", shoot, "Bots fire at what they see, and the server rewinds to judge");
  command.flag("--self-check", self_check,
               "Rerun each move, to find state kept outside the fields");
  command.flag("--strict", strict, "Also fail if a player would have noticed the link");
  command.output("--report", report, "Write the figures to this file, as JSON");
  command.output("--html", html, "Write the verdict, a map and timelines to this file, as a page");
  command.output("--record", record, "Record the server and every client to this file");
  command.option("--replay", replay, "Run no soak: check and explain this recording of one");
}

Result<detail::SoakPlan> SoakOptions::plan(Game game, BotMaker bots) const {
  if (Status status = game.rules.status(); !status) return status;
  auto level = world.load_level(game.rules, game.level);
  if (!level) return level.status();
  const auto tuning = world.load_tuning(game.rules, game.config.tuning);
  if (!tuning) return tuning.status();
  const auto trace = load_link_trace(link_trace);
  if (!trace) return trace.status();
  std::optional<Script> played;
  if (!script.empty()) {
    const auto loaded = load_script(script, game.rules);
    if (!loaded) return loaded.status();
    played = *loaded;
  }
  game.level = std::move(*level);
  game.config.tuning = *tuning;
  game.config.tick_rate = world.tick_rate;
  match.apply(game.rules);
  match.apply(game.config);
  auto extras = match.load(game);
  if (!extras) return extras.status();
  return detail::SoakPlan{.game = std::move(game),
                          .bots = std::move(bots),
                          .script = played,
                          .link = {from_milliseconds(rtt), from_milliseconds(jitter), loss / 100,
                                   burst, duplicate / 100, *trace},
                          .clients = clients,
                          .duration = from_seconds(duration),
                          .seed = seed,
                          .enet = enet,
                          .self_check = self_check,
                          .strict = strict,
                          .shove_every = extras->shove_every,
                          .shove_by = extras->shove_by,
                          .classes = std::move(extras->classes),
                          .churn_every = from_seconds(churn),
                          .send_rate = send_rate};
}

Result<std::vector<Link>> SoakOptions::links(const Link& base) const {
  const auto rtts = number_list("--sweep-rtt", sweep_rtt, max_rtt, rtt);
  if (!rtts) return rtts.status();
  const auto losses = number_list("--sweep-loss", sweep_loss, 100, loss);
  if (!losses) return losses.status();
  std::vector<Link> grid;
  for (const double each_rtt : *rtts) {
    for (const double each_loss : *losses) {
      Link& link = grid.emplace_back(base);
      link.rtt = from_milliseconds(each_rtt);
      link.loss = each_loss / 100;
    }
  }
  return grid;
}

}  // namespace surefoot::cli
