#include "shared/src/assets/migrate.hpp"

#include <google/protobuf/reflection.h>
#include <google/protobuf/unknown_field_set.h>

#include <array>
#include <charconv>
#include <cmath>

namespace surefoot::detail {
namespace {

using Field = pb::FieldDescriptor;

// Calls `visit` on every message of a tree, inner ones first, until one fails.
template <class Visit>
Status walk(pb::Message& message, const Visit& visit, int depth = 0) {
  if (depth > max_asset_depth) return Status::error("messages are nested too deeply");
  const pb::Reflection& reflection = *message.GetReflection();
  for (const Field* field : fields_set(message)) {
    if (field->message_type() == nullptr) continue;
    for (int i = 0; i < count_of(message, field); ++i) {
      pb::Message* child = field->is_repeated()
                               ? reflection.MutableRepeatedMessage(&message, field, i)
                               : reflection.MutableMessage(&message, field);
      if (const Status status = walk(*child, visit, depth + 1); !status) {
        const std::string index = field->is_repeated() ? "[" + std::to_string(i) + "]" : "";
        // Continue the path if the failure starts with one.
        const std::string& inner = status.message();
        const bool in_field = child->GetDescriptor()->FindFieldByName(
                                  inner.substr(0, inner.find_first_of(" .:["))) != nullptr;
        return Status::error(
            (std::string(field->name()) + index).append(in_field ? "." : ": ").append(inner));
      }
    }
  }
  return visit(message);
}

double number_in(const pb::Message& m, const Field* f, int i) {
  const pb::Reflection& r = *m.GetReflection();
  const bool many = f->is_repeated();
  switch (f->cpp_type()) {
    case Field::CPPTYPE_INT32:
      return many ? r.GetRepeatedInt32(m, f, i) : r.GetInt32(m, f);
    case Field::CPPTYPE_INT64:
      return static_cast<double>(many ? r.GetRepeatedInt64(m, f, i) : r.GetInt64(m, f));
    case Field::CPPTYPE_UINT32:
      return many ? r.GetRepeatedUInt32(m, f, i) : r.GetUInt32(m, f);
    case Field::CPPTYPE_UINT64:
      return static_cast<double>(many ? r.GetRepeatedUInt64(m, f, i) : r.GetUInt64(m, f));
    case Field::CPPTYPE_FLOAT:
      return many ? r.GetRepeatedFloat(m, f, i) : r.GetFloat(m, f);
    default:
      return many ? r.GetRepeatedDouble(m, f, i) : r.GetDouble(m, f);
  }
}

// The index of the first of `count` values that is NaN or out of range, or else `count`.
int first_outside(const pb::Message& message, const Field* field, int count, double min,
                  double max) {
  const auto search = [&](const auto& value_at) {
    int i = 0;
    for (; i < count; ++i) {
      if (const double value = value_at(i); !(value >= min && value <= max)) break;
    }
    return i;
  };
  if (field->cpp_type() != Field::CPPTYPE_FLOAT) {
    return search([&](int i) { return number_in(message, field, i); });
  }
  // A float written as the bound itself must pass.
  min = static_cast<float>(min);
  max = static_cast<float>(max);
  if (!field->is_repeated()) return search([&](int i) { return number_in(message, field, i); });
  // A cooked level has millions, so the field is looked up once.
  const auto numbers = message.GetReflection()->GetRepeatedFieldRef<float>(message, field);
  return search([&](int i) { return numbers.Get(i); });
}

std::string spelled(double number) {
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.data(), &text.back(), number, std::chars_format::general, 7).ptr};
}

enum class When { before_steps, after_steps };

Status check_range(const pb::Message& message, Name path, const FieldRange& range) {
  const std::size_t dot = path.find('.');
  const Field* field = find_field(message.GetDescriptor(), path.substr(0, dot));
  // Without presence, an absent field is a zero that the game will use.
  const bool implied =
      !field->is_repeated() && !field->has_presence() && !field->options().deprecated();
  const int count = implied ? 1 : count_of(message, field);
  const auto name = [&](int i) {
    return std::string(field->name()) + (field->is_repeated() ? "[" + std::to_string(i) + "]" : "");
  };
  if (dot == Name::npos) {
    const int i = first_outside(message, field, count, range.min, range.max);
    if (i == count) return {};
    return Status::error(name(i) + " is " + spelled(number_in(message, field, i)) +
                         ", and must be from " + spelled(range.min) + " to " + spelled(range.max));
  }
  for (int i = 0; i < count; ++i) {
    const Status status = check_range(child_of(message, field, i), path.substr(dot + 1), range);
    if (!status) return Status::error(name(i) + "." + status.message());
  }
  return {};
}

