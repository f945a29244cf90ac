// Puts together the server's word on our character, when that comes in several packets.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "shared/src/protocol/connection.hpp"

namespace surefoot::detail {

class AuthorityParts {
 public:
  static bool well_formed(const wire::AuthorityPart& part) {
    const std::uint64_t start = std::uint64_t{part.index()} * authority_part_size;
    return part.size() <= max_authority_parts * authority_part_size && start < part.size() &&
           part.data().size() == std::min<std::uint64_t>(part.size() - start, authority_part_size);
  }

  /// Takes a well-formed part of the snapshot with this number. Gives the whole once it is there.
  std::optional<Name> add(std::int64_t snapshot, const wire::AuthorityPart& part) {
    Whole& whole = wholes_[static_cast<std::size_t>(snapshot) % wholes_.size()];
    if (whole.snapshot != snapshot || whole.bytes.size() != part.size()) {
      whole.snapshot = snapshot;
      whole.bytes.assign(part.size(), '\0');
      whole.missing = (1U << (part.size() + authority_part_size - 1) / authority_part_size) - 1;
    }
    whole.bytes.replace(part.index() * authority_part_size, part.data().size(), part.data());
    whole.missing &= ~(1U << part.index());
    return whole.missing == 0 ? std::optional<Name>(whole.bytes) : std::nullopt;
  }

 private:
  struct Whole {
    std::int64_t snapshot = -1;
    unsigned missing = 0;  // a bit for each part
    std::string bytes;
  };
  std::array<Whole, authority_part_lifetime> wholes_;
};

}  // namespace surefoot::detail
