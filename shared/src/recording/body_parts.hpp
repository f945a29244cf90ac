// Bodies added in play. Each session has a table of its own, since a client may hear of one late.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "shared/src/recording/byte_reader.hpp"
#include "shared/src/recording/byte_writer.hpp"

namespace surefoot::detail {

/// Finds how a session's bodies differ from those last written for it.
class BodyWriter {
 public:
  /// Returns the room that `write` now needs, or 0 if there is no difference. Null is no bodies.
  std::size_t compare(std::uint32_t source, const Bodies* bodies) {
    return bodies == nullptr && sources_.empty() ? 0 : find_differences(source, bodies);
  }
  /// Writes a record of the differences that `compare` has just found.
  void write(ByteWriter& out, std::uint32_t source) const;

 private:
  struct Written {
    const Bodies* table = nullptr;
    std::uint64_t revision = 0;
    std::unordered_map<BodyId, AddedBody> bodies;
  };

  std::size_t find_differences(std::uint32_t source, const Bodies* bodies);

  std::unordered_map<std::uint32_t, Written> sources_;
  std::vector<BodyId> forgotten_;
  std::vector<AddedBody> changed_;
};

class BodyReader {
 public:
  /// Reads the bytes of one part.
  void read(ByteReader& in);
  /// Null if the session has had none.
  const Bodies* of(std::uint32_t source) const;

 private:
  std::map<std::uint32_t, Bodies> sources_;
};

}  // namespace surefoot::detail
