#include "shared/src/assets/stamps.hpp"

#include <algorithm>

#include "shared/src/files/files.hpp"

namespace surefoot::detail {
namespace {

struct StampFields {
  const pb::FieldDescriptor* list = nullptr;
  const pb::FieldDescriptor* guid = nullptr;
  const pb::FieldDescriptor* name = nullptr;
  const pb::FieldDescriptor* version = nullptr;

  explicit StampFields(const pb::Message& asset)
      : list(find_field(asset.GetDescriptor(), "versions")),
        guid(find_field(asset.GetDescriptor(), "versions.guid")),
        name(find_field(asset.GetDescriptor(), "versions.name")),
        version(find_field(asset.GetDescriptor(), "versions.version")) {}

  bool valid() const {
    const auto is = [](const pb::FieldDescriptor* field, pb::FieldDescriptor::Type type) {
      return field != nullptr && field->type() == type && !field->is_repeated();
    };
    return is(guid, pb::FieldDescriptor::TYPE_STRING) &&
           is(name, pb::FieldDescriptor::TYPE_STRING) &&
           is(version, pb::FieldDescriptor::TYPE_INT32) && list->is_repeated();
  }
};

std::optional<std::size_t> find_feature(const AssetRegistry& registry, Name guid) {
  const std::string digits = guid_digits(guid);
  for (std::size_t i = 0; i < registry.features().size(); ++i) {
    if (guid_digits(registry.features()[i].guid) == digits) return i;
  }
  return std::nullopt;
}

}  // namespace

std::string guid_digits(Name guid) {
  std::string digits = lower_case(guid);
  std::erase(digits, '-');
  const bool hexadecimal = digits.find_first_not_of("0123456789abcdef") == std::string::npos;
  return hexadecimal && digits.size() == 32 ? digits : "";
}

Result<StoredVersions> read_stamps(const AssetRegistry& registry, const pb::Message& asset) {
  const StampFields fields(asset);
  if (!fields.valid()) {
    return Status::error(std::string(asset.GetTypeName()) +
                         " cannot be an asset until it has a repeated field \"versions\" whose "
                         "message has string guid, string name and int32 version");
  }
  StoredVersions stored(registry.features().size(), unstamped);
  for (int i = 0; i < count_of(asset, fields.list); ++i) {
    const pb::Message& stamp = child_of(asset, fields.list, i);
    const pb::Reflection& reflection = *stamp.GetReflection();
    const std::string guid = reflection.GetString(stamp, fields.guid);
    const int version = reflection.GetInt32(stamp, fields.version);
    const auto refuse = [&](const std::string& cause) {
      return Status::error("versions[" + std::to_string(i) + "]: " + cause);
    };
    const auto index = find_feature(registry, guid);
    if (!index) {
      return refuse("it was saved with version " + std::to_string(version) + " of the feature " +
                    printable(reflection.GetString(stamp, fields.name), 60) + " (" +
                    printable(guid, 60) + "), which this program does not know");
    }
    const Feature& feature = registry.features()[*index];
    if (version > latest_version(feature)) {
      return refuse("it was saved with " + feature.name + " version " + std::to_string(version) +
                    ", and this program knows " +
                    (feature.steps.empty()
                         ? "none"
                         : "only up to version " + std::to_string(latest_version(feature))) +
                    "; use a newer program");
    }
    if (version < 0 || (fields.version->has_presence() && count_of(stamp, fields.version) == 0)) {
      return refuse(feature.name + " needs a version of 0 or more");
    }
    if (stored[*index] != unstamped) return refuse(feature.name + " is listed twice");
    stored[*index] = version;
  }
  return stored;
}

void raise_stamps(const AssetRegistry& registry, pb::Message& asset) {
  const StampFields fields(asset);
  for (int i = 0; i < count_of(asset, fields.list); ++i) {
    pb::Message* stamp = asset.GetReflection()->MutableRepeatedMessage(&asset, fields.list, i);
    const pb::Reflection& reflection = *stamp->GetReflection();
    if (const auto index = find_feature(registry, reflection.GetString(*stamp, fields.guid))) {
      reflection.SetInt32(stamp, fields.version, latest_version(registry.features()[*index]));
    }
  }
}

void add_stamp(const Feature& feature, pb::Message& asset) {
  const StampFields fields(asset);
  pb::Message* stamp = asset.GetReflection()->AddMessage(&asset, fields.list);
  stamp->GetReflection()->SetString(stamp, fields.guid, feature.guid);
  stamp->GetReflection()->SetString(stamp, fields.name, feature.name);
  stamp->GetReflection()->SetInt32(stamp, fields.version, latest_version(feature));
}

std::string stamp_text(const Feature& feature) {
  std::string name;
  for (const char letter : feature.name) {
    if (letter == '"' || letter == '\\') name += '\\';
    name += letter;
  }
  return "versions { guid: \"" + feature.guid + "\" name: \"" + printable(name, name.size()) +
         "\" version: " + std::to_string(latest_version(feature)) + " }";
}

void clear_stamps(pb::Message& asset) {
  if (const StampFields fields(asset); fields.valid()) {
    asset.GetReflection()->ClearField(&asset, fields.list);
  }
}

}  // namespace surefoot::detail
