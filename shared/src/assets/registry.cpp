#include <algorithm>

#include "shared/src/assets/stamps.hpp"

namespace surefoot {

namespace pb = google::protobuf;

const pb::FieldDescriptor* detail::find_field(const pb::Descriptor* type, Name path) {
  const std::size_t dot = path.find('.');
  const pb::FieldDescriptor* field =
      type == nullptr ? nullptr : type->FindFieldByName(std::string(path.substr(0, dot)));
  if (field == nullptr || dot == Name::npos) return field;
  return find_field(field->message_type(), path.substr(dot + 1));
}

Status AssetRegistry::add(Feature feature) {
  const auto refuse = [&](const std::string& cause) {
    return Status::error("feature \"" + feature.name + "\": " + cause);
  };
  if (feature.name.empty()) return refuse("it needs a name");
  if (feature.type == nullptr) return refuse("it needs a type, as in MyMessage::descriptor()");
  const std::string digits = detail::guid_digits(feature.guid);
  if (digits.empty()) return refuse("its GUID must be 32 hexadecimal digits, as uuidgen prints");
  for (const Feature& other : features_) {
    if (detail::guid_digits(other.guid) == digits) {
      return refuse("its GUID " + feature.guid + " is already that of \"" + other.name +
                    "\"; make a new one");
    }
  }
  if (std::any_of(feature.steps.begin(), feature.steps.end(), std::logical_not{})) {
    return refuse("one of its steps is empty");
  }
  for (const FieldRange& range : feature.ranges) {
    const pb::FieldDescriptor* field = detail::find_field(feature.type, range.field);
    if (field == nullptr || field->cpp_type() > pb::FieldDescriptor::CPPTYPE_FLOAT) {
      return refuse("a range names \"" + range.field + "\", which is not a numeric field of " +
                    std::string(feature.type->full_name()));
    }
    if (!(range.min <= range.max)) return refuse("the range of \"" + range.field + "\" is empty");
  }
  features_.push_back(std::move(feature));
  return {};
}

}  // namespace surefoot
