#include "shared/src/assets/rewrite.hpp"

#include <algorithm>
#include <map>

#include "shared/src/files/files.hpp"

namespace surefoot::detail {
namespace {

using Field = pb::FieldDescriptor;
using Lines = std::vector<std::string>;

// The entries of one field within one message's text.
struct Written {
  const Field* field = nullptr;
  std::vector<const TextEntry*> entries;
  std::vector<const TextValue*> values;
};

class Rewriter {
 public:
  explicit Rewriter(const TextAsset& source)
      : text_(source.text()),
        comments_(source.syntax().comments),
        newline_(text_.find("\r\n") == Name::npos ? "\n" : "\r\n") {}

  // After a file's opening comment, but not between a comment and the field that it is about.
  void add_heading(const Lines& lines, std::size_t first_field) {
    const std::size_t gap = text_.substr(0, first_field).rfind("\n" + newline_);
    const auto at = static_cast<std::uint32_t>(gap == Name::npos ? 0 : gap + 1 + newline_.size());
    for (const std::string& line : lines) edits_.push_back({{at, at}, line + newline_});
  }

  /// `closer` is the offset of the message's closing brace, or the end of the text.
  void edit_message(const std::vector<TextEntry>& entries, std::uint32_t closer,
                    const pb::Message& before, const pb::Message& after) {
    const std::vector<Written> fields = by_field(entries, after);
    std::vector<const TextEntry*> vacated;
    Lines appended;
    for (const Written& written : fields) edit_field(written, before, after, vacated, appended);

    std::vector<Lines> successors(vacated.size());
    std::size_t added = 0;
    for (const Field* field : fields_set(after)) {
      if (std::any_of(fields.begin(), fields.end(), [&](auto& w) { return w.field == field; })) {
        continue;
      }
      Lines& place = vacated.empty() ? appended : successors[std::min(added++, vacated.size() - 1)];
      for (std::string& line : field_lines(after, field)) place.push_back(std::move(line));
    }
    for (std::size_t i = 0; i < vacated.size(); ++i) replace(vacated[i]->span, successors[i]);
    append(appended, entries, closer);
  }

  std::string finish() {
    std::stable_sort(edits_.begin(), edits_.end(), [](const Edit& a, const Edit& b) {
      return std::pair(a.span.begin, a.span.end) < std::pair(b.span.begin, b.span.end);
    });
    std::string result;
    std::uint32_t copied = 0;
    for (const Edit& edit : edits_) {
      result.append(TextSpan{copied, std::max(copied, edit.span.begin)}.in(text_))
          .append(edit.text);
      copied = std::max(copied, edit.span.end);
    }
    return result.append(text_.substr(copied));
  }

 private:
  struct Edit {
    TextSpan span;
    std::string text;
  };

  const Field* field_named(Name name, const pb::Message& message) const {
    if (name.starts_with('[')) {
      return message.GetReflection()->FindKnownExtensionByName(
          std::string(name.substr(1, name.size() - 2)));
    }
    const Field* field = find_field(message.GetDescriptor(), name);
    return field != nullptr ? field : find_field(message.GetDescriptor(), lower_case(name));
  }

  std::vector<Written> by_field(const std::vector<TextEntry>& entries,
                                const pb::Message& message) const {
    std::vector<Written> fields;
    for (const TextEntry& entry : entries) {
      const Field* field = field_named(entry.name.in(text_), message);
      if (field == nullptr) continue;
      auto same = std::find_if(fields.begin(), fields.end(),
                               [&](const Written& other) { return other.field == field; });
      Written& written = same != fields.end() ? *same : fields.emplace_back(Written{field});
      written.entries.push_back(&entry);
      for (const TextValue& value : entry.values) written.values.push_back(&value);
    }
    return fields;
  }

  void edit_field(const Written& written, const pb::Message& before, const pb::Message& after,
                  std::vector<const TextEntry*>& vacated, Lines& appended) {
    const Field* field = written.field;
    const bool deprecated = field->options().deprecated();
    const bool implied = !field->is_repeated() && !field->has_presence() && !deprecated;
    const std::size_t count = implied ? 1 : count_of(after, field);
    const std::size_t had = written.values.size();
    if (count == 0 && (had > 0 || deprecated)) {
      vacated.push_back(written.entries.front());
    } else if (field->is_map() ? edit_map(written, after) : count == had) {
      for (std::size_t i = 0; i < had && !field->is_map(); ++i)
        edit_value(written, i, before, after);
      return;
    } else if (field->is_repeated() && !field->is_map() &&
               std::none_of(written.entries.begin(), written.entries.end(),
                            [](const TextEntry* entry) { return entry->is_list; })) {
      for (std::size_t i = 0; i < std::min(had, count); ++i) edit_value(written, i, before, after);
      for (std::size_t i = count; i < had; ++i) replace(written.entries[i]->span, {});
      for (auto& line : field_lines(after, field, static_cast<int>(had))) appended.push_back(line);
      return;
    } else {
      replace(written.entries.front()->span, field_lines(after, field));
    }
    for (std::size_t i = 1; i < written.entries.size(); ++i) replace(written.entries[i]->span, {});
  }

