// Short names for Protocol Buffers reflection.
#pragma once

#include <google/protobuf/descriptor.h>
#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/message.h>

#include <memory>

#include "surefoot/migration.hpp"

namespace surefoot::detail {

namespace pb = google::protobuf;

inline std::unique_ptr<pb::Message> copy_of(const pb::Message& message) {
  std::unique_ptr<pb::Message> copy(message.New());
  copy->CopyFrom(message);
  return copy;
}

inline std::vector<const pb::FieldDescriptor*> fields_set(const pb::Message& message) {
  std::vector<const pb::FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  return fields;
}

/// How many values a field holds.
inline int count_of(const pb::Message& message, const pb::FieldDescriptor* field) {
  const pb::Reflection& reflection = *message.GetReflection();
  return field->is_repeated() ? reflection.FieldSize(message, field)
                              : static_cast<int>(reflection.HasField(message, field));
}

/// One value of a message field, repeated or not.
inline const pb::Message& child_of(const pb::Message& message, const pb::FieldDescriptor* field,
                                   int index) {
  const pb::Reflection& reflection = *message.GetReflection();
  return field->is_repeated() ? reflection.GetRepeatedMessage(message, field, index)
                              : reflection.GetMessage(message, field);
}

/// The field that a dotted path names, or null.
const pb::FieldDescriptor* find_field(const pb::Descriptor* type, Name path);

}  // namespace surefoot::detail
