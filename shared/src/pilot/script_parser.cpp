// Text to script lines.
#include <algorithm>
#include <limits>

#include "shared/src/core/rule_tables.hpp"
#include "shared/src/files/files.hpp"
#include "shared/src/pilot/script_words.hpp"

namespace surefoot::detail {
namespace {

using Arguments = std::span<const std::string>;

struct VerbForm {
  Name word;
  Verb verb;
  std::size_t least;
  std::size_t most;
  Name usage;
};

constexpr VerbForm verb_forms[] = {
    {"move", Verb::move, 2, 2, "FORWARD RIGHT"},
    {"look", Verb::look, 1, 2, "YAW [PITCH]"},
    {"turn", Verb::turn, 1, 1, "DEGREES_A_SECOND"},
    {"press", Verb::press, 1, 1, "BUTTON"},
    {"release", Verb::release, 1, 1, "BUTTON"},
    {"tap", Verb::tap, 1, 1, "BUTTON"},
    {"set", Verb::set, 2, 4, "FIELD VALUE"},
    {"request", Verb::request, 1, 1 + max_payload, "NAME [TYPE:VALUE...]"},
    {"end", Verb::end, 0, 0, "nothing"},
    {"loop", Verb::loop, 0, 0, "nothing"}};

constexpr Name all_verbs = "move, look, turn, press, release, tap, set, request, end or loop";

struct Range {
  Name what;
  double limit;
};

Status read_numbers(Arguments arguments, Range first, Range second, ScriptLine& line) {
  const Result<double> a = parse_number(arguments[0], first.what, -first.limit, first.limit);
  if (!a) return a.status();
  line.first = *a;
  if (arguments.size() < 2) return {};
  const Result<double> b = parse_number(arguments[1], second.what, -second.limit, second.limit);
  line.second = *b;
  return b.status();
}

Status read_button(Name word, const Rules& rules, ScriptLine& line) {
  if (const std::optional<Flag> button = rules.find_flag(word)) {
    line.button = *button;
    return {};
  }
  std::string known;
  for (std::uint32_t bit = 1; bit != 0; bit <<= 1) {
    const Name name = rules.name(Flag{bit});
    if (!name.empty()) known.append(known.empty() ? "" : ", ").append(name);
  }
  return Status::error("unknown button " + quote(word) + "; the buttons are " + known);
}

Status read_request(Arguments arguments, const Rules& rules, ScriptLine& line) {
  const std::optional<RequestId> kind = rules.find_request(arguments[0]);
  if (!kind) return Status::error("unknown request " + quote(arguments[0]));
  const Result<Payload> payload = parse_payload(arguments.subspan(1));
  if (!payload) return payload.status();
  const std::size_t size =
      RuleTables::of(rules).requests[static_cast<std::size_t>(*kind)].payload_size;
  if (payload->bytes().size() != size) {
    return Status::error("the request " + quote(arguments[0]) + " takes a payload of " +
                         std::to_string(size) + " bytes, not " +
                         std::to_string(payload->bytes().size()));
  }
  line.request = {*kind, *payload};
  return {};
}

Status read_value(Arguments values, const FieldInfo& info, FieldValue& field) {
  const std::size_t wanted = info.type == FieldType::vec3 ? 3 : 1;
  if (values.size() != wanted) {
    return Status::error(info.name + " takes " + (wanted == 3 ? "three values" : "one value"));
  }
  const auto append = [&](auto value) {
    std::memcpy(&field.words[field.count], &value, sizeof value);
    field.count += std::is_same_v<decltype(value), std::int64_t> ? 2 : 1;
  };
  field.slot = info.slot;
  for (const std::string& word : values) {
    if (info.type == FieldType::boolean) {
      const std::string lower = lower_case(word);
      if (lower != "true" && lower != "false" && lower != "1" && lower != "0") {
        return Status::error(info.name + " must be true or false, not " + quote(word));
      }
      append(std::int32_t{lower == "true" || lower == "1"});
    } else if (info.type == FieldType::real || info.type == FieldType::vec3) {
      const Result<double> number =
          parse_number(word, info.name, std::max(info.min, -3e38), std::min(info.max, 3e38));
      if (!number) return number.status();
      append(static_cast<float>(*number));
    } else {
      const bool wide = info.type == FieldType::int64;
      const double limit = wide ? 9e18 : std::numeric_limits<std::int32_t>::max();
      const auto bound = [&](double value) {
        return static_cast<std::int64_t>(std::clamp(value, -limit - 1, limit));
      };
      const Result<std::int64_t> number =
          parse_integer(word, info.name, bound(info.min), bound(info.max));
      if (!number) return number.status();
      wide ? append(*number) : append(static_cast<std::int32_t>(*number));
    }
  }
  return {};
}

Status read_field(Arguments arguments, const Rules& rules, ScriptLine& line) {
  const std::string name = lower_case(arguments[0]);
  for (const FieldInfo& info : rules.fields(Scope::input)) {
    const bool built_in = info.slot <= field::buttons.slot;
    if (!built_in && lower_case(info.name) == name) {
      return read_value(arguments.subspan(1), info, line.field);
    }
  }
  return Status::error(quote(arguments[0]) + " is not one of the game's own input fields");
}

Status read_arguments(Arguments arguments, const Rules& rules, ScriptLine& line) {
  switch (line.verb) {
    case Verb::move:
      return read_numbers(arguments, {"forward", 1}, {"right", 1}, line);
    case Verb::look:
      return read_numbers(arguments, {"yaw", max_script_degrees}, {"pitch", 90}, line);
    case Verb::turn:
      return read_numbers(arguments, {"the rate of turn", max_script_degrees}, {}, line);
    case Verb::press:
    case Verb::release:
    case Verb::tap:
      return read_button(arguments[0], rules, line);
    case Verb::set:
      return read_field(arguments, rules, line);
    case Verb::request:
      return read_request(arguments, rules, line);
    case Verb::end:
    case Verb::loop:
      break;
  }
  if (line.time.billionths == 0) return Status::error("a script must last at least one tick");
  return {};
}

Status read_line(Arguments words, const Rules& rules, ScriptLine& line) {
  const bool unit_apart = words.size() > 1 && is_time_unit(words[1]);
  const Result<ScriptTime> time = parse_time(unit_apart ? words[0] + words[1] : words[0]);
  if (!time) return time.status();
  line.time = *time;
  words = words.subspan(unit_apart ? 2 : 1);
  if (words.empty()) return Status::error("after the time comes " + std::string(all_verbs));

  const std::string verb = lower_case(words[0]);
  const Arguments arguments = words.subspan(1);
  for (const VerbForm& form : verb_forms) {
    if (form.word != verb) continue;
    if (arguments.size() < form.least || arguments.size() > form.most) {
      return Status::error(verb + " takes " + std::string(form.usage) + ", but " +
                           std::to_string(arguments.size()) +
                           (arguments.size() == 1 ? " word follows" : " words follow"));
    }
    line.verb = form.verb;
    return read_arguments(arguments, rules, line);
  }
  return Status::error("unknown action " + quote(words[0]) + "; use " + std::string(all_verbs));
}

Status add_line(Name text, std::size_t number, const Rules& rules, ScriptLines& script) {
  if (number > max_script_lines) {
    return Status::error("a script has at most " + std::to_string(max_script_lines) + " lines");
  }
  if (text.substr(0, text.find('#')).size() > max_script_line_bytes) {
    return Status::error("a line has at most " + std::to_string(max_script_line_bytes) + " bytes");
  }
  const Result<std::vector<std::string>> words = split_words(text);
  if (!words || words->empty()) return words.status();
  ScriptLine line;
  line.number = number;
  if (Status status = read_line(*words, rules, line); !status) return status;

  if (line.verb != Verb::end && line.verb != Verb::loop) {
    ScriptTrack& timeline = line.verb == Verb::request ? script.requests : script.inputs;
    (line.time.in_ticks ? timeline.in_ticks : timeline.in_seconds).push_back(line);
  } else if (script.finish) {
    return Status::error("a script has one end or loop, and line " +
                         std::to_string(script.finish->number) + " already gives it");
  } else {
    script.finish = line;
  }
  return {};
}

}  // namespace

Result<ScriptLines> parse_script(Name text, Name file, const Rules& rules) {
  if (text.size() > max_script_bytes) {
    return Status::error(printable(file) + ": a script has at most " +
                         std::to_string(max_script_bytes >> 20) + " MiB");
  }
  const Result<std::string> decoded = decode_text(text, file);
  if (!decoded) return decoded.status();

  ScriptLines script;
  Name rest = *decoded;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const Name line = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(line.size());
    if (!rest.empty()) rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
    if (Status status = add_line(line, number, rules, script); !status) {
      return Status::error(printable(file) + ":" + std::to_string(number) + ": " +
                           status.message());
    }
  }
  for (ScriptTrack* timeline : {&script.inputs, &script.requests}) {
    for (std::vector<ScriptLine>* lines : {&timeline->in_seconds, &timeline->in_ticks}) {
      std::sort(lines->begin(), lines->end(),
                [](const ScriptLine& a, const ScriptLine& b) { return plays_before(a, b, 1); });
    }
  }
  return script;
}

}  // namespace surefoot::detail
