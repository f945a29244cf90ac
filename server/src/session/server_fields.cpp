#include "server/src/session/server_fields.hpp"

#include <algorithm>

namespace surefoot::detail {

void ServerFields::start(std::size_t slot, const ServerValues& values) {
  values_.resize(std::max(values_.size(), (slot + 1) * words_));
  changed_after_.resize(values_.size());
  for (std::size_t i = 0; i < words_; ++i) {
    values_[slot * words_ + i] = Words::of(values)[i];
    changed_after_[slot * words_ + i] = never;
  }
}

void ServerFields::set(std::size_t slot, const ServerValues& values, Tick tick) {
  for (std::size_t i = 0; i < words_; ++i) {
    const std::size_t at = slot * words_ + i;
    if (values_[at] != Words::of(values)[i]) changed_after_[at] = tick;
    values_[at] = Words::of(values)[i];
  }
}

void ServerFields::get(std::size_t slot, ServerValues& values) const {
  values = {};
  std::ranges::copy(words(slot), Words::of(values).begin());
}

void ServerFields::write_changes(std::size_t slot, Tick since, BitWriter& out) const {
  out.clear();
  const auto changed_after = std::span(changed_after_).subspan(slot * words_, words_);
  if (std::ranges::none_of(changed_after, [&](Tick tick) { return tick >= since; })) return;
  for (std::size_t i = 0; i < words_; ++i) {
    if (out.flag(changed_after[i] >= since)) out.bits(words(slot)[i], 32);
  }
}

}  // namespace surefoot::detail
