#include "server/src/dedicated/event_log.hpp"

#include "shared/src/files/files.hpp"

namespace surefoot::cli {
namespace {

constexpr Time summary_interval = std::chrono::seconds(10);

template <class Id>
std::string number(Id id) {
  return std::to_string(static_cast<std::uint32_t>(id));
}

}  // namespace

void EventLog::add(Time now, const ServerEvent& event) {
  using Kind = ServerEvent::Kind;
  const auto about_client = [&](LimitedLog& to, Severity severity, Name name, Name what,
                                Name link) {
    std::string line = "client " + number(event.client) + " " + std::string(what);
    if (!event.text.empty()) line.append(link).append(detail::printable(event.text));
    to.log(now, severity, name, line);
  };
  switch (event.kind) {
    case Kind::hello:
      return about_client(comings_and_goings_, Severity::info, "hello", "connected", " as player ");
    case Kind::left:
      return about_client(comings_and_goings_, Severity::info, "left", "left", ": ");
    case Kind::interrupted:
      return about_client(troubles_, Severity::info, "interrupted", "has gone silent", ": ");
    case Kind::resumed:
      return about_client(troubles_, Severity::info, "resumed", "is heard again", ": ");
    case Kind::trailing:
      return about_client(troubles_, Severity::warning, "trailing", "keeps sending moves late",
                          ": ");
    case Kind::refused:
      return troubles_.log(now, Severity::warning, "refused",
                           "refused a connection: " + detail::printable(event.text));
    case Kind::self_check:
      return troubles_.log(now, Severity::error, "self_check",
                           "tick " + std::to_string(event.tick) + " of character " +
                               number(event.character) +
                               " differed when rerun: " + std::string(event.text));
    default:
      return;
  }
}

void EventLog::watch(Time now, const ServerStats& server, const EnetStats& transport) {
  comings_and_goings_.catch_up(now);
  troubles_.catch_up(now);
  const std::array<std::uint64_t, 4> totals{server.malformed + transport.packets_refused,
                                            server.over_limit, transport.socket_errors,
                                            transport.polls_cut_short};
  if (now < next_summary_ || totals == summed_up_) return;
  constexpr std::array names{"malformed packets", "packets over a client's limit",
                             "oversized datagrams or socket errors",
                             "ticks that left a flood unread"};
  std::string line;
  for (std::size_t kind = 0; kind < totals.size(); ++kind) {
    if (totals[kind] == summed_up_[kind]) continue;
    line.append(line.empty() ? "bad input: " : ", ").append(names[kind]);
    line += " +" + std::to_string(totals[kind] - summed_up_[kind]);
  }
  log(Severity::warning, "bad_input", line);
  summed_up_ = totals;
  next_summary_ = now + summary_interval;
}

void EventLog::finish() {
  comings_and_goings_.finish();
  troubles_.finish();
}

}  // namespace surefoot::cli
