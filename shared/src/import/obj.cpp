// Assimp names no line in its errors, accepts NaN, and trips over indented lines, byte order marks
// and faults in materials. So it is given a checked copy that holds only vertices and faces.
#include <algorithm>
#include <array>
#include <charconv>

#include "shared/src/files/files.hpp"
#include "shared/src/import/polygon.hpp"
#include "shared/src/import/reader.hpp"

namespace surefoot::detail {
namespace {

constexpr double max_coordinate = 1e15;

// The words of each statement, across continued lines and without comments.
class ObjWords {
 public:
  explicit ObjWords(Name text) : text_(text) {}
  bool at_end() const { return at_ >= text_.size(); }
  std::size_t line() const { return line_; }

  /// Empty at the end of the statement.
  Name next() {
    while (!at_end()) {
      if (const std::size_t size = blank_size(); size > 0) {
        at_ += size;
      } else if (continues()) {
        skip_line();
      } else {
        break;
      }
    }
    const std::size_t start = at_;
    while (!at_end() && !ends_line(text_[at_]) && text_[at_] != '#' && blank_size() == 0 &&
           !continues()) {
      ++at_;
    }
    return text_.substr(start, at_ - start);
  }

  void skip_line() {
    while (!at_end() && !ends_line(text_[at_])) ++at_;
    at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
    ++line_;
  }

 private:
  static bool ends_line(char c) { return c == '\n' || c == '\r'; }

  std::size_t blank_size() const {
    const char c = text_[at_];
    if (c == ' ' || c == '\t' || c == '\f' || c == '\v') return 1;
    if (c == '\xC2' && text_.substr(at_, 2) == "\xC2\xA0") return 2;       // a no-break space
    return c == '\xEF' && text_.substr(at_, 3) == "\xEF\xBB\xBF" ? 3 : 0;  // from joined files
  }

  bool continues() const {
    if (text_[at_] != '\\') return false;
    const std::size_t next = text_.find_first_not_of(" \t", at_ + 1);
    return next != Name::npos && ends_line(text_[next]);
  }

  Name text_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
};

template <class T>
bool parse(Name word, T& value) {
  if (word.starts_with('+')) word.remove_prefix(1);
  const auto read = std::from_chars(word.data(), word.data() + word.size(), value);
  return read.ec == std::errc{} && read.ptr == word.data() + word.size();
}

template <class... Value>
void append_number(std::string& text, Value... value) {
  std::array<char, 80> digits{' '};
  text.append(digits.data(), std::to_chars(&digits[1], &digits.back(), value...).ptr);
}

struct CheckedObj {
  std::string vertices = "o surefoot_level\n";
  std::string faces;
  std::int64_t vertex_count = 0;
  std::size_t triangle_count = 0;
  // A face may come before its vertices, so indices are checked at the end.
  std::int64_t highest_index = 0;
  std::size_t highest_index_line = 0;

  void add_vertex(ObjWords& words) {
    vertices += 'v';
    for (int axis = 0; axis < 3; ++axis) {
      const Name word = words.next();
      if (word.empty()) throw BadMesh("a vertex needs three numbers", words.line());
      double value = 0;
      if (!parse(word, value) || !(std::abs(value) <= max_coordinate)) {
        const bool comma = word.find(',') != Name::npos;
        throw BadMesh(
            "\"" + printable(word, 40) + "\" is not a usable coordinate" +
                (comma ? "; write decimals with a point, and spaces between numbers" : ""),
            words.line());
      }
      // One spelling for each value, since Assimp rounds 1.5e1 and 15 differently.
      append_number(vertices, static_cast<float>(value), std::chars_format::fixed);
    }
    vertices += '\n';
    ++vertex_count;
  }

  void add_face(ObjWords& words) {
    faces += 'f';
    std::size_t corners = 0;
    for (Name word = words.next(); !word.empty(); word = words.next()) {
      std::int64_t index = 0;
      if (!parse(word.substr(0, word.find('/')), index) || index == 0 || index < -vertex_count) {
        throw BadMesh("\"" + printable(word, 40) + "\" is not the index of a vertex", words.line());
      }
      if (index < 0) index += vertex_count + 1;
      if (index > highest_index) {
        highest_index = index;
        highest_index_line = words.line();
      }
      if (++corners > max_polygon_corners) {
        throw BadMesh("a face has more than " + std::to_string(max_polygon_corners) +
                          " corners; triangulate it on export",
                      words.line());
      }
      append_number(faces, index);
    }
    if (corners < 3) throw BadMesh("a face needs at least three corners", words.line());
    faces += '\n';
    triangle_count += corners - 2;
    if (triangle_count > max_triangles) throw too_many_triangles();
  }
};

}  // namespace

std::vector<Triangle> read_obj(Name text) {
  CheckedObj obj;
  for (ObjWords words(text); !words.at_end(); words.skip_line()) {
    const Name keyword = words.next();
    if (keyword == "v" || keyword == "V") {
      obj.add_vertex(words);
    } else if (keyword == "f" || keyword == "F" || keyword == "fo") {
      obj.add_face(words);
    } else if (keyword == "surf") {
      throw BadMesh("curved surfaces are not supported; export polygons", words.line());
    }
  }
  if (obj.highest_index > obj.vertex_count) {
    throw BadMesh("a face names vertex " + std::to_string(obj.highest_index) + ", but there are " +
                      std::to_string(obj.vertex_count),
                  obj.highest_index_line);
  }
  if (obj.triangle_count == 0) return {};
  obj.vertices += std::exchange(obj.faces, {});
  auto parts = read_with_assimp(obj.vertices, "obj");
  if (parts.size() != 1) throw BadMesh("the geometry cannot be decoded");
  return std::move(parts.front());
}

}  // namespace surefoot::detail
