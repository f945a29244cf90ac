#include <algorithm>
#include <cmath>
#include <set>

#include "proto/assets.pb.h"
#include "shared/src/assets/asset_file.hpp"
#include "shared/src/assets/kinds.hpp"
#include "shared/src/core/rule_tables.hpp"
#include "shared/src/files/files.hpp"

namespace surefoot {
namespace {

namespace pb = google::protobuf;
using GameField = schema::Tuning::GameField;

constexpr double max_exact_integer = 9007199254740992.0;

const detail::RuleTables::BuiltinFields& builtin_tuning(const Rules& rules) {
  return detail::RuleTables::of(rules).builtin_fields[static_cast<std::size_t>(Scope::tuning)];
}

// The schema's field for one of the built-in ones; null for a game's own, whatever its name.
const pb::FieldDescriptor* schema_field(const Rules& rules, const FieldInfo& info) {
  if (info.slot >= builtin_tuning(rules).words) return nullptr;
  return schema::Tuning::descriptor()->FindFieldByName(std::string(detail::plain_name(info.name)));
}

Overrides builtin_fields_of(const schema::Tuning& asset, const Rules& rules) {
  Overrides fields;
  const pb::Reflection& reflection = *schema::Tuning::GetReflection();
  for (const FieldInfo& info : rules.fields(Scope::tuning)) {
    const auto* field = schema_field(rules, info);
    if (field == nullptr || !reflection.HasField(asset, field)) continue;
    if (info.type == FieldType::boolean) {
      fields.set(TuningField<bool>{info.slot}, reflection.GetBool(asset, field));
    } else if (info.type == FieldType::int32) {
      fields.set(TuningField<std::int32_t>{info.slot}, reflection.GetInt32(asset, field));
    } else {
      fields.set(TuningField<float>{info.slot}, reflection.GetFloat(asset, field));
    }
  }
  return fields;
}

Tuning over_initial(const Overrides& fields, const Rules& rules) {
  Tuning tuning = rules.initial<Scope::tuning>();
  fields.apply_to(tuning);
  return tuning;
}

// Gives what the field needs if the entry does not have it.
const char* set_game_field(const GameField& entry, const FieldInfo& info, Overrides& fields) {
  if (info.type == FieldType::boolean) {
    fields.set(TuningField<bool>{info.slot}, entry.on());
    return entry.has_on() ? nullptr : "on: true, or on: false";
  }
  const auto part = [&](int i) { return static_cast<float>(entry.value(i)); };
  if (info.type == FieldType::vec3) {
    if (entry.value_size() != 3) return "value: [x, y, z]";
    fields.set(TuningField<Vec3>{info.slot}, {part(0), part(1), part(2)});
    return nullptr;
  }
  if (entry.value_size() != 1) return "one number as its value";
  const double value = entry.value(0);
  if (info.type == FieldType::real) {
    fields.set(TuningField<float>{info.slot}, part(0));
  } else if (value != std::floor(value)) {
    return "a whole number";
  } else if (info.type == FieldType::int64) {
    if (std::abs(value) >= max_exact_integer) return "a number under 2^53";
    fields.set(TuningField<std::int64_t>{info.slot}, static_cast<std::int64_t>(value));
  } else {
    if (value < INT32_MIN || value > INT32_MAX) return "a number that fits in 32 bits";
    fields.set(TuningField<std::int32_t>{info.slot}, static_cast<std::int32_t>(value));
  }
  return nullptr;
}

Status game_error(int index, const GameField& entry, const std::string& cause) {
  return Status::error(StatusCode::bad_data, "game[" + std::to_string(index) + "]: \"" +
                                                 detail::printable(entry.name(), 60) + "\" " +
                                                 cause);
}

Status set_game_fields(const schema::Tuning& asset, const Rules& rules, Overrides& overrides) {
  const auto fields = rules.fields(Scope::tuning);
  for (int i = 0; i < asset.game_size(); ++i) {
    const GameField& entry = asset.game(i);
    const auto info = std::find_if(fields.begin(), fields.end(),
                                   [&](const FieldInfo& f) { return f.name == entry.name(); });
    if (info == fields.end()) return game_error(i, entry, "is not a tuning field of these rules");
    if (const char* needed = set_game_field(entry, *info, overrides)) {
      return game_error(i, entry, std::string("needs ") + needed);
    }
    if (const Status status = rules.check(over_initial(overrides, rules)); !status) {
      return game_error(i, entry, "is refused: " + status.message());
    }
  }
  return rules.check(over_initial(overrides, rules));
}

void write_field(const Rules& rules, const Tuning& tuning, const FieldInfo& info,
                 schema::Tuning& asset) {
  const pb::Reflection& reflection = *schema::Tuning::GetReflection();
  const bool on = tuning.get(TuningField<bool>{info.slot});
  const auto whole = tuning.get(TuningField<std::int32_t>{info.slot});
  const auto real = [&](int i) {
    return tuning.get(TuningField<float>{static_cast<std::uint16_t>(info.slot + i)});
  };
  if (const auto* field = schema_field(rules, info)) {
    if (info.type == FieldType::boolean) reflection.SetBool(&asset, field, on);
    if (info.type == FieldType::int32) reflection.SetInt32(&asset, field, whole);
    if (info.type == FieldType::real) reflection.SetFloat(&asset, field, real(0));
    return;
  }
  GameField& entry = *asset.add_game();
  entry.set_name(info.name);
  if (info.type == FieldType::boolean) entry.set_on(on);
  if (info.type == FieldType::int32) entry.add_value(whole);
  if (info.type == FieldType::int64) {
    entry.add_value(static_cast<double>(tuning.get(TuningField<std::int64_t>{info.slot})));
  }
  const int reals =
      info.type == FieldType::vec3 ? 3 : static_cast<int>(info.type == FieldType::real);
  for (int i = 0; i < reals; ++i) entry.add_value(real(i));
}

// What can be checked without the game's rules.
Status check_tuning(const pb::Message& message) {
  const auto& asset = static_cast<const schema::Tuning&>(message);
  const Rules rules;
  // A game may have the name of any later built-in.
  const auto closed = rules.fields(Scope::tuning).first(builtin_tuning(rules).later.begin);
  std::set<std::string> names;
  for (int i = 0; i < asset.game_size(); ++i) {
    const GameField& entry = asset.game(i);
    if (!names.insert(entry.name()).second) return game_error(i, entry, "is set twice");
    if (std::ranges::any_of(closed, [&](const FieldInfo& f) { return f.name == entry.name(); })) {
      return game_error(i, entry, "is built in; set it directly, outside game { }");
    }
    if (entry.name().empty() || entry.has_on() == (entry.value_size() > 0)) {
      return game_error(i, entry, "needs a name, and either a value or on");
    }
  }
  return rules.check(over_initial(builtin_fields_of(asset, rules), rules));
}

}  // namespace

Feature detail::tuning_feature() {
  return {.guid = "5a1c09e4-7b3f4d62-a8e05c17-93d4f6b0",
          .name = "Tuning",
          .type = schema::Tuning::descriptor(),
          .steps = {first_version},
          .ranges = {{"game.value", -1e38, 1e38}},
          .check = check_tuning};
}

Result<Overrides> load_overrides(const std::filesystem::path& path, const Rules& rules) {
  schema::Tuning asset;
  Overrides overrides;
  Status status = detail::expect_kind(path, detail::AssetKind::tuning);
  if (status) {
    status = detail::load_and_use(detail::builtin_registry(), path, asset, [&] {
      overrides = builtin_fields_of(asset, rules);
      return set_game_fields(asset, rules, overrides);
    });
  }
  if (!status) return status;
  return overrides;
}

Result<Tuning> load_tuning(const std::filesystem::path& path, const Rules& rules) {
  const Result<Overrides> overrides = load_overrides(path, rules);
  if (!overrides) return overrides.status();
  return over_initial(*overrides, rules);
}

Status save_tuning(const std::filesystem::path& path, const Tuning& tuning, const Rules& rules) {
  if (Status status = detail::expect_kind(path, detail::AssetKind::tuning); !status) return status;
  if (Status status = rules.check(tuning); !status)
    return detail::file_error(path, status.message(), status.code());
  schema::Tuning asset;
  for (const FieldInfo& info : rules.fields(Scope::tuning)) write_field(rules, tuning, info, asset);
  return save_asset(detail::builtin_registry(), path, asset);
}

}  // namespace surefoot
