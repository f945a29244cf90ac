#include <algorithm>
#include <cmath>
#include <set>

#include "proto/assets.pb.h"
#include "shared/src/assets/asset_file.hpp"
#include "shared/src/assets/kinds.hpp"
#include "shared/src/files/files.hpp"

namespace surefoot {
namespace {

namespace pb = google::protobuf;
using GameField = schema::Tuning::GameField;

constexpr double max_exact_integer = 9007199254740992.0;

// The schema's field for one of the built-in ones; null for a game's own.
const pb::FieldDescriptor* schema_field(const FieldInfo& info) {
  const auto* field = schema::Tuning::descriptor()->FindFieldByName(info.name);
  return field != nullptr && !field->is_repeated() ? field : nullptr;
}

Tuning with_builtin_fields(const schema::Tuning& asset, const Rules& rules) {
  Tuning tuning = rules.initial<Scope::tuning>();
  const pb::Reflection& reflection = *schema::Tuning::GetReflection();
  for (const FieldInfo& info : rules.fields(Scope::tuning)) {
    const auto* field = schema_field(info);
    if (field == nullptr || !reflection.HasField(asset, field)) continue;
    if (info.type == FieldType::boolean) {
      tuning.set(TuningField<bool>{info.slot}, reflection.GetBool(asset, field));
    } else if (info.type == FieldType::int32) {
      tuning.set(TuningField<std::int32_t>{info.slot}, reflection.GetInt32(asset, field));
    } else {
      tuning.set(TuningField<float>{info.slot}, reflection.GetFloat(asset, field));
    }
  }
  return tuning;
}

// Gives what the field needs if the entry does not have it.
const char* set_game_field(const GameField& entry, const FieldInfo& info, Tuning& tuning) {
  if (info.type == FieldType::boolean) {
    tuning.set(TuningField<bool>{info.slot}, entry.on());
    return entry.has_on() ? nullptr : "on: true, or on: false";
  }
  const auto part = [&](int i) { return static_cast<float>(entry.value(i)); };
  if (info.type == FieldType::vec3) {
    if (entry.value_size() != 3) return "value: [x, y, z]";
    tuning.set(TuningField<Vec3>{info.slot}, {part(0), part(1), part(2)});
    return nullptr;
  }
  if (entry.value_size() != 1) return "one number as its value";
  const double value = entry.value(0);
  if (info.type == FieldType::real) {
    tuning.set(TuningField<float>{info.slot}, part(0));
  } else if (value != std::floor(value)) {
    return "a whole number";
  } else if (info.type == FieldType::int64) {
    if (std::abs(value) >= max_exact_integer) return "a number under 2^53";
    tuning.set(TuningField<std::int64_t>{info.slot}, static_cast<std::int64_t>(value));
  } else {
    if (value < INT32_MIN || value > INT32_MAX) return "a number that fits in 32 bits";
    tuning.set(TuningField<std::int32_t>{info.slot}, static_cast<std::int32_t>(value));
  }
  return nullptr;
}

Status game_error(int index, const GameField& entry, const std::string& cause) {
  return Status::error("game[" + std::to_string(index) + "]: \"" +
                       detail::printable(entry.name(), 60) + "\" " + cause);
}

Status set_game_fields(const schema::Tuning& asset, const Rules& rules, Tuning& tuning) {
  const auto fields = rules.fields(Scope::tuning);
  for (int i = 0; i < asset.game_size(); ++i) {
    const GameField& entry = asset.game(i);
    const auto info = std::find_if(fields.begin(), fields.end(),
                                   [&](const FieldInfo& f) { return f.name == entry.name(); });
    if (info == fields.end()) return game_error(i, entry, "is not a tuning field of these rules");
    if (const char* needed = set_game_field(entry, *info, tuning)) {
      return game_error(i, entry, std::string("needs ") + needed);
    }
    if (const Status status = rules.check(tuning); !status) {
      return game_error(i, entry, "is refused: " + status.message());
    }
  }
  return rules.check(tuning);
}

void write_field(const Tuning& tuning, const FieldInfo& info, schema::Tuning& asset) {
  const pb::Reflection& reflection = *schema::Tuning::GetReflection();
  const bool on = tuning.get(TuningField<bool>{info.slot});
  const auto whole = tuning.get(TuningField<std::int32_t>{info.slot});
  const auto real = [&](int i) {
    return tuning.get(TuningField<float>{static_cast<std::uint16_t>(info.slot + i)});
  };
  if (const auto* field = schema_field(info)) {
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
  std::set<std::string> names;
  for (int i = 0; i < asset.game_size(); ++i) {
    const GameField& entry = asset.game(i);
    if (!names.insert(entry.name()).second) return game_error(i, entry, "is set twice");
    if (schema_field({.name = entry.name()}) != nullptr) {
      return game_error(i, entry, "is built in; set it directly, outside game { }");
    }
    if (entry.name().empty() || entry.has_on() == (entry.value_size() > 0)) {
      return game_error(i, entry, "needs a name, and either a value or on");
    }
  }
  const Rules rules;
  return rules.check(with_builtin_fields(asset, rules));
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

Result<Tuning> load_tuning(const std::filesystem::path& path, const Rules& rules) {
  schema::Tuning asset;
  Tuning tuning;
  Status status = detail::expect_kind(path, detail::AssetKind::tuning);
  if (status) {
    status = detail::load_and_use(detail::builtin_registry(), path, asset, [&] {
      tuning = with_builtin_fields(asset, rules);
      return set_game_fields(asset, rules, tuning);
    });
  }
  if (!status) return status;
  return tuning;
}

Status save_tuning(const std::filesystem::path& path, const Tuning& tuning, const Rules& rules) {
  if (Status status = detail::expect_kind(path, detail::AssetKind::tuning); !status) return status;
  if (Status status = rules.check(tuning); !status)
    return detail::file_error(path, status.message());
  schema::Tuning asset;
  for (const FieldInfo& info : rules.fields(Scope::tuning)) write_field(tuning, info, asset);
  return save_asset(detail::builtin_registry(), path, asset);
}

}  // namespace surefoot
