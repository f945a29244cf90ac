// Every character's server fields, by character slot. It stores only the words that are declared.
#pragma once

#include <span>
#include <vector>

#include "shared/src/core/words.hpp"
#include "shared/src/protocol/bits.hpp"

namespace surefoot::detail {

class ServerFields {
 public:
  explicit ServerFields(const Rules& rules) : words_(used_words(rules, Scope::server)) {}

  bool declared() const { return words_ > 0; }
  /// For a new character, whose owner is given these values with it.
  void start(std::size_t slot, const ServerValues& values);
  /// `tick` is the one that ran last.
  void set(std::size_t slot, const ServerValues& values, Tick tick);
  void get(std::size_t slot, ServerValues& values) const;
  std::span<const std::uint32_t> words(std::size_t slot) const {
    return std::span(values_).subspan(slot * words_, words_);
  }
  /// Writes the words that have changed since the snapshot on that tick; nothing if none has.
  void write_changes(std::size_t slot, Tick since, BitWriter& out) const;

 private:
  static constexpr Tick never = -1;

  std::size_t words_;
  std::vector<std::uint32_t> values_;
  std::vector<Tick> changed_after_;  // for each of `values_`
};

}  // namespace surefoot::detail
