#include <charconv>
#include <cstring>

#include "shared/src/files/files.hpp"
#include "shared/src/import/gltf.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t glb_header_size = 12;
constexpr std::size_t chunk_header_size = 8;

struct Chunks {
  Name json;
  std::optional<Name> binary;
};

Chunks glb_chunks(Name bytes) {
  const auto word = [&](std::size_t at) {
    if (at + 4 > bytes.size()) throw BadMesh("the GLB file is cut short");
    std::uint32_t value = 0;
    std::memcpy(&value, bytes.data() + at, 4);
    return std::size_t{value};
  };
  const auto chunk = [&](std::size_t at) {
    if (at + chunk_header_size + word(at) > bytes.size())
      throw BadMesh("the GLB file is cut short");
    return bytes.substr(at + chunk_header_size, word(at));
  };
  if (word(4) != 2) throw BadMesh("only glTF 2 is supported; export it again");
  Chunks chunks{chunk(glb_header_size)};
  const std::size_t next = glb_header_size + chunk_header_size + chunks.json.size();
  if (next + chunk_header_size <= bytes.size() && bytes.substr(next + 4, 3) == "BIN") {
    chunks.binary = chunk(next);
  }
  chunks.json = chunks.json.substr(0, chunks.json.find('\0'));  // some tools pad with zeros
  return chunks;
}

Json parse_json(Name text, bool has_lines) {
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    const Name before = text.substr(0, error.byte - 1);
    const Name said = error.what();
    throw BadMesh("not valid JSON" + printable(said.substr(std::min(said.find(": "), said.size()))),
                  has_lines ? std::count(before.begin(), before.end(), '\n') + 1 : 0);
  }
}

std::string from_base64(Name text) {
  constexpr Name alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<int, 256> values{};
  values.fill(-1);
  for (int i = 0; i < 64; ++i) values[static_cast<unsigned char>(alphabet[i])] = i;
  std::string bytes;
  std::uint32_t held = 0;
  int bits = 0;
  for (const unsigned char letter : text) {
    if (letter == '=' || letter <= ' ') continue;
    if (values[letter] < 0) throw BadMesh("an embedded buffer is not valid base64");
    held = held << 6 | static_cast<std::uint32_t>(values[letter]);
    bits += 6;
    if (bits >= 8) {
      bits -= 8;
      bytes += static_cast<char>(held >> bits);
    }
  }
  return bytes;
}

std::string path_of_uri(Name uri) {
  std::string path;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned byte = 0;
    if (uri[i] == '%' && i + 2 < uri.size() &&
        std::from_chars(&uri[i + 1], &uri[i + 2] + 1, byte, 16).ptr == &uri[i + 2] + 1) {
      path += static_cast<char>(byte);
      i += 2;
    } else {
      path += uri[i] == '\\' ? '/' : uri[i];
    }
  }
  return path;
}

std::string read_uri(Name uri, const std::filesystem::path& folder) {
  if (uri.starts_with("data:")) return from_base64(uri.substr(uri.find(',') + 1));
  // Not every exporter escapes a percent sign, so the name is also tried as it stands.
  for (const std::string& name : {path_of_uri(uri), std::string(uri)}) {
    const auto path = folder / path_from_utf8(name);
    if (std::error_code error; !std::filesystem::is_regular_file(path, error)) continue;
    auto bytes = read_file(path, max_mesh_file_size);
    if (!bytes) throw BadMesh(bytes.status().message());
    return std::move(*bytes);
  }
  throw BadMesh("its geometry is in \"" + printable(path_of_uri(uri)) +
                "\", which is not a file beside it");
}

}  // namespace

std::size_t whole(const Json& value, const char* what) {
  const double number = value.is_number() ? value.get<double>() : -1;
  if (number < 0 || number > 0xFFFFFFFF || number != std::floor(number)) {
    throw BadMesh("\"" + std::string(what) + "\" is not a whole number from 0 to 4294967295");
  }
  return static_cast<std::size_t>(number);
}

