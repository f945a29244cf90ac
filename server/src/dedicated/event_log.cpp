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
      return about_client(joins_and_leaves_, Severity::info, "hello", "connected", " as player ");
    case Kind::left:
      return about_client(joins_and_leaves_, Severity::info, "left", "left", ": ");
    case Kind::interrupted:
      return about_client(problems_, Severity::info, "interrupted", "has gone silent", ": ");
    case Kind::resumed:
      return about_client(problems_, Severity::info, "resumed", "is heard again", ": ");
    case Kind::trailing:
      return about_client(problems_, Severity::warning, "trailing", "keeps sending moves late",
                          ": ");
    case Kind::delaying:
      return about_client(problems_, Severity::warning, "delaying", "keeps running effects late",
                          ": ");
    case Kind::refused:
      return problems_.log(now, Severity::warning, "refused",
                           "refused a connection: " + detail::printable(event.text));
    case Kind::self_check:
      return problems_.log(now, Severity::error, "self_check",
                           "tick " + std::to_string(event.tick) + " of character " +
                               number(event.character) +
                               " differed when rerun: " + std::string(event.text));
    default:
      return;
  }
}

void EventLog::watch(Time now, const ServerStats& server, const EnetStats& transport) {
  joins_and_leaves_.catch_up(now);
  problems_.catch_up(now);
  const std::array<std::uint64_t, 4> totals{server.malformed + transport.packets_refused,
                                            server.over_limit, transport.socket_errors,
                                            transport.polls_cut_short};
  if (now < next_summary_ || totals == last_totals_) return;
  constexpr std::array names{"malformed packets", "packets over a client's limit",
                             "oversized datagrams or socket errors",
                             "ticks that left a flood unread"};
  std::string line;
  for (std::size_t kind = 0; kind < totals.size(); ++kind) {
    if (totals[kind] == last_totals_[kind]) continue;
    line.append(line.empty() ? "bad input: " : ", ").append(names[kind]);
    line += " +" + std::to_string(totals[kind] - last_totals_[kind]);
  }
  log(Severity::warning, "bad_input", line);
  last_totals_ = totals;
  next_summary_ = now + summary_interval;
}

void EventLog::finish() {
  joins_and_leaves_.finish();
  problems_.finish();
}

}  // namespace surefoot::cli
