// Wavefront OBJ. Only vertices, faces and the names of materials are read, so a fault in any other
// statement does no harm.
#include <cmath>
#include <cstdint>
#include <iterator>
#include <map>

#include "shared/src/files/files.hpp"
#include "shared/src/files/numbers.hpp"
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

// An exporter that writes a plus sign before every number writes one before a minus sign too.
template <class T>
bool parse(Name word, T& value) {
  return read_number(word.starts_with("+-") ? word.substr(1) : word, value);
}

float read_coordinate(ObjWords& words) {
  const Name word = words.next();
  if (word.empty()) throw BadMesh("a vertex needs three numbers", words.line());
  double value = 0;
  if (!parse(word, value) || std::abs(value) > max_coordinate) {
    const bool comma = word.find(',') != Name::npos;
    throw BadMesh("\"" + printable(word, 40) + "\" is not a usable coordinate" +
                      (comma ? "; write decimals with a point, and spaces between numbers" : ""),
                  words.line());
  }
  return static_cast<float>(value);
}

// A face may come before its vertices, so faces are kept as indices until the file ends.
class ObjMesh {
 public:
  void add_vertex(ObjWords& words) {
    vertices_.push_back({read_coordinate(words), read_coordinate(words), read_coordinate(words)});
  }

  void add_face(ObjWords& words) {
    std::uint32_t corners = 0;
    for (Name word = words.next(); !word.empty(); word = words.next()) {
      add_corner(word, words.line());
      if (++corners > max_polygon_corners) {
        throw BadMesh("a face has more than " + std::to_string(max_polygon_corners) +
                          " corners; triangulate it on export",
                      words.line());
      }
    }
    if (corners < 3) throw BadMesh("a face needs at least three corners", words.line());
    face_sizes_.push_back(corners);
    triangle_count_ += corners - 2;
    if (triangle_count_ > max_triangles) throw too_many_triangles();
  }

  /// A name of several words is joined with single spaces.
  void use_material(ObjWords& words) {
    std::string name;
    for (Name word = words.next(); !word.empty(); word = words.next()) {
      name.append(name.empty() ? "" : " ").append(word);
    }
    materials_[face_sizes_.size()] = std::move(name);
  }

  std::vector<Triangle> triangles(SceneParts& parts) const {
    if (highest_index_ > std::ssize(vertices_)) {
      throw BadMesh("a face names vertex " + std::to_string(highest_index_) + ", but there are " +
                        std::to_string(vertices_.size()),
                    highest_index_line_);
    }
    std::vector<Triangle> made;
    made.reserve(triangle_count_);
    std::vector<Vec3> face;
    auto corner = corners_.begin();
    auto next_material = materials_.begin();
    Name material;
    for (std::size_t i = 0; i < face_sizes_.size(); ++i) {
      if (next_material != materials_.end() && next_material->first == i) {
        material = (next_material++)->second;
      }
      const std::size_t first = made.size();
      face.resize(face_sizes_[i]);
      for (Vec3& at : face) at = vertices_[*corner++];
      triangulate(face, made);
      add_material(parts, material, first, made.size() - first);
    }
    return made;
  }

 private:
  void add_corner(Name word, std::size_t line) {
    const std::int64_t count = std::ssize(vertices_);
    std::int64_t index = 0;
    if (!parse(word.substr(0, word.find('/')), index) || index == 0 || index < -count) {
      throw BadMesh("\"" + printable(word, 40) + "\" is not the index of a vertex", line);
    }
    if (index < 0) index += count + 1;
    if (index > highest_index_) {
      highest_index_ = index;
      highest_index_line_ = line;
    }
    corners_.push_back(static_cast<std::uint32_t>(index - 1));
  }

  std::vector<Vec3> vertices_;
  std::vector<std::uint32_t> corners_;  // of every face in turn, counting vertices from 0
  std::vector<std::uint32_t> face_sizes_;
  std::map<std::size_t, std::string> materials_;  // by the first face that has each
  std::size_t triangle_count_ = 0;
  std::int64_t highest_index_ = 0;  // as the file counts, from 1
  std::size_t highest_index_line_ = 0;
};

}  // namespace

std::vector<Triangle> read_obj(Name text, SceneParts& parts) {
  ObjMesh mesh;
  for (ObjWords words(text); !words.at_end(); words.skip_line()) {
    const Name keyword = words.next();
    if (keyword == "v" || keyword == "V") {
      mesh.add_vertex(words);
    } else if (keyword == "f" || keyword == "F" || keyword == "fo") {
      mesh.add_face(words);
    } else if (keyword == "usemtl" || keyword == "USEMTL") {
      mesh.use_material(words);
    } else if (keyword == "surf") {
      throw BadMesh("curved surfaces are not supported; export polygons", words.line());
    }
  }
  return mesh.triangles(parts);
}

}  // namespace surefoot::detail