std::size_t member(const Json& object, const char* key, std::optional<std::size_t> fallback) {
  if (const auto found = object.find(key); found != object.end()) return whole(*found, key);
  if (!fallback) throw BadMesh("\"" + std::string(key) + "\" is missing where glTF requires it");
  return *fallback;
}

const Json& list(const Json& object, const char* key) {
  static const Json none = Json::array();
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return none;
  if (!found->is_array()) throw BadMesh("\"" + std::string(key) + "\" is not a list");
  return *found;
}

const Json* extension(const Json& object, const char* name) {
  const auto all = object.find("extensions");
  return all != object.end() && all->contains(name) ? &all->at(name) : nullptr;
}

GltfFile::GltfFile(Name bytes, std::filesystem::path folder) : folder_(std::move(folder)) {
  if (bytes.starts_with("glTF")) {
    const Chunks chunks = glb_chunks(bytes);
    root_ = parse_json(chunks.json, false);
    if (chunks.binary && !list(root_, "buffers").empty() && !item("buffers", 0).contains("uri")) {
      buffers_[0] = *chunks.binary;
    }
  } else {
    root_ = parse_json(bytes, true);
  }
  if (!root_.contains("asset")) throw BadMesh("not a glTF file: it has no \"asset\"");
  const Json& version = root_["asset"]["version"];
  if (version.is_string() ? !version.get<std::string>().starts_with('2') : version != 2) {
    throw BadMesh("only glTF 2 is supported; export it again");
  }
}

const Json& GltfFile::item(const char* name, std::size_t index) const {
  const Json& items = list(root_, name);
  if (index >= items.size() || !items[index].is_object()) {
    throw BadMesh(std::string(name) + "[" + std::to_string(index) + "] does not exist");
  }
  return items[index];
}

const std::string& GltfFile::buffer(std::size_t index) {
  if (const auto found = buffers_.find(index); found != buffers_.end()) return found->second;
  const Json& entry = item("buffers", index);
  if (!entry.contains("uri")) throw BadMesh("buffers[" + std::to_string(index) + "] has no data");
  return buffers_[index] = read_uri(entry["uri"].get_ref<const std::string&>(), folder_);
}

Name GltfFile::stored_bytes(const Json& range, std::size_t view_index) {
  const Name bytes = buffer(member(range, "buffer"));
  const std::size_t offset = member(range, "byteOffset", 0);
  const std::size_t size = member(range, "byteLength");
  if (offset + size > bytes.size()) {
    throw BadMesh("bufferViews[" + std::to_string(view_index) +
                  "] reaches past the end of its buffer, which may be cut short");
  }
  return bytes.substr(offset, size);
}

Name GltfFile::view(std::size_t index) {
  const Json& entry = item("bufferViews", index);
  const Json* meshopt = extension(entry, "EXT_meshopt_compression");
  if (meshopt == nullptr) meshopt = extension(entry, "KHR_meshopt_compression");
  // A file that also names an uncompressed copy is read from that. The codec may start a triangle
  // at another corner, so choosing it would change the hash of such a level.
  if (meshopt == nullptr || item("buffers", member(entry, "buffer")).contains("uri")) {
    return stored_bytes(entry, index);
  }
  std::vector<char>& bytes = unpacked_views_[index];
  if (bytes.empty()) {
    count_unpacked(member(*meshopt, "count") * member(*meshopt, "byteStride"));
    bytes = decode_meshopt(stored_bytes(*meshopt, index), *meshopt);
  }
  return {bytes.data(), bytes.size()};
}

void GltfFile::count_unpacked(std::size_t size) {
  if (size > max_mesh_file_size - unpacked_size_) {
    throw BadMesh("its geometry unpacks to more than 1 GiB; export a simpler mesh for collision");
  }
  unpacked_size_ += size;
}

}  // namespace surefoot::detail