Status check_fields(const pb::Message& message, When when) {
  const pb::UnknownFieldSet& unknown = message.GetReflection()->GetUnknownFields(message);
  if (!unknown.empty()) {
    return Status::error("field number " + std::to_string(unknown.field(0).number()) +
                         " does not fit " + std::string(message.GetTypeName()) +
                         "; the file is damaged or of another kind");
  }
  for (const Field* field : fields_set(message)) {
    if (when == When::after_steps && field->options().deprecated()) {
      return Status::error(std::string(field->name()) +
                           " is deprecated, and no step after the stored version converts it; "
                           "use the field that replaced it");
    }
    if (field->cpp_type() != Field::CPPTYPE_FLOAT && field->cpp_type() != Field::CPPTYPE_DOUBLE) {
      continue;
    }
    const int count = count_of(message, field);
    if (first_outside(message, field, count, -HUGE_VAL, HUGE_VAL) < count) {
      return Status::error(std::string(field->name()) + " is NaN, and must be a number");
    }
  }
  return {};
}

Status check_message(const AssetRegistry& registry, const pb::Message& message, When when) {
  if (Status status = check_fields(message, when); !status) return status;
  for (const Feature& feature : registry.features()) {
    if (feature.type != message.GetDescriptor()) continue;
    for (const FieldRange& range : feature.ranges) {
      const bool deprecated = find_field(feature.type, range.field)->options().deprecated();
      if (deprecated != (when == When::before_steps)) continue;
      if (Status status = check_range(message, range.field, range); !status) return status;
    }
    if (when == When::after_steps && feature.check) {
      if (Status status = feature.check(message); !status) return status;
    }
  }
  return {};
}

// Checks an up-to-date asset, and gives the features that it uses which have a version to stamp.
Result<std::vector<const Feature*>> check_finished(const AssetRegistry& registry,
                                                   pb::Message& asset) {
  const auto features = registry.features();
  std::vector<const Feature*> used(features.size());
  const Status status = walk(asset, [&](pb::Message& message) {
    for (std::size_t i = 0; i < features.size(); ++i) {
      if (features[i].type == message.GetDescriptor() && !features[i].steps.empty()) {
        used[i] = &features[i];
      }
    }
    return check_message(registry, message, When::after_steps);
  });
  if (!status) return status;
  if (!asset.IsInitialized()) {
    return Status::error("required fields are missing: " + asset.InitializationErrorString());
  }
  std::erase(used, nullptr);
  return used;
}

}  // namespace

Result<Migration> migrate(const AssetRegistry& registry, pb::Message& asset) {
  const auto stored = read_stamps(registry, asset);
  if (!stored) return stored.status();
  const auto features = registry.features();
  Status status = walk(asset, [&](pb::Message& message) {
    return check_message(registry, message, When::before_steps);
  });
  if (!status) return status;

  status = walk(asset, [&](pb::Message& message) {
    for (std::size_t i = 0; i < features.size(); ++i) {
      if (features[i].type != message.GetDescriptor()) continue;
      for (int step = (*stored)[i] + 1; step <= latest_version(features[i]); ++step) {
        if (const Status ran = features[i].steps[step](message); !ran) {
          return Status::error(ran.message() + " (in step " + std::to_string(step) + " of " +
                               features[i].name + ")");
        }
      }
    }
    return Status{};
  });
  if (!status) return status;

  const auto used = check_finished(registry, asset);
  if (!used) return used.status();
  Migration migration;
  for (const Feature* feature : *used) {
    if ((*stored)[feature - features.data()] == unstamped) migration.unstamped.push_back(feature);
  }
  migration.out_of_date = !migration.unstamped.empty();
  for (std::size_t i = 0; i < features.size(); ++i) {
    migration.out_of_date |=
        (*stored)[i] != unstamped && (*stored)[i] < latest_version(features[i]);
  }
  raise_stamps(registry, asset);
  return migration;
}

Status prepare_to_save(const AssetRegistry& registry, pb::Message& asset) {
  clear_stamps(asset);
  if (const auto stored = read_stamps(registry, asset); !stored) return stored.status();
  Status status = walk(asset, [](pb::Message& message) {
    for (const Field* field : fields_set(message)) {
      if (field->options().deprecated()) message.GetReflection()->ClearField(&message, field);
    }
    return Status{};
  });
  if (!status) return status;
  const auto used = check_finished(registry, asset);
  for (const Feature* feature : *used) add_stamp(*feature, asset);
  return used.status();
}

}  // namespace surefoot::detail
