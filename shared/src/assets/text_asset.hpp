// An asset in text form.
#pragma once

#include "shared/src/assets/reflect.hpp"
#include "shared/src/assets/syntax.hpp"

namespace surefoot::detail {

class TextAsset {
 public:
  /// `text` is UTF-8, and `file` is for messages.
  TextAsset(std::string text, std::string file);

  /// A failure has the file and line. If it is due to a newer version, it says that instead.
  Status parse(const AssetRegistry& registry, pb::Message& asset) const;
  /// Adds the file to a failure, and the line of the field that it names.
  Status located(const Status& failure) const;

  /// Lone carriage returns have become newlines.
  const std::string& text() const { return text_; }
  const Syntax& syntax() const { return syntax_; }

 private:
  Status at_line(std::size_t line, const std::string& cause) const;

  std::string text_;
  std::string file_;
  Syntax syntax_;
};

/// One value of a field as text, on one line. A message comes with its braces.
std::string value_text(const pb::Message& message, const pb::FieldDescriptor* field, int index);

/// A field with all its values: a line for each message, or one line for a list of scalars.
std::vector<std::string> field_lines(const pb::Message& message, const pb::FieldDescriptor* field,
                                     int first = 0);

/// A whole asset.
std::string asset_text(const pb::Message& asset);

/// Parses with no messages, for text that is known to be sound.
bool parse_quietly(Name text, pb::Message& message);

}  // namespace surefoot::detail
