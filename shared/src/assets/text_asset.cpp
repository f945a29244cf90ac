#include "shared/src/assets/text_asset.hpp"

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/stubs/common.h>
#include <google/protobuf/text_format.h>

#include "shared/src/assets/migrate.hpp"
#include "shared/src/files/files.hpp"

namespace surefoot::detail {
namespace {

constexpr int values_on_a_line = 9;  // one triangle

struct FirstError : pb::io::ErrorCollector {
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  void RecordError(int at_line, pb::io::ColumnNumber, absl::string_view text) override {
#else
  void AddError(int at_line, pb::io::ColumnNumber, const std::string& text) override {
#endif
    if (!message.empty()) return;
    line = static_cast<std::size_t>(std::max(at_line + 1, 0));
    message.assign(text.data(), text.size());
  }
  std::size_t line = 0;
  std::string message;
};

bool parse_text(const std::string& text, pb::Message& message, FirstError& error,
                bool skip_unknown = false) {
  pb::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  parser.SetRecursionLimit(max_asset_depth);
  parser.AllowPartialMessage(true);  // a step may be what fills a required field
  parser.AllowUnknownField(skip_unknown);
  return parser.ParseFromString(text, &message) && error.message.empty();
}

// The parser reports an unknown word from the token after it, which may be lines further on.
std::size_t line_of_culprit(const FirstError& error, Name text) {
  for (const Name lead : {"no field named \"", "Value: \"", "enumeration value of \""}) {
    const std::size_t found = error.message.find(lead);
    if (found == std::string::npos) continue;
    Name word = Name(error.message).substr(found + lead.size());
    word = word.substr(0, word.find('"'));
    std::size_t last = error.line;
    for (std::size_t line = 1; line <= error.line && !text.empty(); ++line) {
      const Name code = text.substr(0, text.find_first_of("#\n"));
      if (code.find(word) != Name::npos) last = line;
      text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    }
    return last;
  }
  return error.line;
}

}  // namespace

TextAsset::TextAsset(std::string text, std::string file)
    : text_(std::move(text)), file_(std::move(file)) {
  // Otherwise the first comment would swallow the rest of such a file.
  for (std::size_t i = 0; i < text_.size(); ++i) {
    if (text_[i] == '\r' && text_[i + 1] != '\n') text_[i] = '\n';
  }
  syntax_ = scan(text_);
}

Status TextAsset::at_line(std::size_t line, const std::string& cause) const {
  return Status::error(StatusCode::bad_data,
                       file_ + (line > 0 ? ":" + std::to_string(line) : "") + ": " + cause);
}

Status TextAsset::located(const Status& failure) const {
  return at_line(line_named_in(failure.message(), syntax_, text_), failure.message());
}

Status TextAsset::parse(const AssetRegistry& registry, pb::Message& asset) const {
  FirstError error;
  if (parse_text(text_, asset, error)) {
    if (syntax_.leading_zero.end == 0) return {};
    return at_line(line_at(text_, syntax_.leading_zero.begin),
                   printable(syntax_.leading_zero.in(text_), 40) +
                       " would be read as octal; remove the leading zero");
  }
  std::string stamps;
  for (const TextEntry& entry : syntax_.fields) {
    if (entry.name.in(text_) == "versions") stamps.append(entry.span.in(text_)).append("\n");
  }
  if (FirstError ignored; parse_text(stamps, asset, ignored, true)) {
    if (const auto stored = read_stamps(registry, asset); !stored) return located(stored.status());
  }
  return at_line(line_of_culprit(error, text_), printable(error.message));
}

bool parse_quietly(Name text, pb::Message& message) {
  FirstError ignored;
  return parse_text(std::string(text), message, ignored);
}

std::string value_text(const pb::Message& message, const pb::FieldDescriptor* field, int index) {
  static const auto printer = [] {
    auto made = std::make_unique<pb::TextFormat::Printer>();
    made->SetSingleLineMode(true);
    made->SetUseShortRepeatedPrimitives(true);
    made->SetUseUtf8StringEscaping(true);
    return made;
  }();
  std::string text;
  printer->PrintFieldValueToString(message, field, field->is_repeated() ? index : -1, &text);
  return field->message_type() == nullptr ? text : "{ " + text + "}";
}

std::vector<std::string> field_lines(const pb::Message& message, const pb::FieldDescriptor* field,
                                     int first) {
  const bool group = field->type() == pb::FieldDescriptor::TYPE_GROUP;
  std::string name(group ? field->message_type()->name() : field->name());
  if (field->is_extension()) name = "[" + std::string(field->full_name()) + "]";
  const int count = field->is_repeated() ? count_of(message, field) : 1;
  std::vector<std::string> lines;
  for (int i = first; i < count; ++i) {
    const std::string value = value_text(message, field, i);
    if (field->message_type() != nullptr || !field->is_repeated()) {
      lines.push_back(name);
      lines.back().append(field->message_type() != nullptr ? " " : ": ").append(value);
      continue;
    }
    const int place = (i - first) % values_on_a_line;
    if (place == 0) lines.push_back(name + ": [");
    lines.back().append(value).append(i + 1 == count || place + 1 == values_on_a_line ? "]" : ", ");
  }
  return lines;
}

std::string asset_text(const pb::Message& asset) {
  std::string text;
  for (const pb::FieldDescriptor* field : fields_set(asset)) {
    for (const std::string& line : field_lines(asset, field)) text.append(line).append("\n");
  }
  return text;
}

}  // namespace surefoot::detail
