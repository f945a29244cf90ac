// The OBJ and glTF readers.
#include "shared/src/import/reader.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  surefoot::SceneParts parts;
  const surefoot::Name bytes(reinterpret_cast<const char*>(data), size);
  if (bytes.starts_with('{') || bytes.starts_with("glTF")) {
    surefoot::detail::read_gltf(bytes, "no such folder", {}, parts);
  } else {
    surefoot::detail::read_obj(bytes, parts);
  }
  return 0;
} catch (const surefoot::detail::BadMesh&) {
  return 0;
}