  void edit_value(const Written& written, std::size_t place, const pb::Message& before,
                  const pb::Message& after) {
    const TextValue& value = *written.values[place];
    const Field* field = written.field;
    const int index = static_cast<int>(place);
    if (value.fields) {
      edit_message(*value.fields, value.span.end - 1, child_of(before, field, index),
                   child_of(after, field, index));
    } else if (auto now = value_text(after, field, index);
               now != value_text(before, field, index)) {
      replace(value.span, {std::move(now)});
    }
  }

  // A map keeps no order, so its entries are matched by key. False if the keys have changed.
  bool edit_map(const Written& written, const pb::Message& after) {
    const Field* key = written.field->message_type()->map_key();
    std::map<std::string, const pb::Message*> unmatched;
    for (int i = 0; i < count_of(after, written.field); ++i) {
      const pb::Message& entry = child_of(after, written.field, i);
      unmatched[value_text(entry, key, 0)] = &entry;
    }
    if (unmatched.size() != written.values.size()) return false;
    const std::size_t edits_before = edits_.size();
    for (const TextValue* value : written.values) {
      const std::unique_ptr<pb::Message> old(unmatched.begin()->second->New());
      const bool parsed =
          parse_quietly(TextSpan{value->span.begin + 1, value->span.end - 1}.in(text_), *old);
      const auto match = unmatched.find(value_text(*old, key, 0));
      if (!parsed || match == unmatched.end()) {
        edits_.resize(edits_before);
        return false;
      }
      edit_message(*value->fields, value->span.end - 1, *old, *match->second);
      unmatched.erase(match);
    }
    return true;
  }

  bool blank_at(std::size_t at) const {
    return at < text_.size() && (text_[at] == ' ' || text_[at] == '\t');
  }

  // Where the blanks before an offset begin.
  std::uint32_t before_blanks(std::uint32_t at) const {
    while (at > 0 && blank_at(at - 1)) --at;
    return at;
  }

  bool starts_line(std::uint32_t at) const {
    const std::uint32_t begin = before_blanks(at);
    return begin == 0 || text_[begin - 1] == '\n';
  }

  std::string indent_at(std::uint32_t at) const {
    return std::string(starts_line(at) ? TextSpan{before_blanks(at), at}.in(text_) : "  ");
  }

  void replace(TextSpan span, const Lines& lines) {
    const std::string next_line = newline_ + indent_at(span.begin);
    std::string text;
    const auto first = std::partition_point(comments_.begin(), comments_.end(),
                                            [&](TextSpan c) { return c.begin < span.begin; });
    for (auto comment = first; comment != comments_.end() && comment->begin < span.end; ++comment) {
      text.append(comment->in(text_)).append(next_line);
    }
    for (const std::string& line : lines) {
      text.append(line).append(&line == &lines.back()    ? ""
                               : starts_line(span.begin) ? next_line
                                                         : " ");
    }
    if (lines.empty()) {
      while (blank_at(span.end)) ++span.end;
      const Name rest = text_.substr(span.end);
      if (rest.starts_with('\n') || rest.starts_with("\r\n")) {
        // Leave no empty line or trailing blanks behind.
        if (!text.empty()) {
          text.resize(text.size() - next_line.size());
        } else {
          if (starts_line(span.begin)) span.end += rest.starts_with('\n') ? 1 : 2;
          span.begin = before_blanks(span.begin);
        }
      }
    } else if (span.end < text_.size() && text_[span.end] >= 'A' &&
               Name("]}").find(text_[span.end]) == Name::npos) {
      text += ' ';  // what was replaced ended in a separator, and a name follows at once
    }
    edits_.push_back({span, std::move(text)});
  }

  void append(const Lines& lines, const std::vector<TextEntry>& entries, std::uint32_t closer) {
    if (lines.empty()) return;
    const bool at_end = closer == text_.size();
    const bool own_lines = at_end || starts_line(closer);
    const std::string indent = !entries.empty() && starts_line(entries.back().span.begin)
                                   ? indent_at(entries.back().span.begin)
                               : at_end ? ""
                                        : indent_at(closer) + "  ";
    std::string text = at_end && !starts_line(closer) ? newline_ : "";
    if (!own_lines && !blank_at(closer - 1)) text += ' ';
    for (const std::string& line : lines) {
      text.append(own_lines ? indent : "").append(line).append(own_lines ? newline_ : " ");
    }
    const std::uint32_t at = own_lines && !at_end ? before_blanks(closer) : closer;
    edits_.push_back({{at, at}, std::move(text)});
  }

  Name text_;
  const std::vector<TextSpan>& comments_;
  std::string newline_;
  std::vector<Edit> edits_;
};

}  // namespace

std::string rewrite(const TextAsset& source, const pb::Message& before, const pb::Message& after,
                    const std::vector<std::string>& heading) {
  const auto& fields = source.syntax().fields;
  const auto size = static_cast<std::uint32_t>(source.text().size());
  Rewriter rewriter(source);
  rewriter.add_heading(heading, fields.empty() ? size : fields.front().span.begin);
  rewriter.edit_message(fields, size, before, after);
  return rewriter.finish();
}

}  // namespace surefoot::detail
